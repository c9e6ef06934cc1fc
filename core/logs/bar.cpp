#include "logs/bar.h"

#include "text/literals.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tw {
namespace {

constexpr size_t kLongestName = 300;
constexpr size_t kLongestBar = 2000;
constexpr auto kNowhere = std::string_view::npos;

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool take(std::string_view& text, std::string_view expected) {
    const bool found = text.starts_with(expected);
    text.remove_prefix(found ? expected.size() : 0);
    return found;
}

void skipBlanks(std::string_view& text) { text.remove_prefix(std::min(text.find_first_not_of(' '), text.size())); }

std::optional<double> takeNumber(std::string_view& text) {
    double value = 0;
    if (text.empty() || !isDigit(text.front()))
        return std::nullopt;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
    if (error != std::errc() || value > 1e18)
        return std::nullopt;
    text.remove_prefix(size_t(end - text.data()));
    return value;
}

std::optional<double> takeAmount(std::string_view& text) {
    const auto number = takeNumber(text);
    const size_t power = text.empty() ? kNowhere : std::string_view("kMGTP").find(text.front());
    if (!number || power == kNowhere)
        return number;
    text.remove_prefix(1);
    return *number * std::pow(1000.0, double(power + 1));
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
        const std::string_view run = name.substr(0, name.find_first_not_of("0123456789.:,"));
        const size_t length = isDigit(name.front()) ? run.find_last_of("0123456789") + 1 : 1;
        if (length == 1 || run.substr(0, length).find_first_of(".:") == kNowhere)
            steady += name.substr(0, length);
        name.remove_prefix(length);
    }
    steady.erase(steady.find_last_not_of(": ") + 1);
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

/// `Generating train split: 400 examples [...]`, `12it [...]`
std::optional<Bar> parseWithoutTotal(std::string_view text) {
    size_t open = text.find(" [");
    while (open < kLongestName && (open + 2 == text.size() || !isDigit(text[open + 2])))
        open = text.find(" [", open + 2);
    if (open >= kLongestName)
        return std::nullopt;
    const size_t colon = text.rfind(": ", open);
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

std::optional<Bar> parseBar(std::string_view text) {
    text = text.substr(0, kLongestBar);
    if (auto bar = parseWithoutTotal(text))
        return bar;
    const std::string_view start = text.substr(0, kLongestName);
    const size_t percent = std::min(start.find("%|"), start.find("% Completed |")); // vLLM draws no bar.
    return percent == kNowhere ? std::nullopt : parseWithTotal(text, percent);
}

} // namespace tw
