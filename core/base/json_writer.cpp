#include "base/json_writer.h"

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

JsonWriter& JsonWriter::item(std::string_view text) {
    if (std::exchange(m_needsComma, true))
        m_sink(", ");
    m_sink(text);
    return *this;
}

JsonWriter& JsonWriter::open(std::string_view bracket) {
    item(bracket);
    m_needsComma = false;
    return *this;
}

JsonWriter& JsonWriter::close(std::string_view bracket) {
    m_needsComma = false;
    return item(bracket);
}

JsonWriter& JsonWriter::key(const QString& name) {
    string(name);
    m_sink(": ");
    m_needsComma = false;
    return *this;
}

JsonWriter& JsonWriter::integer(qint64 number) { return item(std::to_string(number)); }

JsonWriter& JsonWriter::number(double number) {
    return item(std::isfinite(number) ? exactNumber(number) : '"' + exactNumber(number) + '"');
}

JsonWriter& JsonWriter::string(const QString& text) {
    QString quoted = u"\""_s;
    for (const QChar c : text) {
        if (c == u'"' || c == u'\\')
            quoted += u'\\' + QString(c);
        else if (c == u'\n')
            quoted += "\\n"_L1;
        else if (c.category() == QChar::Other_Control)
            quoted += "\\u"_L1 + QString::number(c.unicode(), 16).rightJustified(4, u'0');
        else
            quoted += c;
    }
    return item(view((quoted + u'"').toUtf8()));
}

JsonWriter& JsonWriter::value(const QVariant& any) {
    switch (any.typeId()) {
    case QMetaType::UnknownType:
    case QMetaType::Nullptr: // As Qt reads a stored null.
        return null();
    case QMetaType::Bool:
        return item(any.toBool() ? "true" : "false");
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

} // namespace tw
