#include "base/json_row.h"

#include "base/json.h"
#include "base/json_surrogates.h"
#include "base/parse_double.h"

#include <rapidjson/reader.h>

#include <cmath>

namespace tw {
namespace {

constexpr unsigned kRowFlags = rapidjson::kParseNanAndInfFlag | rapidjson::kParseNumbersAsStringsFlag |
                               rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;

/// Lists the fields of one object from the events of RapidJSON's reader. Returning false stops the reader.
class FieldCollector : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, FieldCollector> {
public:
    FieldCollector(std::vector<JsonField>& fields, int outerDepth)
        : m_fields(fields), m_mostDepth(kMaxDocumentDepth - outerDepth) {}

    bool Null() { return add(JsonField::Null, {}); }
    bool Bool(bool value) { return add(JsonField::Boolean, value ? "true" : "false"); }
    bool RawNumber(const char* digits, size_t size, bool /*copy*/) { return add(JsonField::Number, {digits, size}); }
    bool String(const char* text, size_t size, bool /*copy*/) { return add(JsonField::Text, {text, size}); }
    bool Key(const char* text, size_t size, bool /*copy*/) {
        if (m_openLists == 0) {
            JsonField& field = m_fields.emplace_back();
            field.key = {text, size};
            field.depth = m_depth - 1;
        }
        return true;
    }
    bool StartObject() { return (m_depth == 0 || add(JsonField::Object, {})) && ++m_depth <= m_mostDepth; }
    bool StartArray() {
        const bool isAdded = add(JsonField::List, {});
        ++m_openLists;
        return isAdded && ++m_depth <= m_mostDepth;
    }
    bool EndObject(size_t /*count*/) {
        --m_depth;
        return true;
    }
    bool EndArray(size_t count) {
        --m_openLists;
        return EndObject(count);
    }

private:
    bool add(JsonField::Kind kind, std::string_view text) {
        if (m_depth == 0)
            return false;
        if (m_openLists == 0) {
            m_fields.back().kind = kind;
            m_fields.back().text = text;
        }
        return ++m_valueCount < JsonLimits().values;
    }

    std::vector<JsonField>& m_fields;
    int m_mostDepth;
    int m_depth = 0;
    int m_openLists = 0;
    qint64 m_valueCount = 0;
};

/// Stops RapidJSON's reader where the list under one of the document's own keys begins.
class ListFinder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ListFinder> {
public:
    explicit ListFinder(std::string_view key) : m_key(key) {}

    bool Key(const char* text, size_t size, bool /*copy*/) {
        m_isAtKey = m_depth == 1 && m_key == std::string_view(text, size);
        return true;
    }
    bool StartObject() {
        m_isAtKey = false;
        return ++m_depth <= kMaxDocumentDepth;
    }
    bool StartArray() { return !m_isAtKey && StartObject(); }
    bool EndObject(size_t /*count*/) { return --m_depth >= 0; }
    bool EndArray(size_t count) { return EndObject(count); }

    [[nodiscard]] bool isAtKey() const { return m_isAtKey; }

private:
    std::string_view m_key;
    int m_depth = 0;
    bool m_isAtKey = false;
};

/// True for the bytes with which QString::toDouble() can succeed: those of numbers, `nan`, `inf` and blanks.
bool mayBeInNumber(char c) {
    const char lower = char(c | 0x20);
    return (c >= '0' && c <= '9') || quint8(c) <= ' ' || quint8(c) >= 0x80 || c == '.' || c == '-' || c == '+' ||
           lower == 'e' || lower == 'n' || lower == 'a' || lower == 'i' || lower == 'f';
}

} // namespace

double JsonField::number() const {
    const std::optional<double> value = parseDouble(text);
    // A whole number has no negative zero, and NaN has no sign.
    return value && !std::isnan(*value) && text != "-0" ? *value : variant().toDouble();
}

std::optional<double> JsonField::quotedNumber() const {
    bool isValid = false;
    const double value =
        kind == Text && std::ranges::all_of(text, mayBeInNumber) ? fromUtf8(text).toDouble(&isValid) : 0;
    return isValid ? std::optional(value) : std::nullopt;
}

QVariant JsonField::variant() const {
    if (kind == List || kind == Object)
        return kind == List ? QVariant(QVariantList()) : QVariant(QVariantMap());
    return kind == Text ? fromUtf8(text) : kind == Null ? QVariant() : parseJson(text).valueOr({});
}

bool JsonRow::read(std::string_view text) {
    m_text = text;
    if (const std::optional<size_t> length = readInPlace(m_text.data()))
        return *length == text.size() || bool(parseJson("{}" + std::string(text.substr(*length))));
    if (!contains(text, "\\u"))
        return false;
    const QByteArray repaired = withoutLoneSurrogates(text);
    return view(repaired) != text && parseJson(text) && read(view(repaired));
}

std::optional<size_t> JsonRow::readInPlace(char* text, int outerDepth) {
    using namespace rapidjson;
    m_fields.clear();
    InsituStringStream input(text);
    FieldCollector collector(m_fields, outerDepth);
    const bool isRead = Reader().Parse<kRowFlags | kParseInsituFlag | kParseStopWhenDoneFlag>(input, collector);
    return isRead ? std::optional(input.Tell()) : std::nullopt;
}

QMap<QString, size_t> JsonRow::members(std::optional<size_t> object) const {
    const int depth = object ? m_fields[*object].depth + 1 : 0;
    QMap<QString, size_t> found;
    for (size_t index = object ? *object + 1 : 0; index < m_fields.size() && m_fields[index].depth >= depth; ++index) {
        if (m_fields[index].depth == depth)
            found[fromUtf8(m_fields[index].key)] = index;
    }
    return found;
}

std::optional<size_t> startOfJsonList(std::string_view start, std::string_view key) {
    using namespace rapidjson;
    MemoryStream bytes(start.data(), start.size());
    EncodedInputStream<UTF8<>, MemoryStream> input(bytes);
    ListFinder finder(key);
    const ParseResult result = Reader().Parse<kRowFlags>(input, finder);
    return result.Code() == kParseErrorTermination && finder.isAtKey() ? std::optional(result.Offset()) : std::nullopt;
}

} // namespace tw
