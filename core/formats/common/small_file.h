#pragma once

#include "formats/format.h"

namespace tw {

/// Says what a whole text tells of a launch. A Problem's path is left empty.
using TextReading = std::function<Result<Launch>(const QByteArray& utf8)>;

/// A file of up to 2 MiB that is read whole. See FormatFile::partOf.
[[nodiscard]] FormatFile smallFile(const QString& path, const QString& partOf, const TextReading& read);

/// A small file that is a JSON object if its name ends in `.json`, and otherwise a YAML map. Secrets in it are masked.
[[nodiscard]] FormatFile documentFile(const QString& path, const QString& partOf,
                                      const std::function<Launch(const QVariantMap& document)>& read);

} // namespace tw
