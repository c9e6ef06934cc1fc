#pragma once

#include <QtGlobal>

#include <span>
#include <string_view>

// Searches that run over every byte of a log, sixteen bytes at a time. A search that finds nothing returns the size.
// The standard algorithms measured 5 to 11 times slower on log lines (GCC 12, -O3, x86-64).
namespace tw {

[[nodiscard]] qint64 countNewlines(std::string_view bytes);
/// The first `\r` or `\n`.
[[nodiscard]] size_t findLineEnd(std::string_view bytes);
[[nodiscard]] size_t findNonZero(std::string_view bytes);
/// The first control character other than a tab.
[[nodiscard]] size_t findControl(std::string_view bytes);
/// The first control character other than a tab, `\r` or `\n`.
[[nodiscard]] size_t findStrayControl(std::string_view bytes);
/// Finds `lower`, ignoring the case of ASCII letters. `lower` itself must have no capitals.
[[nodiscard]] size_t findAnyCase(std::string_view bytes, std::string_view lower);
/// Looks for several words in one pass, as findAnyCase() does for one. Each must have at least three bytes.
[[nodiscard]] bool containsAnyCase(std::string_view bytes, std::span<const std::string_view> words);

} // namespace tw
