#pragma once

#include "base/literals.h"

#include <QVariant>

#include <functional>
#include <memory>
#include <optional>

namespace tw {

/// The shortest text that reads back as the same double; `NaN`, `Infinity` or `-Infinity` for the others.
[[nodiscard]] std::string exactNumber(double value);

/// Writes strict JSON piece by piece, so keys keep their order and a large document is never held in memory.
class JsonWriter {
public:
    enum Layout : quint8 {
        Compact,  ///< `{"a":1,"b":2}`
        OneLine,  ///< `{"a": 1, "b": 2}`
        Indented, ///< One value on each line.
    };

    /// `sink` receives the text that each call produces before that call returns.
    explicit JsonWriter(std::function<void(std::string_view)> sink, Layout layout = OneLine);
    ~JsonWriter();

    JsonWriter& beginObject();
    JsonWriter& endObject();
    JsonWriter& beginArray();
    JsonWriter& endArray();
    JsonWriter& key(const QString& name) { return string(name); }

    JsonWriter& null() { return literal("null"); }
    JsonWriter& integer(qint64 number) { return literal(std::to_string(number)); }
    /// Non-finite numbers become strings.
    JsonWriter& number(double number);
    JsonWriter& string(const QString& text);
    JsonWriter& value(const QVariant& any);

    JsonWriter& field(const char* name, const QVariant& any) { return key(QString::fromLatin1(name)).value(any); }
    template <typename T>
    JsonWriter& field(const char* name, const std::optional<T>& maybe) {
        return field(name, maybe ? QVariant(*maybe) : QVariant());
    }
    /// Writes null for an empty string, which stands for an unknown value.
    JsonWriter& textField(const char* name, const QString& text) {
        return field(name, text.isEmpty() ? QVariant() : QVariant(text));
    }

private:
    struct Output;

    JsonWriter& literal(std::string_view text);
    JsonWriter& flush();

    std::unique_ptr<Output> m_output;
};

/// A whole document, with its keys sorted. The indented layout is for files, and ends with a line break.
[[nodiscard]] QByteArray jsonText(const QVariant& value, JsonWriter::Layout layout = JsonWriter::OneLine);

} // namespace tw
