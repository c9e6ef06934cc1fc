#pragma once

#include "base/problem.h"

#include <QVariantMap>

// Reads JSON as Python writes it, with NaN and Infinity. Comments and trailing commas are allowed.
// A whole number that fits becomes a qint64, any other number a double, and null an invalid QVariant.
namespace tw {

/// The deepest nesting that is read, in JSON and in YAML.
constexpr int kMaxDocumentDepth = 200;

struct JsonLimits {
    int depth = kMaxDocumentDepth;
    qint64 values = 3'000'000;
};

/// Takes UTF-8. A Problem's path is left empty, and its detail quotes nothing from the text.
Result<QVariant> parseJson(std::string_view text, JsonLimits limits = {});
/// Like parseJson(), but refuses any document that is not an object.
Result<QVariantMap> parseJsonObject(std::string_view text, JsonLimits limits = {});
/// The contents of a JSON file from `resources`, such as ":/layouts.json".
[[nodiscard]] QVariant embeddedJson(const QString& path);

[[nodiscard]] inline bool isNumber(const QVariant& value) {
    return value.typeId() == QMetaType::Double || value.typeId() == QMetaType::LongLong;
}

} // namespace tw
