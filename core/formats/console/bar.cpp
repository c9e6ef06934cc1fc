#include "formats/console/bar.h"

#include "base/literals.h"
#include "base/numbers.h"
#include "formats/console/bar_text.h"
#include "formats/console/line_marks.h"

#include <algorithm>

namespace tw {
namespace {

using namespace bar_text;

constexpr size_t kLongestBar = 2000;

/// The `]` that closes a bracket which was opened just before the text.
size_t findClosingBracket(std::string_view text) {
    const size_t first = text.find(']');
    if (first == kNowhere || text.substr(0, first).find('[') == kNowhere)
        return first;
    int depth = 1;
    for (size_t at = 0; at < text.size(); ++at) {
        depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
        if (depth == 0)
            return at;
    }
    return kNowhere;
}

/// `[00:02<00:03, 8.67it/s, any=postfix]`
bool takeTimes(std::string_view& text, Bar& bar) {
    const size_t close = take(text, " [") ? findClosingBracket(text) : kNowhere;
    if (close == kNowhere)
        return false;
    std::string_view inside = text.substr(0, close);
    int parts = 0;
    qint64 seconds = 0;
    do {
        const auto part = takeNumber(inside);
        if (!part || *part > 1e6 || ++parts > 3)
            return false;
        seconds = seconds * 60 + qint64(*part);
    } while (take(inside, ":"));
    if (parts < 2 || !(bar.total || contains(inside, "/s") || contains(inside, "s/")))
        return false;
    inside.remove_prefix(std::min(inside.find(','), inside.size()));
    take(inside, ",");
    skipBlanks(inside);
    bar.elapsedSeconds = seconds;
    bar.secondsPerUnit.reset();
    if (const auto rate = takeAmount(inside); rate && *rate > 0)
        bar.secondsPerUnit = inside.starts_with("s/") ? *rate : 1 / *rate;
    text.remove_prefix(close + 1);
    return true;
}

/// Steps through a text by pointer, with no optional numbers. That is three times as fast as the take... functions.
struct DrawingScanner {
    static constexpr int kMostDigits = 9;

    bool takeByte(char byte) {
        const bool isThere = at != end && *at == byte;
        at += isThere ? 1 : 0;
        return isThere;
    }
    /// Appends one to kMostDigits digits to `number`, and returns how many. Else returns 0.
    int takeDigits(qint64& number) {
        const char* start = at;
        for (; at != end && isDigit(*at) && at - start <= kMostDigits; ++at)
            number = number * 10 + (*at - '0');
        return at - start <= kMostDigits ? int(at - start) : 0;
    }

    const char* at = nullptr;
    const char* end = nullptr;
};

/// Reads `4/10 [1:00:02<` into the bar.
bool takeUsualCount(DrawingScanner& text, Bar& bar) {
    qint64 done = 0;
    qint64 total = 0;
    if (text.takeDigits(done) == 0 || !text.takeByte('/') || text.takeDigits(total) == 0 || !text.takeByte(' ') ||
        !text.takeByte('['))
        return false;
    qint64 seconds = 0;
    int parts = 0;
    do {
        qint64 part = 0;
        if (text.takeDigits(part) == 0 || part > 1'000'000 || ++parts > 3)
            return false;
        seconds = seconds * 60 + part;
    } while (text.takeByte(':'));
    bar.done = double(done);
    bar.total = double(total);
    bar.elapsedSeconds = seconds;
    return parts >= 2 && text.takeByte('<');
}

/// What readCountAndTimes() does, for the usual `4/10 [00:02<00:03, 8.67it/s...]` only.
[[gnu::flatten]] bool readUsualCountAndTimes(std::string_view drawing, size_t countStart, Bar& bar) {
    DrawingScanner text{drawing.data() + countStart, drawing.data() + drawing.size()};
    if (!takeUsualCount(text, bar))
        return false;
    while (text.at != text.end && *text.at >= '0' && *text.at <= ':')
        ++text.at;
    if (!text.takeByte(','))
        return false;
    while (text.takeByte(' ')) {
    }
    qint64 digits = 0;
    if (text.takeDigits(digits) == 0 || digits > 1'000'000 || !text.takeByte('.') || text.takeDigits(digits) != 2 ||
        digits == 0)
        return false;
    const std::string_view unit(text.at, size_t(text.end - text.at));
    const bool isSlow = unit.starts_with("s/");
    if (!isSlow && !unit.starts_with('i'))
        return false;
    while (text.at != text.end && *text.at != ']' && *text.at != '[')
        ++text.at;
    const double rate = double(digits) / 100;
    bar.secondsPerUnit = isSlow ? rate : 1 / rate;
    bar.length = size_t(text.at - drawing.data()) + 1;
    return text.takeByte(']');
}

/// Reads `4/10 [...]`, which stands at `countStart` or after blanks there.
bool readCountAndTimes(std::string_view text, size_t countStart, Bar& bar) {
    std::string_view rest = text.substr(countStart);
    skipBlanks(rest);
    const auto done = takeAmount(rest);
    const auto total = done && take(rest, "/") ? takeAmount(rest) : std::nullopt;
    if (!done || !total)
        return false;
    bar.done = *done;
    bar.total = *total;
    if (!takeTimes(rest, bar))
        return false;
    bar.length = text.size() - rest.size();
    return true;
}

/// `Train:  40%|████      | 4/10 [...]`, or `40% 4/10 [...]` where tqdm is told to draw no graphic, as in Colab.
/// Sets `graphicEnd` if it has read a bar with a graphic.
std::optional<Bar> parseWithTotal(std::string_view text, size_t percent, bool hasGraphic, size_t& graphicEnd) {
    size_t digits = percent;
    while (digits > 0 && isDigit(text[digits - 1]))
        --digits;
    const size_t close = hasGraphic ? text.find("| ", percent + 2) : percent;
    Bar bar;
    if (digits == percent || percent - digits > 3 || close == kNowhere || !readCountAndTimes(text, close + 2, bar))
        return std::nullopt;
    bar.name = nameWithoutChangingNumbers(text.substr(0, digits));
    bar.nameEnd = digits;
    graphicEnd = hasGraphic ? close + 2 : 0;
    return bar;
}

/// Finds the next ` [`. Searching for the bracket is faster than searching for the space, which is everywhere.
size_t findOpening(std::string_view text, size_t from) {
    size_t at = text.find('[', from + 1);
    while (at != kNowhere && text[at - 1] != ' ')
        at = text.find('[', at + 1);
    return at == kNowhere ? at : at - 1;
}

/// Finds the first ` [` before a digit, where a bar's times may begin.
size_t findTimes(std::string_view text) {
    size_t open = findOpening(text, 0);
    while (open < kLongestName && (open + 2 == text.size() || !isDigit(text[open + 2])))
        open = findOpening(text, open + 2);
    return open;
}

/// `Generating train split: 400 examples [...]`, `12it [...]`
std::optional<Bar> parseWithoutTotal(std::string_view text, size_t open) {
    if (open >= kLongestName)
        return std::nullopt;
    size_t colon = text.rfind(':', open);
    while (colon != kNowhere && text[colon + 1] != ' ')
        colon = colon == 0 ? kNowhere : text.rfind(':', colon - 1);
    const size_t start = colon == kNowhere || colon + 2 > open ? 0 : colon + 2;
    std::string_view count = text.substr(start, open - start);
    std::string_view rest = text.substr(open);
    Bar bar;
    const auto done = takeAmount(count);
    if (!done || contains(count, "|") || !takeTimes(rest, bar))
        return std::nullopt;
    bar.done = *done;
    bar.name = nameWithoutChangingNumbers(text.substr(0, start));
    bar.length = text.size() - rest.size();
    return bar;
}

/// Sets `decidingStart` if any text with that many equal bytes at its start, and then a count and times, is this bar.
std::optional<Bar> parseTqdmBar(std::string_view text, size_t& decidingStart) {
    const size_t times = findTimes(text);
    if (times == kNowhere)
        return std::nullopt;
    if (auto bar = parseWithoutTotal(text, times))
        return bar;
    const std::string_view start = text.substr(0, kLongestName);
    size_t percent = start.find("%|");
    percent = std::min(percent, start.substr(0, percent).find("% Completed |")); // vLLM prints no bar graphic.
    const bool hasGraphic = percent != kNowhere;
    percent = hasGraphic ? percent : start.find("% ");
    if (percent == kNowhere)
        return std::nullopt;
    std::optional<Bar> bar = parseWithTotal(text, percent, hasGraphic, decidingStart);
    decidingStart = times < decidingStart ? 0 : decidingStart;
    return bar;
}

} // namespace

std::string_view Bar::ownName() const { return withoutLabelOfBar(name); }

std::optional<Bar> parseBar(std::string_view text) {
    text = text.substr(0, kLongestBar);
    size_t decidingStart = 0;
    std::optional<Bar> bar = parseTqdmBar(text, decidingStart);
    if (!bar)
        bar = parseRichBar(text);
    return bar;
}

[[gnu::noinline]] Bar* BarParser::parse(std::string_view text, size_t knownStart) {
    text = text.substr(0, kLongestBar);
    if (knownStart > 0 &&
        (readUsualCountAndTimes(text, knownStart, m_redrawn) || readCountAndTimes(text, knownStart, m_redrawn)))
        return &m_redrawn;
    size_t decidingStart = 0;
    if (std::optional<Bar> bar = parseTqdmBar(text, decidingStart)) {
        if (decidingStart == 0)
            return &m_other.emplace(std::move(*bar));
        m_start = text.substr(0, decidingStart);
        m_redrawn = std::move(*bar);
        return &m_redrawn;
    }
    std::optional<Bar> rich = parseRichBar(text);
    return rich ? &m_other.emplace(std::move(*rich)) : nullptr;
}

void BarProgress::take(const Bar& bar) {
    // tqdm draws at most ten times a second, so a fast training also skips a few steps without any resume.
    constexpr double kMostSkipped = 20;
    constexpr qint64 kLeastSecondsToMeasure = 3;
    if (bar.done < m_done)
        *this = {};
    if (m_done.value_or(0) == 0 && bar.done > 0) {
        if (bar.done == 1)
            m_startStep = 0;
        else if (m_done)
            m_jump = {bar.done, bar.elapsedSeconds};
        if (m_jump && bar.done > kMostSkipped)
            m_startStep = wholeOf(bar.done) - 1;
    }
    m_done = bar.done;
    if (m_jump && bar.done > m_jump->first && bar.elapsedSeconds - m_jump->second >= kLeastSecondsToMeasure)
        m_secondsPerStep = double(bar.elapsedSeconds - m_jump->second) / (bar.done - m_jump->first);
    else
        m_secondsPerStep = m_startStep > 0 ? std::nullopt : bar.secondsPerUnit;
}

} // namespace tw
