#pragma once

#include "base/literals.h"

#include <QVariant>

#include <functional>
#include <optional>

namespace tw {

/// The shortest text that reads back as the same double; `NaN`, `Infinity` or `-Infinity` for the others.
[[nodiscard]] std::string exactNumber(double value);

/// Writes strict JSON as it goes. Qt's writer cannot: it holds the whole document, sorts keys and turns NaN into null.
class JsonWriter {
public:
    explicit JsonWriter(std::function<void(std::string_view)> sink) : m_sink(std::move(sink)) {}

    JsonWriter& beginObject() { return open("{"); }
    JsonWriter& endObject() { return close("}"); }
    JsonWriter& beginArray() { return open("["); }
    JsonWriter& endArray() { return close("]"); }
    JsonWriter& key(const QString& name);

    JsonWriter& null() { return item("null"); }
    JsonWriter& integer(qint64 number);
    /// Non-finite numbers become strings.
    JsonWriter& number(double number);
    JsonWriter& string(const QString& text);
    JsonWriter& value(const QVariant& any);

    JsonWriter& field(const char* name, const QVariant& any) { return key(QString::fromLatin1(name)).value(any); }
    template <typename T>
    JsonWriter& field(const char* name, const std::optional<T>& maybe) {
        return field(name, maybe ? QVariant(*maybe) : QVariant());
    }
    /// An empty string is unknown, and so null.
    JsonWriter& textField(const char* name, const QString& text) {
        return field(name, text.isEmpty() ? QVariant() : QVariant(text));
    }

private:
    JsonWriter& open(std::string_view bracket);
    JsonWriter& close(std::string_view bracket);
    JsonWriter& item(std::string_view text);

    std::function<void(std::string_view)> m_sink;
    bool m_needsComma = false;
};

} // namespace tw
