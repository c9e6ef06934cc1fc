#include "runs/log/log_range.h"

#include "formats/console/progress_collapser.h"

#include <algorithm>
#include <span>

namespace tw {
namespace {

/// How far before a range reading starts: enough to see which bars are open when the range begins.
constexpr qint64 kLookBehind = 16 * kKiB;

/// What is wanted of a range of a log.
struct WantedRows {
    qint64 begin = 0;
    qint64 end = 0;
    const LogQuery& query;
    TextOfRows text = TextOfRows::Kept;
};

class RowCollector : public LogListener {
public:
    RowCollector(const WantedRows& wanted, const LiteralPrefilter* prefilter)
        : m_wanted(wanted), m_prefilter(prefilter) {}

    void onText(const FoundRow& row) override {
        if (isInside(row) && m_wanted.query.takes(row.text, row.kind))
            m_lines.push_back(rowOf(row));
    }
    void onBar(const FoundRow& row, const Bar& /*bar*/, bool /*isNested*/) override {
        if (!isInside(row))
            return;
        if (m_prefilter) {
            hasWordInBar = hasWordInBar || m_prefilter->isAnyIn(row.text);
            return;
        }
        // Nearly all drawings get replaced, so the query is applied later to those that remain.
        if (m_barCount == m_bars.size())
            m_bars.emplace_back();
        Drawing& drawing = m_bars[m_barCount++];
        drawing.text.assign(row.text.begin(), row.text.end());
        drawing.line = row.line;
        drawing.serial = row.serial;
    }
    void onReplaced(qint64 serial) override {
        if (m_barCount > 0 && m_bars[m_barCount - 1].serial == serial) {
            --m_barCount;
        } else if (const auto bar = std::ranges::lower_bound(bars(), serial, {}, &Drawing::serial);
                   bar != bars().end() && bar->serial == serial) {
            std::rotate(bar, bar + 1, bars().end());
            --m_barCount;
        } else if (const auto line = std::ranges::lower_bound(m_lines, serial, {}, &LogRow::serial);
                   line != m_lines.end() && line->serial == serial) {
            m_lines.erase(line);
        }
    }

    void removeBarsThatDoNotMatch() {
        const auto fails = [&](const Drawing& bar) { return !m_wanted.query.takes(bar.view(), LogRow::Progress); };
        const auto end = m_bars.begin() + qsizetype(m_barCount);
        m_barCount = size_t(std::remove_if(m_bars.begin(), end, fails) - m_bars.begin());
    }
    [[nodiscard]] bool hasBarThatMayBeReplaced(const ProgressCollapser& collapser) {
        return std::ranges::any_of(bars(), [&](const Drawing& bar) { return collapser.mayReplace(bar.serial); });
    }
    /// Of the last row, or -1 if there is none.
    [[nodiscard]] qint64 lastSerial() const {
        return qMax(m_lines.empty() ? -1 : m_lines.back().serial, m_barCount == 0 ? -1 : m_bars[m_barCount - 1].serial);
    }
    [[nodiscard]] LogRows takeRows() {
        LogRows rows;
        rows.reserve(std::ssize(m_lines) + qsizetype(m_barCount));
        auto line = m_lines.begin();
        for (const Drawing& bar : bars()) {
            for (; line != m_lines.end() && line->serial < bar.serial; ++line)
                rows += std::move(*line);
            rows += rowOf({bar.view(), bar.line, bar.serial, LogRow::Progress});
        }
        std::move(line, m_lines.end(), std::back_inserter(rows));
        return rows;
    }

    bool hasWordInBar = false;

private:
    struct Drawing {
        std::vector<char> text;
        qint64 line = 0;
        qint64 serial = 0;

        [[nodiscard]] std::string_view view() const { return {text.data(), text.size()}; }
    };

    [[nodiscard]] bool isInside(const FoundRow& row) const {
        return row.serial >= m_wanted.begin && row.serial < m_wanted.end;
    }
    [[nodiscard]] LogRow rowOf(const FoundRow& row) const {
        return {m_wanted.text == TextOfRows::Kept ? toBytes(row.text) : QByteArray(), row.line, row.serial, row.kind};
    }
    [[nodiscard]] std::span<Drawing> bars() { return {m_bars.data(), m_barCount}; }

    WantedRows m_wanted;
    const LiteralPrefilter* m_prefilter;
    std::vector<LogRow> m_lines;
    std::vector<Drawing> m_bars; ///< Those after the first m_barCount are gone, and are kept for their memory.
    size_t m_barCount = 0;
};

/// Returns nothing if the prefilter cannot be used, because the bytes that it skips decide whether a bar or a redrawn
/// line remains a row.
std::optional<LogRange> readAndCollapse(const LogText& text, const WantedRows& wanted,
                                        const LiteralPrefilter* prefilter, qint64 lookBehind = kLookBehind) {
    const qint64 begin = wanted.begin;
    const qint64 end = wanted.end;
    const qint64 start = qMax<qint64>(0, begin - lookBehind);
    LogCursor cursor(text, start);
    ProgressCollapser collapser(start, prefilter);
    RowCollector collector(wanted, prefilter);
    const auto feedUntil = [&](qint64 offset) {
        for (std::string_view bytes; !collector.hasWordInBar && !(bytes = cursor.next(offset)).empty();)
            collapser.feed(bytes, collector);
        return cursor.offset() == offset;
    };
    feedUntil(begin);
    // Inside a very long line, read back to where it is split.
    if (start > 0 && collapser.reached() == start && lookBehind == kLookBehind)
        return readAndCollapse(text, wanted, prefilter, 2 * SegmentSplitter::kLongSegment);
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
    readOnWhile([&] { return collector.hasBarThatMayBeReplaced(collapser); });
    readOnWhile([&] { return collector.lastSerial() >= 0 && collapser.mayErase(collector.lastSerial()); });
    if (!range.isSettled && !collector.hasWordInBar) {
        collapser.peek(collector);
        collector.removeBarsThatDoNotMatch();
    }
    if (collector.hasWordInBar || (collector.lastSerial() >= 0 && collapser.hasMissedErasure()))
        return std::nullopt;
    range.rows = collector.takeRows();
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

LogRange collapseWanted(const LogText& text, const WantedRows& wanted) {
    if (const LiteralPrefilter* prefilter = wanted.query.pattern ? wanted.query.pattern->prefilter() : nullptr) {
        if (auto range = emptyRangeIfNoRemoteMatch(text, wanted.begin, wanted.end, *prefilter))
            return std::move(*range);
        if (auto range = readAndCollapse(text, wanted, prefilter))
            return std::move(*range);
    }
    return readAndCollapse(text, wanted, nullptr).value_or(LogRange());
}

} // namespace

LogRange collapseRange(const LogText& text, qint64 begin, qint64 end, const LogQuery& query) {
    return collapseWanted(text, {begin, end, query});
}

QList<LogRange> collapseBlocks(const LogText& text, qint64 first, qint64 end, const LogQuery& query,
                               TextOfRows rowText) {
    const LogRange whole = collapseWanted(text, {first * LogText::kBlock, end * LogText::kBlock, query, rowText});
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
