#pragma once

#include "base/literals.h"

#include <array>
#include <optional>
#include <vector>

namespace tw {

/// Tracks on which terminal line each recent row of a log would be, in order to tell which rows a redraw erases. A
/// redraw is a sequence of cursor movements and erase codes between two pieces of text. Rich uses redraws to update a
/// display of several lines.
class TerminalLines {
public:
    /// A row that is not erased within this many bytes stays for good. Each part of a log can therefore be collapsed
    /// without reading the rest.
    static constexpr qint64 kReach = 64 * kKiB;

    void addRow(qint64 serial, bool isBar) { m_rows[m_rowCount++ % m_rows.size()] = {serial, m_line, isBar}; }
    void addNewline() { ++m_line; }
    /// `lineHasText` says whether anything was written since the last `\n`.
    void move(int lines, bool lineHasText);
    void erase(bool alsoBelow, bool lineHasText);

    [[nodiscard]] bool isRedrawing() const { return m_redraw.has_value(); }
    /// Ends the current redraw, and returns the serials of the rows that it erased, the latest first.
    [[nodiscard]] std::vector<qint64> endRedraw(qint64 offset);
    /// Whether output at `offset` or later may still erase the row with that serial.
    [[nodiscard]] bool mayErase(qint64 serial, qint64 offset) const;

private:
    struct Row {
        qint64 serial = -1;
        std::optional<qint64> line; ///< Its terminal line. Nothing once the row can no longer be erased.
        bool isBar = false;
    };
    struct Redraw {
        qint64 startLine = 0;
        bool startsInText = false;
        qint64 top = std::numeric_limits<qint64>::max(); ///< The redraw erases the lines from `top` to `bottom`.
        qint64 bottom = std::numeric_limits<qint64>::min();
    };

    Redraw& redraw(bool lineHasText);
    [[nodiscard]] bool erasesOwnLines(const Redraw& redraw, qint64 offset) const;

    qint64 m_line = 0; ///< The cursor's line.
    std::array<Row, 256> m_rows;
    size_t m_rowCount = 0;
    std::optional<Redraw> m_redraw;
    qint64 m_lastTop = 0; ///< The top line of the last redraw that moved upwards.
    std::optional<qint64> m_lastOffset;
};

} // namespace tw
