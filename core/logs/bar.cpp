#include "logs/bar.h"

#include "logs/launcher_label.h"
#include "text/literals.h"

#include <algorithm>

namespace tw {
namespace {

constexpr size_t kLongestName = 300;
constexpr size_t kLongestBar = 2000;
constexpr auto kNowhere = std::string_view::npos;

bool isDigit(char c) { return c >= '0' && c <= '9'; }

[[gnu::always_inline]] inline bool take(std::string_view& text, std::string_view expected) {
    const bool found = text.starts_with(expected);
    text.remove_prefix(found ? expected.size() : 0);
    return found;
}

void skipBlanks(std::string_view& text) { text.remove_prefix(std::min(text.find_first_not_of(' '), text.size())); }

/// Digits, perhaps with decimals. A log has tens of millions of these, so the general parsers are too slow.
[[gnu::always_inline]] inline std::optional<double> takeNumber(std::string_view& text) {
    constexpr size_t kMostDigits = 18;
    qint64 digits = 0;
    qint64 scale = 1;
    size_t at = 0;
    for (; at < text.size() && isDigit(text[at]); ++at) {
        if (at == kMostDigits)
            return std::nullopt;
        digits = digits * 10 + (text[at] - '0');
    }
    if (at == 0)
        return std::nullopt;
    if (at < text.size() && text[at] == '.') {
        for (++at; at < text.size() && isDigit(text[at]); ++at) {
            digits = at <= kMostDigits ? digits * 10 + (text[at] - '0') : digits;
            scale *= at <= kMostDigits ? 10 : 1;
        }
    }
    text.remove_prefix(at);
    return scale == 1 ? double(digits) : double(digits) / double(scale);
}

[[gnu::always_inline]] inline std::optional<double> takeAmount(std::string_view& text) {
    const auto number = takeNumber(text);
    if (!number || text.empty())
        return number;
    double factor = 1;
    for (const char suffix : {'k', 'M', 'G', 'T', 'P'}) {
        factor *= 1000;
        if (text.front() == suffix) {
            text.remove_prefix(1);
            return *number * factor;
        }
    }
    return number;
}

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

/// Loggers put the time before a bar, and trainers put the loss there. Neither makes it another bar.
std::string steadyName(std::string_view name) {
    std::string steady;
    while (!name.empty()) {
        const auto words = size_t(std::ranges::find_if(name, [](char c) { return isDigit(c); }) - name.begin());
        steady += name.substr(0, words);
        name.remove_prefix(words);
        if (name.empty())
            break;
        const std::string_view run = name.substr(0, name.find_first_not_of("0123456789.:,"));
        const size_t length = run.find_last_of("0123456789") + 1;
        if (length == 1 || run.substr(0, length).find_first_of(".:") == kNowhere)
            steady += name.substr(0, length);
        name.remove_prefix(length);
    }
    while (steady.ends_with(' ') || steady.ends_with(':'))
        steady.pop_back();
    steady.erase(0, steady.find_first_not_of(' '));
    return steady;
}

/// `Train:  40%|████      | 4/10 [...]`
std::optional<Bar> parseWithTotal(std::string_view text, size_t percent) {
    size_t digits = percent;
    while (digits > 0 && isDigit(text[digits - 1]))
        --digits;
    const size_t close = text.find("| ", percent + 2);
    if (digits == percent || percent - digits > 3 || close == kNowhere)
        return std::nullopt;
    std::string_view rest = text.substr(close + 2);
    skipBlanks(rest);
    Bar bar;
    const auto done = takeAmount(rest);
    if (!done || !take(rest, "/") || !(bar.total = takeAmount(rest)) || !takeTimes(rest, bar))
        return std::nullopt;
    bar.done = *done;
    bar.name = steadyName(text.substr(0, digits));
    bar.nameEnd = digits;
    bar.length = text.size() - rest.size();
    return bar;
}

/// The next ` [`. Looking for the bracket is quicker: blanks are everywhere.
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
    bar.name = steadyName(text.substr(0, start));
    bar.length = text.size() - rest.size();
    return bar;
}

} // namespace

std::string_view Bar::ownName() const { return withoutLabelOfBar(name); }

std::optional<Bar> parseBar(std::string_view text) {
    text = text.substr(0, kLongestBar);
    if (text.find('[') == kNowhere)
        return std::nullopt;
    if (auto bar = parseWithoutTotal(text))
        return bar;
    const std::string_view start = text.substr(0, kLongestName);
    size_t percent = start.find("%|");
    percent = std::min(percent, start.substr(0, percent).find("% Completed |")); // vLLM draws no bar.
    return percent == kNowhere ? std::nullopt : parseWithTotal(text, percent);
}

} // namespace tw
