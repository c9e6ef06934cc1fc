#include "runs/log_source.h"

namespace tw {

QList<Attempt> LogSource::attempts() const {
    LogEvidence evidence = m_evidence;
    (void)m_folder.current(&evidence);
    return evidence.attempts();
}

void LogSource::reset() {
    m_folder = {};
    m_evidence = {};
    m_offset = 0;
    m_hasSkippedStart = false;
    ++m_generation;
}

void LogSource::beforeReading(const Host& host) {
    if (m_offset > 0 || info().size <= m_limits.bytes)
        return;
    const QByteArray head = host.readRange(path(), 0, 4).valueOr({});
    const bool isWide = head.startsWith("\xFF\xFE") || head.startsWith("\xFE\xFF");
    const qint64 from = info().size - m_limits.bytes;
    const QByteArray probe = host.readRange(path(), from, 64 * kKiB).valueOr({});
    m_offset = from + qint64(view(probe).find_first_of("\r\n") + 1); // Adds nothing when no line end is near.
    m_offset += isWide ? m_offset % 2 : 0;
    m_folder.feed(view(head));
    m_folder.skipTo(1 + (m_limits.countsLines ? host.countLines(path(), m_offset).valueOr(0) : 0));
    m_hasSkippedStart = true;
}

void LogSource::consume(std::string_view bytes) {
    relyOn(m_offset, bytes);
    m_offset += qint64(bytes.size());
    m_folder.feed(bytes, &m_evidence);
    m_folder.trim(m_limits.rows);
}

std::optional<qint64> maxLogLines() {
    const qint64 lines = qEnvironmentVariable("MAX_LOG_LINES").toLongLong();
    return lines > 0 ? std::optional(lines) : std::nullopt;
}

} // namespace tw
