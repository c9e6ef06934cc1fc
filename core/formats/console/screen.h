#pragma once

#include "base/literals.h"

#include <array>
#include <optional>
#include <vector>

namespace tw {

/// Where the latest rows of a log would stand on a terminal, to tell which of them a redraw erases. A redraw is the
/// cursor movements and erasures between two pieces of text, with which Rich replaces a display of several lines.
class Screen {
public:
    /// A row that is not erased within so many bytes stays. Any part of a log can therefore be folded alone.
    static constexpr qint64 kReach = 64 * kKiB;

    void addRow(qint64 serial, bool isBar) { m_rows[m_rowCount++ % m_rows.size()] = {serial, m_line, isBar}; }
    void addNewline() { ++m_line; }
    /// `lineHasText` says whether anything was written since the last `\n`.
    void move(int lines, bool lineHasText);
    void erase(bool alsoBelow, bool lineHasText);

    [[nodiscard]] bool isRedrawing() const { return m_redraw.has_value(); }
    /// Returns the serials of the rows that it erased, the latest first.
    [[nodiscard]] std::vector<qint64> endRedraw(qint64 offset);
    /// Whether something at `offset` or later may yet erase that row.
    [[nodiscard]] bool mayErase(qint64 serial, qint64 offset) const;

private:
    struct Row {
        qint64 serial = -1;
        std::optional<qint64> line; ///< Nothing once it cannot be erased.
        bool isBar = false;
    };
    struct Redraw {
        qint64 startLine = 0;
        bool startsInText = false;
        qint64 top = std::numeric_limits<qint64>::max(); ///< The lines that it erases.
        qint64 bottom = std::numeric_limits<qint64>::min();
    };

    Redraw& redraw(bool lineHasText);
    [[nodiscard]] bool erasesOwnLines(const Redraw& redraw, qint64 offset) const;

    qint64 m_line = 0; ///< Of the cursor.
    std::array<Row, 256> m_rows;
    size_t m_rowCount = 0;
    std::optional<Redraw> m_redraw;
    qint64 m_lastTop = 0; ///< Of the last redraw that went up.
    std::optional<qint64> m_lastOffset;
};

} // namespace tw
