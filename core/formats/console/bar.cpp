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

/// `[00:02<00:03, 8.67it/s, any=postfix]`
bool takeTimes(std::string_view& text, Bar& bar) {
    if (!take(text, " ["))
        return false;
    size_t close = 0;
    for (int depth = 1; close < text.size(); ++close) {
        depth += text[close] == '[' ? 1 : text[close] == ']' ? -1 : 0;
        if (depth == 0)
            break;
    }
    if (close == text.size())
        return false;
    std::string_view inside = text.substr(0, close);
    int parts = 0;
    do {
        const auto part = takeNumber(inside);
        if (!part || *part > 1e6 || ++parts > 3)
            return false;
        bar.elapsedSeconds = bar.elapsedSeconds * 60 + qint64(*part);
    } while (take(inside, ":"));
    if (parts < 2 || !(bar.total || contains(inside, "/s") || contains(inside, "s/")))
        return false;
    inside.remove_prefix(std::min(inside.find(','), inside.size()));
    take(inside, ",");
    skipBlanks(inside);
    if (const auto rate = takeAmount(inside); rate && *rate > 0)
        bar.secondsPerUnit = inside.starts_with("s/") ? *rate : 1 / *rate;
    text.remove_prefix(close + 1);
    return true;
}

/// `Train:  40%|████      | 4/10 [...]`, or `40% 4/10 [...]` where tqdm is told to draw no graphic, as in Colab.
std::optional<Bar> parseWithTotal(std::string_view text, size_t percent, bool hasGraphic) {
    size_t digits = percent;
    while (digits > 0 && isDigit(text[digits - 1]))
        --digits;
    const size_t close = hasGraphic ? text.find("| ", percent + 2) : percent;
    if (digits == percent || percent - digits > 3 || close == kNowhere)
        return std::nullopt;
    std::string_view rest = text.substr(close + 2);
    skipBlanks(rest);
    Bar bar;
    const auto done = takeAmount(rest);
    if (!done || !take(rest, "/") || !(bar.total = takeAmount(rest)) || !takeTimes(rest, bar))
        return std::nullopt;
    bar.done = *done;
    bar.name = nameWithoutChangingNumbers(text.substr(0, digits));
    bar.nameEnd = digits;
    bar.length = text.size() - rest.size();
    return bar;
}

/// Finds the next ` [`. Searching for the bracket is faster than searching for the space, which is everywhere.
size_t findOpening(std::string_view text, size_t from) {
    size_t at = text.find('[', from + 1);
    while (at != kNowhere && text[at - 1] != ' ')
        at = text.find('[', at + 1);
    return at == kNowhere ? at : at - 1;
}

/// `Generating train split: 400 examples [...]`, `12it [...]`
std::optional<Bar> parseWithoutTotal(std::string_view text) {
    size_t open = findOpening(text, 0);
    while (open < kLongestName && (open + 2 == text.size() || !isDigit(text[open + 2])))
        open = findOpening(text, open + 2);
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

std::optional<Bar> parseTqdmBar(std::string_view text) {
    if (text.find('[') == kNowhere)
        return std::nullopt;
    if (auto bar = parseWithoutTotal(text))
        return bar;
    const std::string_view start = text.substr(0, kLongestName);
    size_t percent = start.find("%|");
    percent = std::min(percent, start.substr(0, percent).find("% Completed |")); // vLLM prints no bar graphic.
    if (percent != kNowhere)
        return parseWithTotal(text, percent, true);
    percent = start.find("% ");
    return percent == kNowhere ? std::nullopt : parseWithTotal(text, percent, false);
}

} // namespace

std::string_view Bar::ownName() const { return withoutLabelOfBar(name); }

std::optional<Bar> parseBar(std::string_view text) {
    text = text.substr(0, kLongestBar);
    std::optional<Bar> bar = parseTqdmBar(text);
    if (!bar)
        bar = parseRichBar(text);
    return bar;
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
