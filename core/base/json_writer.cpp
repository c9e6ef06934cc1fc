#include "base/json_writer.h"

#include <rapidjson/prettywriter.h>

#include <array>
#include <charconv>
#include <cmath>

namespace tw {

std::string exactNumber(double value) {
    if (std::isnan(value))
        return "NaN";
    if (std::isinf(value))
        return value > 0 ? "Infinity" : "-Infinity";
    if (value == 0 && std::signbit(value))
        return "-0.0"; // Most readers take "-0" for the integer.
    std::array<char, 32> digits{};
    // Beyond 2^53, a number without an exponent would be read as an integer that is not this value.
    const auto end = std::abs(value) < 0x1p53
                         ? std::to_chars(digits.begin(), digits.end(), value)
                         : std::to_chars(digits.begin(), digits.end(), value, std::chars_format::scientific);
    return {digits.data(), end.ptr};
}

/// RapidJSON's writer, and the stream that it writes to.
struct JsonWriter::Output {
    using Ch = char;

    void Put(char c) {
        // The writer breaks lines and puts a blank after each key. Line breaks inside strings arrive escaped.
        if (layout == Compact && (c == '\n' || (c == ' ' && text == ":")))
            return;
        const bool isC1Control = text.ends_with('\xC2') && quint8(c) < 0xA0;
        if (layout == OneLine && c == '\n') {
            text += text.ends_with(',') ? " " : "";
        } else if (c == '\x7F' || isC1Control) { // JSON allows these control characters, but a terminal may obey them.
            if (isC1Control)
                text.pop_back();
            text += "\\u00" + QByteArray(1, c).toHex().toStdString();
        } else {
            text += c;
        }
    }
    void Flush() {}

    std::function<void(std::string_view)> sink;
    Layout layout = OneLine;
    std::string text = {}; ///< Not yet passed to the sink.
    rapidjson::PrettyWriter<Output> writer{*this};
};

JsonWriter::JsonWriter(std::function<void(std::string_view)> sink, Layout layout)
    : m_output(new Output{std::move(sink), layout}) {
    m_output->writer.SetIndent(' ', layout == Indented ? 4 : 0);
}

JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::flush() {
    m_output->sink(m_output->text);
    m_output->text.clear();
    return *this;
}

JsonWriter& JsonWriter::beginObject() {
    m_output->writer.StartObject();
    return flush();
}

JsonWriter& JsonWriter::endObject() {
    m_output->writer.EndObject();
    return flush();
}

JsonWriter& JsonWriter::beginArray() {
    m_output->writer.StartArray();
    return flush();
}

JsonWriter& JsonWriter::endArray() {
    m_output->writer.EndArray();
    return flush();
}

JsonWriter& JsonWriter::literal(std::string_view text) {
    m_output->writer.RawValue(text.data(), text.size(), rapidjson::kNumberType);
    return flush();
}

JsonWriter& JsonWriter::string(const QString& text) {
    const QByteArray bytes = text.toUtf8();
    m_output->writer.String(bytes.constData(), rapidjson::SizeType(bytes.size()));
    return flush();
}

JsonWriter& JsonWriter::number(double number) {
    return literal(std::isfinite(number) ? exactNumber(number) : '"' + exactNumber(number) + '"');
}

JsonWriter& JsonWriter::value(const QVariant& any) {
    switch (any.typeId()) {
    case QMetaType::UnknownType:
    case QMetaType::Nullptr:
        return null();
    case QMetaType::Bool:
        return literal(any.toBool() ? "true" : "false");
    case QMetaType::Int:
    case QMetaType::LongLong:
        return integer(any.toLongLong());
    case QMetaType::Double:
        return number(any.toDouble());
    case QMetaType::QStringList:
    case QMetaType::QVariantList:
        beginArray();
        for (const QVariant& element : any.toList())
            value(element);
        return endArray();
    case QMetaType::QVariantMap: {
        const QVariantMap map = any.toMap();
        beginObject();
        for (auto entry = map.begin(); entry != map.end(); ++entry)
            key(entry.key()).value(*entry);
        return endObject();
    }
    default:
        return string(any.toString());
    }
}

QByteArray jsonText(const QVariant& value, JsonWriter::Layout layout) {
    QByteArray text;
    JsonWriter([&text](std::string_view piece) { text += QByteArrayView(piece); }, layout).value(value);
    return layout == JsonWriter::Indented ? text.append('\n') : text;
}

} // namespace tw
