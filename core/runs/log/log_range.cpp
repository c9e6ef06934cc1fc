#include "runs/log/log_range.h"

#include "formats/console/progress_collapser.h"

namespace tw {
namespace {

/// How far before a range reading starts: enough to see which bars are open when the range begins.
constexpr qint64 kLookBehind = 16 * kKiB;

class RowCollector : public LogListener {
public:
    RowCollector(qint64 begin, qint64 end, const LogQuery& query, const LiteralPrefilter* prefilter)
        : m_begin(begin), m_end(end), m_query(query), m_prefilter(prefilter) {}

    void onText(const FoundRow& row) override {
        if (isInside(row) && m_query.takes(row.text, row.kind))
            keep(row);
    }
    void onBar(const FoundRow& row, const Bar& /*bar*/, bool /*isNested*/) override {
        if (isInside(row) && m_prefilter)
            hasWordInBar = hasWordInBar || m_prefilter->isAnyIn(row.text);
        else if (isInside(row)) // Nearly all drawings get replaced, so the query is applied later to those that remain.
            keep(row);
    }
    void onReplaced(qint64 serial) override {
        const bool isLast = !rows.isEmpty() && rows.constLast().serial == serial;
        if (const qsizetype index = isLast ? rows.size() - 1 : firstRowFrom(rows, serial);
            index < rows.size() && rows.at(index).serial == serial)
            rows.removeAt(index);
    }

    void removeBarsThatDoNotMatch() {
        rows.removeIf([&](const LogRow& row) {
            return row.kind == LogRow::Progress && !m_query.takes(view(row.text), row.kind);
        });
    }

    LogRows rows;
    bool hasWordInBar = false;

private:
    [[nodiscard]] bool isInside(const FoundRow& row) const { return row.serial >= m_begin && row.serial < m_end; }
    void keep(const FoundRow& row) { rows.append({toBytes(row.text), row.line, row.serial, row.kind}); }

    qint64 m_begin;
    qint64 m_end;
    const LogQuery& m_query;
    const LiteralPrefilter* m_prefilter;
};

/// Returns nothing if the prefilter cannot be used, because the bytes that it skips decide whether a bar or a redrawn
/// line remains a row.
std::optional<LogRange> readAndCollapse(const LogText& text, qint64 begin, qint64 end, const LogQuery& query,
                                        const LiteralPrefilter* prefilter, qint64 lookBehind = kLookBehind) {
    const qint64 start = qMax<qint64>(0, begin - lookBehind);
    LogCursor cursor(text, start);
    ProgressCollapser collapser(start, prefilter);
    RowCollector collector(begin, end, query, prefilter);
    const auto feedUntil = [&](qint64 offset) {
        for (std::string_view bytes; !collector.hasWordInBar && !(bytes = cursor.next(offset)).empty();)
            collapser.feed(bytes, collector);
        return cursor.offset() == offset;
    };
    feedUntil(begin);
    // Inside a very long line, read back to where it is split.
    if (start > 0 && collapser.reached() == start && lookBehind == kLookBehind)
        return readAndCollapse(text, begin, end, query, prefilter, 2 * SegmentSplitter::kLongSegment);
    const qint64 firstLine = collapser.line();
    LogRange range;
    for (qint64 stop = begin; stop < end && (stop == begin || range.isSettled);) {
        stop = qMin(end, (stop / LogText::kBlock + 1) * LogText::kBlock);
        range.isSettled = feedUntil(stop);
        range.newlines += collapser.line() - firstLine;
    }

    const auto readOnWhile = [&](auto isUnfinished) {
        for (qint64 stride = 4 * kKiB; range.isSettled && isUnfinished(); stride = qMin(2 * stride, 256 * kKiB))
            range.isSettled = feedUntil(cursor.offset() + stride);
    };
    readOnWhile([&] { return collapser.reached() < end; });
    collector.removeBarsThatDoNotMatch();
    const auto mayBeReplaced = [&](const LogRow& row) {
        return row.kind == LogRow::Progress && collapser.mayReplace(row.serial);
    };
    readOnWhile([&] { return std::ranges::any_of(std::as_const(collector.rows), mayBeReplaced); });
    readOnWhile([&] { return !collector.rows.isEmpty() && collapser.mayErase(collector.rows.constLast().serial); });
    if (!range.isSettled && !collector.hasWordInBar) {
        collapser.peek(collector);
        collector.removeBarsThatDoNotMatch();
    }
    if (collector.hasWordInBar || (!collector.rows.isEmpty() && collapser.hasMissedErasure()))
        return std::nullopt;
    range.rows = std::move(collector.rows);
    for (LogRow& row : range.rows)
        row.line -= firstLine;
    range.failure = cursor.failure();
    return range;
}

/// Asks a remote host whether any of the prefilter's words occurs in the range. If none does, returns an empty range
/// without fetching the bytes.
std::optional<LogRange> emptyRangeIfNoRemoteMatch(const LogText& text, qint64 begin, qint64 end,
                                                  const LiteralPrefilter& prefilter) {
    constexpr qint64 kReach = SegmentSplitter::kLongSegment; // How far a row that begins in the range can extend.
    if (!text.host->isRemote() || !text.bookmarks.isEmpty() || end + kReach > text.size)
        return std::nullopt;
    const QByteArray regex = toBytes(prefilter.asRawRegex());
    const qint64 start = qMax<qint64>(0, begin - kLookBehind);
    if (regex.isEmpty() || text.host->mayHold(text.path, {start, end + kReach - start}, regex))
        return std::nullopt;
    LogRange range{{}, {}, true, std::nullopt};
    if (const qint64 last = end / LogText::kBlock;
        begin % LogText::kBlock == 0 && end % LogText::kBlock == 0 && last < text.firstLines.size()) {
        for (qint64 block = begin / LogText::kBlock + 1; block <= last; ++block)
            range.newlines += text.firstLines[block] - text.firstLines[begin / LogText::kBlock];
    } else {
        range.newlines = text.host->countLinesByBlock(text.path, {begin, end - begin}, LogText::kBlock).valueOr({});
    }
    return range.newlines.isEmpty() ? std::nullopt : std::optional(range);
}

} // namespace

LogRange collapseRange(const LogText& text, qint64 begin, qint64 end, const LogQuery& query) {
    if (const LiteralPrefilter* prefilter = query.pattern ? query.pattern->prefilter() : nullptr) {
        if (auto range = emptyRangeIfNoRemoteMatch(text, begin, end, *prefilter))
            return std::move(*range);
        if (auto range = readAndCollapse(text, begin, end, query, prefilter))
            return std::move(*range);
    }
    return readAndCollapse(text, begin, end, query, nullptr).value_or(LogRange());
}

QList<LogRange> collapseBlocks(const LogText& text, qint64 first, qint64 end, const LogQuery& query) {
    const LogRange whole = collapseRange(text, first * LogText::kBlock, end * LogText::kBlock, query);
    QList<LogRange> blocks;
    for (qint64 block = first; block < end; ++block) {
        const qsizetype from = firstRowFrom(whole.rows, block * LogText::kBlock);
        const qsizetype to = firstRowFrom(whole.rows, (block + 1) * LogText::kBlock);
        LogRows rows = whole.rows.mid(from, to - from);
        for (LogRow& row : rows)
            row.line -= whole.newlines.value(block - first - 1);
        blocks.append({rows, {}, whole.isSettled, whole.failure});
    }
    return blocks;
}

} // namespace tw
