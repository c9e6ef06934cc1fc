#include "base/printed_values.h"

#include "base/documents.h"
#include "base/literals.h"
#include "base/parse_double.h"

#include <charconv>

namespace tw {
namespace {

std::string_view withoutQuotes(std::string_view text) {
    text = withoutBlanks(text);
    const bool isQuoted =
        text.size() >= 2 && (text.front() == '\'' || text.front() == '"') && text.back() == text.front();
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

} // namespace

std::string_view withoutBlanks(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('\t'))
        text.remove_prefix(1);
    while (text.ends_with(' ') || text.ends_with('\t'))
        text.remove_suffix(1);
    return text;
}

[[gnu::flatten]] std::optional<double> printedNumber(std::string_view text) { return parseDouble(withoutQuotes(text)); }

[[gnu::flatten]] std::optional<qint64> printedCount(std::string_view text) {
    text = withoutQuotes(text);
    qint64 count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(count) : std::nullopt;
}

QVariant printedSetting(const QString& text) {
    if (text == "True"_L1 || text == "False"_L1)
        return text == "True"_L1;
    return text == "None"_L1 ? QVariant() : typedValue(text);
}

[[gnu::flatten]] Fields dictFields(std::string_view line) {
    if (!line.starts_with("{'") || !line.ends_with('}'))
        return {};
    constexpr size_t kUsualFields = 16;
    Fields fields;
    fields.reserve(kUsualFields);
    size_t start = 1;
    size_t colon = 0;
    int depth = 0;
    for (size_t at = 1; at < line.size(); ++at) {
        const char c = line[at];
        if (c >= '-' && c <= '9') // A number.
            continue;
        if (c == '\'' || c == '"') {
            for (++at; at < line.size() && line[at] != c; ++at) {
                if (line[at] == '\\') [[unlikely]]
                    ++at;
            }
        } else if (depth == 0 && c == ':' && colon < start) {
            colon = at;
        } else if (depth == 0 && (c == ',' || c == '}')) {
            if (colon < start || (c == '}') != (at + 1 == line.size()))
                return {};
            fields.emplace_back(withoutQuotes(line.substr(start, colon - start)),
                                withoutQuotes(line.substr(colon + 1, at - colon - 1)));
            start = at + 1;
        } else {
            depth += c == '{' || c == '[' || c == '(' ? 1 : c == '}' || c == ']' || c == ')' ? -1 : 0;
        }
    }
    if (start != line.size())
        fields.clear();
    return fields;
}

} // namespace tw
