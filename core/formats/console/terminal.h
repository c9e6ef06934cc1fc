#pragma once

#include "base/literals.h"

#include <functional>
#include <string>

// Splits console output. A segment is the bytes after one line end (`\r` or `\n`), up to and including the next.
namespace tw {

/// Gathers a stream of bytes into whole segments. The segments do not depend on how the stream is divided, or on the
/// offset at which reading starts.
class SegmentSplitter {
public:
    /// A segment that is at least this long is split at the next file offset that is a multiple of this.
    static constexpr qint64 kLongSegment = kMiB;

    using Sink = std::function<void(std::string_view segments, qint64 offset)>;

    explicit SegmentSplitter(qint64 offset = 0) : m_offset(offset), m_pendingOffset(offset) {}

    void feed(std::string_view bytes, const Sink& sink);
    /// The segment whose end has not come yet.
    [[nodiscard]] std::string_view pending() const { return m_pending; }
    [[nodiscard]] qint64 pendingOffset() const { return m_pendingOffset; }

private:
    qint64 m_offset;
    qint64 m_pendingOffset;
    std::string m_pending;
};

/// Where the last segment begins: after the last `\r` or `\n`, or at 0.
[[nodiscard]] size_t findLastSegment(std::string_view bytes);

/// Text up to a line end, a cursor movement or an erasure, without escape codes and other control characters.
struct TerminalText {
    enum End : quint8 { Newline, Return, CursorUp, CursorDown, EraseLine, EraseDown, None };

    std::string_view text;
    End end = None;
    int lines = 0;           ///< How many lines the cursor moves.
    bool clearsRest = false; ///< The rest of the line is erased, so none of the line's old text stays visible.
};

/// Whether the bytes have a code that erases text.
[[nodiscard]] bool hasEraseCode(std::string_view bytes);

/// Removes the first piece from `bytes`. The piece's text points into `bytes`, or into `scratch` if codes had to be
/// removed from it.
[[nodiscard]] TerminalText takePiece(std::string_view& bytes, std::string& scratch);

} // namespace tw
