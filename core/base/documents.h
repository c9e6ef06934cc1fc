#pragma once

#include "base/file_system.h"

#include <QVariantMap>

// JSON as Python writes it (with NaN and Infinity) and YAML. Nothing in them is ever run.
namespace tw {

constexpr qint64 kMaxDocumentSize = 64 * kMiB;
constexpr int kMaxDocumentDepth = 200;

/// Takes UTF-8. A Problem's path is left empty.
Result<QVariantMap> parseJsonObject(std::string_view text);
Result<QVariantMap> parseYamlMap(std::string_view text);

/// Reads a file of settings in any common encoding: JSON if its name ends in `.json`, else YAML.
Result<QVariantMap> readDocument(const FileSystem& host, const QString& path);

/// True for a word of a command line that names such a file.
[[nodiscard]] bool isConfigName(const QString& word);
/// A word of a command line as the number, switch or text that it stands for.
[[nodiscard]] QVariant typedValue(const QString& word);
[[nodiscard]] bool isNumber(const QVariant& value);

} // namespace tw
