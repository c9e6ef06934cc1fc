#pragma once

#include "base/file_system.h"
#include "base/json.h"

#include <QVariantMap>

// Settings, from JSON or YAML files and from command lines. Nothing in them is ever run.
namespace tw {

constexpr qint64 kMaxDocumentSize = 64 * kMiB;

/// Takes UTF-8. A Problem's path is left empty.
Result<QVariantMap> parseYamlMap(std::string_view text);

/// Reads a file of settings in any common encoding: JSON if its name ends in `.json`, else YAML.
Result<QVariantMap> readDocument(const FileSystem& files, const QString& path);

/// True for a word of a command line that names a JSON or YAML file.
[[nodiscard]] bool isConfigName(const QString& word);
/// A word of a command line as the number, boolean or text that it spells.
[[nodiscard]] QVariant typedValue(const QString& word);

} // namespace tw
