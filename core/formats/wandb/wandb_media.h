#pragma once

#include "model/media_content.h"

#include <string>

namespace tw {

/// A histogram, images or a table in one of W&B's history records.
struct WandbMediaValue {
    MediaKind kind = MediaKind::Image;
    std::string key;
    std::string_view items; ///< The part of the record that holds all the items of this value.
};

[[nodiscard]] std::vector<WandbMediaValue> findWandbMedia(std::string_view history);

/// Takes the bytes of the file in which WandbMediaValue::items lie.
[[nodiscard]] MediaDecoder wandbMediaDecoder(const std::string& key);

} // namespace tw
