#pragma once

#include "model/media_content.h"

// SwanLab's histograms, images, tables and texts. The texts of a step are given as a table with a row for each.
namespace tw {

/// The kinds of a column that are read, by their numbers in a protobuf record.
enum class SwanlabType : quint8 { Image = 2, Text = 4, Chart = 6, Histogram = 10 };

/// For the number in a protobuf record, or the name in a JSON record.
[[nodiscard]] std::optional<SwanlabType> swanlabTypeOf(quint64 number);
[[nodiscard]] std::optional<SwanlabType> swanlabTypeOf(const QString& name);
[[nodiscard]] MediaKind mediaKindOf(SwanlabType type);

/// Takes the bytes of the file in which a JSON record lies, or the value of a protobuf record.
[[nodiscard]] MediaDecoder swanlabMediaDecoder(SwanlabType type, bool isJson);

} // namespace tw
