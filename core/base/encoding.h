#pragma once

#include "base/literals.h"

namespace tw {

/// The byte-order mark of UTF-8.
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

[[nodiscard]] bool isUtf8(std::string_view bytes);

/// Reads a line or a whole file, without its byte-order mark. For text that is not UTF-8, uchardet names the encoding.
[[nodiscard]] QString decodeText(std::string_view bytes);
/// Like decodeText(), for parsers that take UTF-8.
[[nodiscard]] inline QByteArray fileToUtf8(std::string_view bytes) { return decodeText(bytes).toUtf8(); }

/// Removes an incomplete UTF-8 character from the end of `bytes`.
[[nodiscard]] std::string_view withoutCutCharacter(std::string_view bytes);

/// Makes outside text safe for a terminal or a one-line label: control characters become spaces.
[[nodiscard]] QString withoutControls(QString text);

} // namespace tw
