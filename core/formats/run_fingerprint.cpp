#include "formats/run_fingerprint.h"

#include "base/printed_values.h"

#include <re2/re2.h>

#include <array>
#include <charconv>
#include <string>

namespace tw {
namespace {

constexpr qsizetype kLeastEqualLosses = 3;

/// As Python's `%.4g` rounds it.
QByteArray inFourDigits(double value) {
    std::array<char, 32> text{};
    const auto written = std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 4);
    return {text.data(), written.ptr - text.data()};
}

} // namespace

void RunFingerprint::add(std::string_view text) {
    // The value must be seen to end, since the text may be cut anywhere.
    static const RE2 figure(R"(['"](loss|eval_\w*(?:loss|runtime|samples_per_second))['"]: ['"]?([-+.\de]+)['",\s}])",
                            RE2::Latin1);
    re2::StringPiece rest(text.data(), text.size());
    QByteArrayList evaluation;
    for (std::string key, printed; RE2::FindAndConsume(&rest, figure, &key, &printed);) {
        const std::optional<double> value = printedNumber(printed);
        if (!value)
            continue;
        if (key == "loss")
            losses += inFourDigits(*value);
        else if (key.ends_with("loss"))
            evaluation = {inFourDigits(*value)};
        else
            evaluation += inFourDigits(*value);
        if (key.ends_with("second") && evaluation.size() == 3)
            evaluations += evaluation.join(' ');
    }
}

FingerprintMatch matchOf(const RunFingerprint& log, const RunFingerprint& state) {
    const qsizetype equalLosses = (log.losses & state.losses).size();
    const qsizetype comparable = std::min({log.losses.size(), state.losses.size(), kLeastEqualLosses});
    if (equalLosses < comparable)
        return FingerprintMatch::Different;
    if (!log.evaluations.isEmpty() && !state.evaluations.isEmpty())
        return log.evaluations.intersects(state.evaluations) ? FingerprintMatch::SameRun : FingerprintMatch::Different;
    return comparable == kLeastEqualLosses ? FingerprintMatch::SameLosses : FingerprintMatch::Unknown;
}

} // namespace tw
