#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace tw {

/// Gives what parseDouble() gives, more slowly.
[[nodiscard]] std::optional<double> parseDoubleWithQt(std::string_view text);

/// Nothing unless the whole text is a number, `nan`, `inf` or `infinity`. It may start with a minus, but not a plus.
[[nodiscard]] inline std::optional<double> parseDouble(std::string_view text) {
#ifdef _LIBCPP_VERSION // Before macOS 26, the system's std::from_chars() reads only integers.
    return parseDoubleWithQt(text);
#else
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
#endif
}

} // namespace tw
