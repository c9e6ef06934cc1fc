#include "formats/console/printed/line_reader.h"

#include "base/bytes.h"
#include "base/literals.h"
#include "base/numbers.h"
#include "base/printed_values.h"
#include "formats/console/line_marks.h"
#include "formats/console/printed/line_tokens.h"

#include <QDateTime>

#include <algorithm>
#include <array>

namespace tw::printed {
namespace {

constexpr std::array<std::string_view, 2> kHeaderWords{"loss", " obj "};
constexpr std::array<std::string_view, 2> kBarFigureWords{"loss", "reward="};

/// Where `2026-03-14 10:02:11` begins near the start of the text.
std::optional<size_t> findDateAndTime(std::string_view text) {
    constexpr std::string_view kForm = "2000-00-00 00:00:00";
    const auto fits = [](char c, char wanted) {
        return wanted == '0' ? c >= '0' && c <= '9'
                             : c == wanted || (wanted == '-' && c == '/') || (wanted == ' ' && c == 'T');
    };
    const std::string_view prefix = text.substr(0, 72);
    const auto found = std::search(prefix.begin(), prefix.end(), kForm.begin(), kForm.end(), fits);
    return found == prefix.end() ? std::nullopt : std::optional(size_t(found - prefix.begin()));
}

/// A buffer can end inside a number. True if the missing part could change its size, as in `0.0` or `2.5e-`. `usual` is
/// the number that ended the line before.
bool mayBeCutShort(std::string_view number, std::string_view usual) {
    const bool hasDecimals = contains(number, ".") && !number.ends_with('.');
    const bool isZero = number.find_first_of("123456789") == std::string_view::npos;
    return !number.empty() && number.size() != usual.size() &&
           (!hasDecimals || isZero || contains(number, "e") || contains(usual, "e"));
}

/// tqdm's bar without the drawn part, which lies between its name and its brackets.
std::string wordsOfBar(std::string_view text, const Bar& bar) {
    const size_t brackets = bar.nameEnd > 0 ? text.find(" [", bar.nameEnd) : std::string_view::npos;
    if (brackets == std::string_view::npos)
        return std::string(text);
    return std::string(text.substr(0, bar.nameEnd)).append("|").append(text.substr(brackets));
}

void takeCountOfBar(Line& line, const Count& count) {
    line.isBar = true;
    if (line.step && line.stepKind == FigureName::Batch && !line.epoch && line.step->total != count.total)
        line.epoch = line.step; // `[3/10]` in the bar's name
    if (line.stepKind != FigureName::GlobalStep) {
        line.step = count;
        line.stepKind = FigureName::Batch;
    }
    if (line.epoch && count.total && line.epoch->total == count.total && qAbs(line.epoch->value - count.value) <= 1)
        line.epoch.reset(); // The bar itself counts the epochs.
}

} // namespace

Count countOf(const Bar& bar) {
    const auto whole = [](double count) { return wholeOf(qMin(count, 1e15)); };
    return {whole(bar.done), bar.total ? std::optional(whole(*bar.total)) : std::nullopt};
}

std::optional<Line> LineReader::read(std::string_view text, bool isUnfinished) {
    if (constexpr auto kNoBreakSpace = "\u00A0"; contains(text, kNoBreakSpace)) // Text that was copied from a web page.
        return read(view(toBytes(text).replace(kNoBreakSpace, " ")), isUnfinished);
    const std::string_view message = withoutBlanks(withoutLauncherLabel(text));
    if (const std::optional<std::string> figures = m_box.take(message))
        return m_scanner.scan(*figures);
    const std::optional<std::string> row = m_table.withNames(message);
    std::optional<Line> line = m_scanner.scan(row ? *row : message);
    if (!line || isPromptOrResponse(message))
        return std::nullopt;
    if (line->figures.empty()) {
        const bool isHeader = !line->step && !line->epoch && !line->isProse && containsAnyCase(message, kHeaderWords) &&
                              m_table.takeHeader(message);
        return isHeader ? std::nullopt : line;
    }
    const std::string_view lastNumber = message.substr(message.find_last_not_of("0123456789.-+e") + 1);
    if (isUnfinished && mayBeCutShort(lastNumber, m_lastNumber))
        return std::nullopt;
    m_lastNumber = lastNumber;
    if (!line->rank && message.data() != text.data()) // The scanner has found any rank but a launcher's label.
        line->rank = rankOf(text);
    line->seconds = timeOf(message);
    return line;
}

std::optional<Line> LineReader::read(std::string_view text, const Bar& bar) {
    const std::optional<std::string> row =
        hasSeenTable() ? m_table.withNames(text.substr(0, text.find(": "))) : std::nullopt;
    if (!row && !containsAnyCase(text, kBarFigureWords))
        return std::nullopt;
    std::optional<Line> line = m_scanner.scan(row ? *row : wordsOfBar(text, bar));
    if (!line || line->figures.empty())
        return std::nullopt;
    line->rank = rankOf(text);
    takeCountOfBar(*line, countOf(bar));
    return line;
}

double LineReader::timeOf(std::string_view text) {
    const std::optional<size_t> start = findDateAndTime(text);
    if (!start)
        return 0;
    const std::string_view minute = text.substr(*start, 16);
    std::string seconds(text.substr(*start + 17, 6));
    std::ranges::replace(seconds, ',', '.');
    if (minute != m_minute.first) {
        const QString iso = fromUtf8(minute).replace(u'/', u'-').replace(u' ', u'T');
        const QDateTime time = QDateTime::fromString(iso, Qt::ISODate);
        m_minute = {std::string(minute), time.isValid() ? double(time.toSecsSinceEpoch()) : 0};
    }
    return m_minute.second > 0 ? m_minute.second + numberAt(seconds, false).value.value_or(0) : 0;
}

} // namespace tw::printed
