#pragma once

#include "formats/console/literal_prefilter.h"
#include "formats/console/log_row.h"
#include "formats/console/open_bars.h"
#include "formats/console/screen.h"
#include "formats/console/terminal.h"

namespace tw {

/// A row as it is found. Its text is valid during the call only.
struct FoundRow {
    std::string_view text;
    qint64 line = 0;
    qint64 serial = 0;
    LogRow::Kind kind = LogRow::Text;
};

/// Is told of each line of text and each drawing of a bar, in the order of the file.
class LogListener {
public:
    virtual ~LogListener() = default;

    virtual void onText(const FoundRow& row) = 0;
    virtual void onBar(const FoundRow& row, const Bar& bar, bool isNested) = 0;
    /// That row is gone: a later drawing continues its bar, or a redraw has erased it. It may be told twice.
    virtual void onReplaced(qint64 /*serial*/) {}
};

/// Finds the text and the bars in the bytes of a console log. They are the same wherever the bytes are cut.
class ProgressCollapser {
public:
    /// For bytes from `offset` on. Unless that is 0, the first segment gives no rows: half a bar would pass for
    /// another. With `prefilter`, only the segments that may hold one of its words are looked at, and no row is
    /// replaced.
    explicit ProgressCollapser(qint64 offset = 0, const LiteralPrefilter* prefilter = nullptr)
        : m_cutter(offset), m_start(offset), m_prefilter(prefilter) {}

    void feed(std::string_view bytes, LogListener& listener);
    /// Tells of the unterminated end, which is where a live bar always is. feed() will tell of it again.
    void peek(LogListener& listener) const;

    /// Counted from 1 at the first byte that was fed.
    [[nodiscard]] qint64 line() const { return m_state.line; }
    /// All rows with a lower serial have been told.
    [[nodiscard]] qint64 reached() const { return m_cutter.pendingOffset(); }
    /// With a prefilter: whether an erasure came soon after a segment that was looked at, whose rows may then be none.
    [[nodiscard]] bool hasMissedErasure() const {
        return m_hasMissedErasure || (m_lastCandidateEnd && hasEraseCode(m_cutter.pending()));
    }
    [[nodiscard]] bool mayErase(qint64 serial) const { return m_state.screen.mayErase(serial, reached()); }
    [[nodiscard]] bool mayReplace(qint64 serial) const { return m_state.bars.isOpen(serial, reached()); }

private:
    struct State {
        OpenBars bars;
        Screen screen;
        qint64 line = 1;
        qint64 serial = 0;
        bool lineHasContent = false;
        bool followsBar = false;
    };

    void foldCandidates(std::string_view segments, qint64 offset, LogListener& listener);
    void fold(State& state, std::string_view segments, qint64 offset, LogListener& listener) const;
    void add(State& state, const Piece& piece, LogListener& listener) const;
    void addRows(State& state, const Piece& piece, LogListener& listener) const;
    void endRedraw(State& state, LogListener& listener) const;

    SegmentCutter m_cutter;
    qint64 m_start;
    const LiteralPrefilter* m_prefilter;
    State m_state;
    std::optional<qint64> m_lastCandidateEnd; ///< Where the last segment that was looked at ends.
    bool m_hasMissedErasure = false;
};

} // namespace tw
