#pragma once

#include "model/media_content.h"

#include <optional>

namespace tw {

/// Tells the format and the size of a PNG, JPEG, GIF or BMP file from its header. Nothing for any other bytes.
[[nodiscard]] std::optional<LoggedImage> identifyImage(const QByteArray& bytes);

} // namespace tw
