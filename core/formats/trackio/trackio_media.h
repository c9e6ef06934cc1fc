#pragma once

#include "model/media_content.h"

namespace tw {

/// Nothing unless the value is a histogram, an image or a table.
[[nodiscard]] std::optional<MediaKind> kindOfTrackioValue(const QVariant& value);

/// For an item whose path is the address of a run in the database, and whose span's offset is a rowid of `metrics`.
[[nodiscard]] MediaDecoder trackioMediaDecoder(const QString& key);

} // namespace tw
