#pragma once

#include "formats/console/log_query.h"
#include "runs/log/log_text.h"

namespace tw {

/// The rows of one byte range of a log.
struct LogRange {
    /// A good range length for going through a whole log. The extra text that is read around each range is then a small
    /// part of the work.
    static constexpr qint64 kScanLength = 16 * LogText::kBlock;

    LogRows rows;           ///< Their line numbers count from 0 at the start of the range.
    QList<qint64> newlines; ///< The newlines up to the end of each block in the range, and last up to the range's end.
    bool isSettled = false; ///< False if output that is appended later may still change the rows.
    std::optional<Problem> failure;
};

/// The rows with serials in [begin, end) that match the query. Also reads a little before the range, and as far after
/// it as one of its rows may still be replaced. Ranges can therefore be read in any order, and their rows fit together
/// exactly.
[[nodiscard]] LogRange collapseRange(const LogText& text, qint64 begin, qint64 end, const LogQuery& query = {});

/// Rows that are only counted need no text.
enum class TextOfRows : bool { Omitted, Kept };

/// The same for each of several consecutive blocks, in one pass.
[[nodiscard]] QList<LogRange> collapseBlocks(const LogText& text, qint64 first, qint64 end, const LogQuery& query,
                                             TextOfRows rowText = TextOfRows::Kept);

} // namespace tw
