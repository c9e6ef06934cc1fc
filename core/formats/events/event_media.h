#pragma once

#include "model/media_content.h"

namespace tw {

/// The values of an event's summary as they lie in its payload, in the order of Event::values.
[[nodiscard]] std::vector<std::string_view> encodedValuesOf(std::string_view payload);

/// A MediaDecoder for one such value: a histogram or images, in the legacy form or as a tensor.
[[nodiscard]] MediaContent decodeEventMedia(const FileSystem& files, const MediaItem& item, std::string_view value);

} // namespace tw
