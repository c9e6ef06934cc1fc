#pragma once

#include "logs/bar.h"

#include <QByteArray>
#include <QList>

namespace tw {

struct LogRow {
    enum Kind : quint8 {
        Text,
        Progress,
        Unfinished, ///< Text whose line end has not come yet.
    };

    QByteArray text;   ///< UTF-8, with no control characters but tabs.
    qint64 line = 0;   ///< In the file, counting `\n` from 1.
    qint64 serial = 0; ///< Rises down the log. A bar gets a new one with each drawing.
    Kind kind = Text;

    /// As it is shown: with secrets masked.
    [[nodiscard]] QString display() const;
    bool operator==(const LogRow&) const = default;
};

/// Rows of text, and among them each progress bar once, where it was last drawn. Copies share their rows.
class FoldedLog {
public:
    [[nodiscard]] qint64 size() const { return m_textCount + m_bars.size(); }
    [[nodiscard]] const LogRow& at(qint64 row) const;
    /// The first row whose serial is at least this.
    [[nodiscard]] qint64 rowOf(qint64 serial) const;
    [[nodiscard]] qint64 nextSerial() const { return m_nextSerial; }
    /// True once rows have been dropped from the top.
    [[nodiscard]] bool isTrimmed() const { return m_isTrimmed; }

    void addText(std::string_view text, qint64 line, LogRow::Kind kind = LogRow::Text);
    /// How many bytes of this drawing are other text, glued on before an open bar's name.
    [[nodiscard]] size_t textBefore(const Bar& bar, std::string_view text) const;
    /// Moves the bar that this drawing continues to the end, or adds a new one.
    void drawBar(const Bar& bar, std::string_view text, qint64 line, bool isNested);
    /// Drops rows from the top, in batches, so that at least `rows` stay.
    void trim(qint64 rows);

private:
    struct PlacedBar {
        LogRow row;
        Bar bar;
        bool isNested = false;
        qint64 textsBefore = 0;
    };
    static constexpr qint64 kPage = 1024;

    [[nodiscard]] qsizetype continuedBar(const Bar& bar, bool isNested) const;

    QList<QList<LogRow>> m_pages; ///< All full but the last.
    QList<PlacedBar> m_bars;      ///< In the order of their last drawing.
    qint64 m_textCount = 0;
    qint64 m_nextSerial = 0;
    bool m_isTrimmed = false;
};

} // namespace tw
