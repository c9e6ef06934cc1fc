#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace tw {

/// Decodes text in an encoding that is no form of Unicode, named as uchardet names it. Nothing if this system cannot.
/// Qt can do that only where it is built with ICU, which it is not for Windows.
[[nodiscard]] std::optional<QString> decodeCodePage(std::string_view bytes, std::string_view encoding);

} // namespace tw
