#pragma once

#include <QtGlobal>

#include <string_view>

// Scans that every byte of a log goes through, sixteen bytes at a time. A search that fails gives the size.
namespace tw {

[[nodiscard]] qint64 countNewlines(std::string_view bytes);
/// The first `\r` or `\n`.
[[nodiscard]] size_t findLineEnd(std::string_view bytes);
[[nodiscard]] size_t findNonZero(std::string_view bytes);
/// The first control character other than a tab.
[[nodiscard]] size_t findControl(std::string_view bytes);
/// The same, passing over `\r` and `\n` too.
[[nodiscard]] size_t findStrayControl(std::string_view bytes);
/// Finds `lower`, which has no ASCII capitals, however the text spells its ASCII letters.
[[nodiscard]] size_t findAnyCase(std::string_view bytes, std::string_view lower);

} // namespace tw
