#include "formats/console/log_signs.h"

#include "base/literals.h"
#include "base/printed_values.h"
#include "formats/console/failures/last_words.h"
#include "formats/console/line_marks.h"
#include "formats/console/literal_prefilter.h"

#include <re2/re2.h>

namespace tw {
namespace {

std::string_view withoutAnchors(std::string_view part) {
    part.remove_prefix(part.starts_with('^') ? 1 : 0);
    part.remove_suffix(part.ends_with('$') ? 1 : 0);
    return part;
}

bool holdsPart(std::string_view line, std::string_view message, std::string_view part) {
    const std::string_view text = withoutAnchors(part);
    if (part.starts_with('^'))
        return part.ends_with('$') ? message == text : message.starts_with(text);
    return part.ends_with('$') ? message.ends_with(text) : contains(line, text);
}

} // namespace

LogSigns::LogSigns(QList<LogSign> signs) : m_signs(std::move(signs)) {
    std::ranges::stable_sort(m_signs, {}, [](const LogSign& sign) {
        return std::ranges::find(LogSign::kMeanings, sign.meaning.toStdString());
    });
    std::string pattern = patternOfLastWords() + "|File \"";
    constexpr size_t kMostParts = 2000;
    m_words = wordsOfRegex(pattern, kMostParts, "train").value_or(std::vector<std::string>(1));
    const auto addText = [&](const std::string& text) {
        m_words.push_back(text);
        pattern += "|" + RE2::QuoteMeta(text);
        m_texts += QByteArray::fromStdString(text);
    };
    for (const Signature& signature : signatures()) {
        for (const std::vector<std::string>& parts : signature.texts)
            addText(std::string(withoutAnchors(*std::ranges::max_element(parts, {}, &std::string::size))));
    }
    for (const LogSign& sign : std::as_const(m_signs)) {
        if (!sign.isBarName)
            addText(sign.text);
        else if (sign.meaning == "loading"_L1) // Such a bar shows that a launch has begun.
            m_texts += QByteArray::fromStdString(sign.text);
    }
    m_anyText = std::make_shared<const RE2>(pattern);
    m_anyWord = WordFinder(m_words);
}

bool LogSigns::mayMatter(std::string_view line) const {
    return m_anyWord.isAnyIn(line) && RE2::PartialMatch(line, *m_anyText);
}

const LogSign* LogSigns::inLine(std::string_view line) const {
    const auto found = std::ranges::find_if(m_signs, [&](const LogSign& sign) {
        return !sign.isBarName && contains(line, sign.text) && contains(line, sign.marker);
    });
    return found == m_signs.end() ? nullptr : &*found;
}

std::optional<Phase::Kind> LogSigns::phaseOfBar(std::string_view name) const {
    const auto found = std::ranges::find_if(
        m_signs, [&](const LogSign& sign) { return sign.isBarName && name.starts_with(sign.text); });
    return found == m_signs.end() ? std::nullopt : std::optional(Phase::named(found->meaning));
}

const Signature* signatureOf(std::string_view line) {
    const std::string_view message = withoutBlanks(withoutLauncherLabel(line));
    if (message.starts_with("raise ") || message.starts_with("except ") || message.starts_with("File \"") ||
        message.starts_with("if "))
        return nullptr;
    const auto found = std::ranges::find_if(signatures(), [&](const Signature& signature) {
        return std::ranges::any_of(signature.texts, [&](const std::vector<std::string>& parts) {
            return std::ranges::all_of(parts, [&](const std::string& part) { return holdsPart(line, message, part); });
        });
    });
    if (found == signatures().end())
        return nullptr;
    // Launchers and NCCL report deaths as warnings. Anything else that warns goes on.
    const bool mayWarn = found->tier == Signature::Outside || found->tier == Signature::Communication;
    return mayWarn || severityOf(line) != Severity::Warning ? &*found : nullptr;
}

} // namespace tw
