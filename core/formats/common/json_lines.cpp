#include "formats/common/json_lines.h"

#include "base/bytes.h"
#include "base/encoding.h"

namespace tw {

std::optional<size_t> JsonLines::Line::endOfObject(std::string_view bytes) {
    const auto isMark = [](char c) { return c == '"' || c == '\\' || c == '{' || c == '}'; };
    for (size_t at = 0; at < bytes.size() && !isUnsplittable; ++at) {
        if (std::exchange(isEscaped, false))
            continue;
        at = size_t(std::find_if(bytes.begin() + at, bytes.end(), isMark) - bytes.begin());
        if (at == bytes.size())
            break;
        const char c = bytes[at];
        isEscaped = isInString && c == '\\';
        isInString = isInString != (c == '"');
        depth += !isInString && c == '{' ? 1 : 0;
        if (!isInString && c == '}' && --depth <= 0)
            return at + 1;
    }
    return std::nullopt;
}

void JsonLines::take(std::string_view bytes) {
    while (!bytes.empty()) {
        const size_t end = findLineEnd(bytes); // A lone \r ends a line too, as some editors save them.
        const std::string_view part = bytes.substr(0, end);
        // A whole line with no `}` before its end cannot hold two objects, so it needs neither following nor copying.
        const bool isOneObject = end < qMin(bytes.size(), kLongestLine) && m_line.text.empty() && !m_line.isPartial &&
                                 part.find('}') >= end - 1;
        if (!isOneObject && !m_line.isPartial)
            add(part);
        if (end == bytes.size())
            break;
        if (!(isOneObject ? takeLine(part) : takeLine(std::exchange(m_line, {}).text)))
            m_badLines.add(m_lineNumber);
        m_lineNumber += bytes[end] == '\n' ? 1 : 0;
        bytes.remove_prefix(end + 1);
    }
}

/// A row counts as soon as it is whole: its line end may never come, and a resumed job may write on after it.
void JsonLines::add(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::optional<size_t> end = m_line.endOfObject(bytes);
        m_line.text += bytes.substr(0, qMin(end.value_or(bytes.size()), kLongestLine - m_line.text.size()));
        bytes.remove_prefix(end.value_or(bytes.size()));
        if (end && takeLine(m_line.text))
            m_line = {};
        else if (end)
            m_line.isUnsplittable = true;
    }
}

bool JsonLines::takeLine(std::string_view line) {
    constexpr std::string_view kBlanks(" \t\0", 3);
    line.remove_prefix(qMin(line.find_first_not_of(kBlanks), line.size()));
    line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
    if (isUtf8(line) && !line.starts_with(kUtf8Mark))
        return line.empty() || takeObject(line);
    const QByteArray text = fileToUtf8(line);
    return text.isEmpty() || takeObject(view(text));
}

bool JsonLines::skipTo(qint64 offset) {
    if (!TextParser::skipTo(offset))
        return false;
    m_line = {.isPartial = true};
    return true;
}

Problems JsonLines::problemsOf(const QString& path) const {
    return TextParser::problemsOf(path) + m_badLines.as(Problem::BadRows, path);
}

} // namespace tw
