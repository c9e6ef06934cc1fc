#include "base/json.h"

#include "base/embedded.h"
#include "base/format.h"
#include "base/json_surrogates.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <vector>

namespace tw {
namespace {

/// RapidJSON 1.1 rounds some decimals wrongly, so Qt converts the digits.
QVariant jsonNumber(QByteArrayView digits) {
    bool isWhole = false;
    if (const qint64 whole = digits.toLongLong(&isWhole); isWhole)
        return whole;
    if (digits.contains('N'))
        return qQNaN();
    if (digits.contains('I'))
        return digits.startsWith('-') ? -qInf() : qInf();
    return digits.toDouble();
}

/// Builds a QVariant from the events of RapidJSON's reader. Returning false stops the reader.
class VariantBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, VariantBuilder> {
public:
    explicit VariantBuilder(JsonLimits limits) : m_limits(limits) {}

    bool Null() { return add({}); }
    bool Bool(bool value) { return add(value); }
    bool RawNumber(const char* digits, size_t size, bool /*copy*/) { return add(jsonNumber({digits, digits + size})); }
    bool String(const char* text, size_t size, bool /*copy*/) { return add(fromUtf8({text, size})); }
    bool Key(const char* text, size_t size, bool /*copy*/) {
        m_keys += fromUtf8({text, size});
        return true;
    }
    bool StartArray() { return ++m_depth <= m_limits.depth; }
    bool StartObject() { return StartArray(); }

    bool EndArray(qsizetype count) {
        const QVariantList list(m_values.end() - count, m_values.end());
        m_values.erase(m_values.end() - count, m_values.end());
        --m_depth;
        return add(list);
    }
    bool EndObject(qsizetype count) {
        QVariantMap map;
        for (qsizetype back = count; back > 0; --back)
            map.insert(*(m_keys.cend() - back), *(m_values.end() - back));
        m_keys.resize(m_keys.size() - count);
        m_values.erase(m_values.end() - count, m_values.end());
        --m_depth;
        return add(map);
    }

    [[nodiscard]] const QVariant& root() const { return m_values.front(); }
    [[nodiscard]] QString exceededLimit() const {
        return m_depth > m_limits.depth ? u"nested too deeply"_s
                                        : u"more than %1 values"_s.arg(formatCount(m_limits.values));
    }

private:
    bool add(QVariant value) {
        m_values.push_back(std::move(value));
        return ++m_valueCount <= m_limits.values;
    }

    JsonLimits m_limits;
    std::vector<QVariant> m_values; ///< The members of the arrays and objects that are still open.
    QStringList m_keys;             ///< The keys of the objects that are still open.
    qint64 m_valueCount = 0;
    int m_depth = 0;
};

} // namespace

Result<QVariant> parseJson(std::string_view text, JsonLimits limits) {
    using namespace rapidjson;
    constexpr unsigned kFlags =
        kParseNanAndInfFlag | kParseNumbersAsStringsFlag | kParseCommentsFlag | kParseTrailingCommasFlag;
    MemoryStream bytes(text.data(), text.size());
    EncodedInputStream<UTF8<>, MemoryStream> input(bytes);
    VariantBuilder builder(limits);
    const ParseResult result = Reader().Parse<kFlags>(input, builder);
    if (result)
        return builder.root();
    if (result.Code() == kParseErrorTermination)
        return Problem{Problem::BadSyntax, {}, builder.exceededLimit()};
    if (result.Code() == kParseErrorStringUnicodeSurrogateInvalid) {
        if (const QByteArray repaired = withoutLoneSurrogates(text); view(repaired) != text)
            return parseJson(view(repaired), limits);
    }
    const auto line = 1 + std::ranges::count(text.substr(0, result.Offset()), '\n');
    return Problem{Problem::BadSyntax, {}, u"line %1: %2"_s.arg(line).arg(fromUtf8(GetParseError_En(result.Code())))};
}

Result<QVariantMap> parseJsonObject(std::string_view text, JsonLimits limits) {
    const Result<QVariant> document = parseJson(text, limits);
    if (!document)
        return document.problem();
    if (document->typeId() != QMetaType::QVariantMap)
        return Problem{Problem::BadSyntax, {}, u"expected {...}"_s};
    return document->toMap();
}

QVariant embeddedJson(const QString& path) { return parseJson(view(embeddedFile(path))).valueOr({}); }

} // namespace tw
