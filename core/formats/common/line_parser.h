#pragma once

#include "base/bytes.h"
#include "formats/common/bad_places.h"
#include "formats/text_parser.h"

namespace tw {

/// For a text with one record in each line, where only the line's end shows that the record is whole.
class LineParser : public TextParser {
public:
    /// A longer line is reported as unreadable.
    static constexpr size_t kLongestLine = size_t(4 * kMiB);

    void take(std::string_view text) final {
        while (!text.empty()) {
            const size_t end = findLineEnd(text);
            m_line.append(text.substr(0, qMin(end, kLongestLine - m_line.size())));
            if (end == text.size())
                break;
            const bool isSecondHalfOfCrLf = text[end] == '\n' && m_line.empty() && m_followsReturn;
            m_followsReturn = text[end] == '\r';
            if (!isSecondHalfOfCrLf) {
                if (!std::exchange(m_isPartial, false) && (m_line.size() == kLongestLine || !takeLine(m_line)))
                    m_badLines.add(m_lineNumber);
                m_line.clear();
                ++m_lineNumber;
            }
            text.remove_prefix(end + 1);
        }
    }
    bool skipTo(qint64 offset) override {
        if (!TextParser::skipTo(offset))
            return false;
        m_line.clear();
        m_followsReturn = false;
        return m_isPartial = true;
    }
    [[nodiscard]] Problems problemsOf(const QString& path) const override {
        return TextParser::problemsOf(path) + m_badLines.as(Problem::BadLines, path);
    }

protected:
    /// Takes a line without its end. Returns false if it cannot be read.
    virtual bool takeLine(std::string_view line) = 0;
    /// What has come since the last line end.
    [[nodiscard]] std::string_view unfinishedLine() const { return m_isPartial ? std::string_view() : m_line; }
    [[nodiscard]] qint64 lineNumber() const { return m_lineNumber; }

private:
    std::string m_line;
    bool m_isPartial = false; ///< Its start was skipped.
    bool m_followsReturn = false;
    qint64 m_lineNumber = 1;
    BadPlaces m_badLines;
};

} // namespace tw
