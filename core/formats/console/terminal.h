#pragma once

#include "base/literals.h"

#include <functional>
#include <string>

// Console output as bytes. A segment is what lies between two line ends, `\r` or `\n`, with the second of them.
namespace tw {

/// Gathers a stream into whole segments. They are the same wherever the stream is cut, and wherever it is joined.
class SegmentCutter {
public:
    /// A segment that has this length when it reaches a multiple of it goes on as another.
    static constexpr qint64 kLongSegment = kMiB;

    using Sink = std::function<void(std::string_view segments, qint64 offset)>;

    explicit SegmentCutter(qint64 offset = 0) : m_offset(offset), m_pendingOffset(offset) {}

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
struct Piece {
    enum End : quint8 { Newline, Return, CursorUp, CursorDown, EraseLine, EraseDown, None };

    std::string_view text;
    End end = None;
    int lines = 0;           ///< By which the cursor moves.
    bool clearsRest = false; ///< It erases the rest of its line, so nothing that stood there before stays in view.
};

/// Whether the bytes have a code that erases text.
[[nodiscard]] bool hasEraseCode(std::string_view bytes);

/// Takes the first piece off `bytes`. Its text lies in `bytes`, or in `scratch` if anything had to be left out.
[[nodiscard]] Piece takePiece(std::string_view& bytes, std::string& scratch);

} // namespace tw
