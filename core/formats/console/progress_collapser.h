#pragma once

#include "formats/console/literal_prefilter.h"
#include "formats/console/log_row.h"
#include "formats/console/open_bars.h"
#include "formats/console/terminal.h"
#include "formats/console/terminal_lines.h"

namespace tw {

/// A row as it is passed to a LogListener. Its text is valid only during the call.
struct FoundRow {
    std::string_view text;
    qint64 line = 0;
    qint64 serial = 0;
    LogRow::Kind kind = LogRow::Text;
};

/// Receives each line of text and each drawing of a bar, in the order of the file.
class LogListener {
public:
    virtual ~LogListener() = default;

    virtual void onText(const FoundRow& row) = 0;
    virtual void onBar(const FoundRow& row, const Bar& bar, bool isNested) = 0;
    /// The row with that serial is gone: a later drawing has updated its bar, or a redraw has erased it. This may be
    /// called twice for one row.
    virtual void onReplaced(qint64 /*serial*/) {}
};

/// Splits the bytes of a console log into lines of text and progress bars, and reports which rows later output
/// replaces. The result does not depend on how the bytes are divided among calls to feed().
class ProgressCollapser {
public:
    /// Reads bytes from `offset` on. If that is not 0, the first segment gives no rows, because half a bar could be
    /// mistaken for a different bar. With a prefilter, only the segments that may contain one of its words are parsed,
    /// and no row is ever replaced.
    explicit ProgressCollapser(qint64 offset = 0, const LiteralPrefilter* prefilter = nullptr)
        : m_cutter(offset), m_start(offset), m_prefilter(prefilter) {}

    void feed(std::string_view bytes, LogListener& listener);
    /// Reports the unterminated last segment, which is where a live bar always is. A later feed() reports it again.
    void peek(LogListener& listener) const;

    /// Counted from 1 at the first byte that was fed.
    [[nodiscard]] qint64 line() const { return m_state.line; }
    /// All rows with a lower serial than this have been reported.
    [[nodiscard]] qint64 reached() const { return m_cutter.pendingOffset(); }
    /// With a prefilter: true if an erase code came soon after a parsed segment, so that segment's rows may not be
    /// real.
    [[nodiscard]] bool hasMissedErasure() const {
        return m_hasMissedErasure || (m_lastCandidateEnd && hasEraseCode(m_cutter.pending()));
    }
    [[nodiscard]] bool mayErase(qint64 serial) const { return m_state.screen.mayErase(serial, reached()); }
    [[nodiscard]] bool mayReplace(qint64 serial) const { return m_state.bars.isOpen(serial, reached()); }

private:
    struct State {
        BarParser parser;
        OpenBars bars;
        TerminalLines screen;
        qint64 line = 1;
        qint64 serial = 0;
        bool lineHasContent = false;
        bool followsBar = false;
    };

    void foldCandidates(std::string_view segments, qint64 offset, LogListener& listener);
    void fold(State& state, std::string_view segments, qint64 offset, LogListener& listener) const;
    void add(State& state, const TerminalText& piece, LogListener& listener) const;
    void addRows(State& state, const TerminalText& piece, LogListener& listener) const;
    void endRedraw(State& state, LogListener& listener) const;

    SegmentSplitter m_cutter;
    qint64 m_start;
    const LiteralPrefilter* m_prefilter;
    State m_state;
    std::optional<qint64> m_lastCandidateEnd; ///< The end of the last segment that passed the prefilter.
    bool m_hasMissedErasure = false;
};

} // namespace tw
