#include "formats/console/printed/line_reader.h"

#include "base/bytes.h"
#include "base/literals.h"
#include "base/numbers.h"
#include "base/printed_values.h"
#include "formats/console/line_marks.h"

#include <QDateTime>

#include <re2/re2.h>

namespace tw::printed {
namespace {

/// tqdm's bar without the drawn part, which lies between its name and its brackets.
std::string wordsOfBar(std::string_view text, const Bar& bar) {
    const size_t brackets = bar.nameEnd > 0 ? text.find(" [", bar.nameEnd) : std::string_view::npos;
    if (brackets == std::string_view::npos)
        return std::string(text);
    return std::string(text.substr(0, bar.nameEnd)).append("|").append(text.substr(brackets));
}

} // namespace

bool mentions(std::string_view text, std::string_view word) { return findAnyCase(text, word) < text.size(); }

Count countOf(const Bar& bar) {
    const auto whole = [](double count) { return wholeOf(qMin(count, 1e15)); };
    return {whole(bar.done), bar.total ? std::optional(whole(*bar.total)) : std::nullopt};
}

std::optional<Line> LineReader::read(std::string_view text, bool isUnfinished) {
    const std::string_view message = withoutBlanks(withoutLauncherLabel(text));
    const std::optional<std::string> row = m_table.withNames(message);
    std::optional<Line> line = m_scanner.scan(row ? *row : message);
    if (!line || isPromptOrResponse(message))
        return std::nullopt;
    if (line->figures.empty()) {
        const bool isHeader =
            !line->step && !line->epoch && !line->isProse && mentions(message, "loss") && m_table.takeHeader(message);
        return isHeader ? std::nullopt : line;
    }
    // A buffer can end inside a number. A line's last number is whole if it is as long as that of the line before.
    const size_t lastNumberLength = message.size() - (message.find_last_not_of("0123456789.-+e") + 1);
    if (isUnfinished && lastNumberLength > 0 && lastNumberLength != m_lastNumberLength)
        return std::nullopt;
    m_lastNumberLength = lastNumberLength;
    line->rank = line->rank ? line->rank : rankOf(text);
    line->seconds = timeOf(message);
    return line;
}

std::optional<Line> LineReader::read(std::string_view text, const Bar& bar) {
    const std::optional<std::string> row = m_table.withNames(text.substr(0, text.find(": ")));
    if (!row && !mentions(text, "loss") && !(contains(text, "=") && mentions(text, "reward")))
        return std::nullopt;
    std::optional<Line> line = m_scanner.scan(row ? *row : wordsOfBar(text, bar));
    if (!line || line->figures.empty())
        return std::nullopt;
    line->isBar = true;
    line->rank = rankOf(text);
    const Count count = countOf(bar);
    if (line->step && line->stepKind == FigureName::Batch && !line->epoch && line->step->total != count.total)
        line->epoch = line->step; // `[3/10]` in the bar's name
    if (line->stepKind != FigureName::GlobalStep) {
        line->step = count;
        line->stepKind = FigureName::Batch;
    }
    if (line->epoch && count.total && line->epoch->total == count.total && qAbs(line->epoch->value - count.value) <= 1)
        line->epoch.reset(); // The bar itself counts the epochs.
    return line;
}

double LineReader::timeOf(std::string_view text) {
    static const RE2 stamp(R"((20\d\d[-/]\d\d[-/]\d\d[ T]\d\d:\d\d):(\d\d)(?:[.,](\d{3}))?)");
    const std::string_view prefix = text.substr(0, 72);
    std::string minute;
    int second = 0;
    std::string milliseconds;
    if (!contains(prefix, "20") || !RE2::PartialMatch(prefix, stamp, &minute, &second, &milliseconds))
        return 0;
    if (minute != m_minute.first) {
        const QString iso = fromUtf8(minute).replace(u'/', u'-').replace(u' ', u'T');
        const QDateTime time = QDateTime::fromString(iso, Qt::ISODate);
        m_minute = {minute, time.isValid() ? double(time.toSecsSinceEpoch()) : 0};
    }
    return m_minute.second > 0 ? m_minute.second + second + printedNumber(milliseconds).value_or(0) / 1000 : 0;
}

} // namespace tw::printed
