#pragma once

#include <QtGlobal>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

// Helpers for the parsers of progress bars. A function named take... removes what it reads from the front of the text.
namespace tw::bar_text {

constexpr size_t kLongestName = 300;
constexpr auto kNowhere = std::string_view::npos;

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }

[[gnu::always_inline]] inline bool take(std::string_view& text, std::string_view expected) {
    const bool found = text.starts_with(expected);
    text.remove_prefix(found ? expected.size() : 0);
    return found;
}

inline void skipBlanks(std::string_view& text) {
    while (text.starts_with(' '))
        text.remove_prefix(1);
}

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
    if (!number || text.empty() || text.front() < 'G')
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

/// A bar's name without clock times and decimals. Loggers put the time before a bar and trainers put the loss there,
/// but it is still the same bar.
inline std::string nameWithoutChangingNumbers(std::string_view name) {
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

} // namespace tw::bar_text
