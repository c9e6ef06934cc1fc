#include "formats/console/terminal_lines.h"

namespace tw {

TerminalLines::Redraw& TerminalLines::redraw(bool lineHasText) {
    return m_redraw ? *m_redraw : m_redraw.emplace(Redraw{m_line, lineHasText});
}

void TerminalLines::move(int lines, bool lineHasText) {
    redraw(lineHasText);
    m_line += lines;
}

void TerminalLines::erase(bool alsoBelow, bool lineHasText) {
    Redraw& current = redraw(lineHasText);
    current.top = qMin(current.top, m_line);
    current.bottom = alsoBelow ? std::numeric_limits<qint64>::max() : qMax(current.bottom, m_line);
}

// False if another process seems to have printed since the display was drawn. A terminal would then erase that
// process's last lines, which may be the error that ended the job.
bool TerminalLines::erasesOwnLines(const Redraw& redraw, qint64 offset) const {
    constexpr qint64 kRemembered = 12 * kKiB; // Must be less than kLookBehind in log_range.cpp.
    if (redraw.startsInText)                  // Output of another process would have ended with a newline.
        return true;
    if (m_lastOffset && offset - *m_lastOffset <= kRemembered)
        return redraw.top == m_lastTop;
    return redraw.bottom != redraw.startLine; // If a display erases the cursor's line, it expected its own text there.
}

std::vector<qint64> TerminalLines::endRedraw(qint64 offset) {
    const Redraw ended = std::exchange(m_redraw, std::nullopt).value_or(Redraw());
    std::vector<qint64> erased;
    if (ended.top > ended.bottom)
        return erased;
    const bool goesUp = ended.top < ended.startLine;
    if (goesUp && !erasesOwnLines(ended, offset))
        std::ranges::for_each(m_rows, [](Row& row) { row.line.reset(); });
    if (goesUp) {
        m_lastTop = ended.top;
        m_lastOffset = offset;
    }
    // If a display clears itself when it ends, keep its bars in the log, as tqdm's bars are kept.
    const bool keepsBars = goesUp && !ended.startsInText;
    for (size_t back = 1; back <= qMin(m_rowCount, m_rows.size()); ++back) {
        Row& row = m_rows[(m_rowCount - back) % m_rows.size()];
        if (offset - row.serial > kReach)
            break;
        if (row.line >= ended.top && row.line <= ended.bottom) {
            row.line.reset();
            if (!row.isBar || !keepsBars)
                erased.push_back(row.serial);
        }
    }
    return erased;
}

bool TerminalLines::mayErase(qint64 serial, qint64 offset) const {
    return offset - serial <= kReach && m_rows[m_rowCount % m_rows.size()].serial <= serial;
}

} // namespace tw
