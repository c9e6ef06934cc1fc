#include "runs/log/log_index.h"

#include "base/bytes.h"

namespace tw {

bool LogIndex::advance(qint64 budget) { return poll(*m_text.host, m_text.host->stat(path()), budget); }

LogText LogIndex::text() const {
    LogText text = m_text;
    if (!isEncoded() && position() > 0)
        text.size = qMax(text.size, info().size);
    return text;
}

void LogIndex::forgetText() { m_text = {m_text.host, path()}; }

void LogIndex::take(std::string_view text) {
    /// A bookmark in a gzip file takes 40 KiB of memory. On average, a seek has to unpack half of this spacing.
    constexpr qint64 kBookmarkSpacing = 4 * kMiB;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, size_t(LogText::kBlock - m_text.size % LogText::kBlock));
        m_text.lastLine += countNewlines(part);
        m_text.size += qint64(part.size());
        if (m_text.size % LogText::kBlock == 0)
            m_text.firstLines += m_text.lastLine;
        text.remove_prefix(part.size());
    }
    if (!isEncoded())
        return;
    if (m_text.bookmarks.isEmpty())
        m_text.bookmarks += std::make_shared<const LogDecoder>(decoder()->restarted());
    if (m_text.size - m_text.bookmarks.constLast()->textGiven() >= kBookmarkSpacing)
        m_text.bookmarks += std::make_shared<const LogDecoder>(decoder()->bookmark());
}

qint64 LogIndex::passOver(const Host& host, qint64 budget) {
    constexpr qint64 kSlice = 16 * kMiB;
    // A remote host counts the lines itself. The first and the last block are still fetched, to detect the encoding and
    // to check that the file has not been replaced.
    const qint64 end =
        qMin(info().size - LogText::kBlock, position() + qMin(budget, kSlice)) / LogText::kBlock * LogText::kBlock;
    if (!host.isRemote() || isEncoded() || position() == 0 || end <= position())
        return 0;
    const qint64 length = end - position();
    const auto counts = host.countLinesByBlock(path(), {position(), length}, LogText::kBlock);
    if (!counts)
        return 0;
    for (const qint64 count : *counts)
        m_text.firstLines += m_text.lastLine + count;
    m_text.lastLine = m_text.firstLines.last();
    m_text.size = end;
    pass(length);
    return length;
}

std::optional<qint64> maxLogLines() {
    const qint64 lines = qEnvironmentVariable("MAX_LOG_LINES").toLongLong();
    return lines > 0 ? std::optional(lines) : std::nullopt;
}

} // namespace tw
