#pragma once

#include "formats/console/log_query.h"
#include "runs/log/log_text.h"

namespace tw {

/// The rows of one stretch of a log.
struct LogRange {
    /// A good length for going through a whole log: the text around a stretch is then a small part of the work.
    static constexpr qint64 kSweep = 16 * LogText::kBlock;

    LogRows rows;           ///< Their lines count from 0 at the start of the stretch.
    QList<qint64> newlines; ///< Up to each block's end inside the stretch, and last up to its own end.
    bool isSettled = false; ///< False if what is appended to the log may still change the rows.
    std::optional<Problem> failure;
};

/// The rows with serials in [begin, end) that the query takes. It reads a little before them, and after them as far as
/// one of them may be replaced, so stretches can be folded in any order and join up without a seam.
[[nodiscard]] LogRange foldRange(const LogText& text, qint64 begin, qint64 end, const LogQuery& query = {});

/// The same for each of some neighbouring blocks, in one pass.
[[nodiscard]] QList<LogRange> foldBlocks(const LogText& text, qint64 first, qint64 end, const LogQuery& query);

} // namespace tw
