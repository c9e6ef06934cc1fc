#pragma once

#include "runs/log/log_range.h"

#include <atomic>
#include <mutex>

namespace tw {

/// Scans a log to learn its secrets, so that a secret is also masked where it appears without its name. The object
/// holds only a position in the log, and is cheap to copy.
class LogSecrets {
public:
    /// Scanning begins with the first line that starts at `offset` or later.
    explicit LogSecrets(qint64 offset = 0) : m_next(offset), m_readUntil(offset) {}

    /// Scans about `budget` more bytes, and returns true if more remain. A remote log is first searched on its own
    /// host.
    bool learn(const LogText& text, qint64 budget);

private:
    /// Both return false if the log cannot be read.
    bool searchOnHost(const LogText& text, qint64 end);
    bool read(const LogText& text, qint64 end);

    qint64 m_next; ///< Less than m_readUntil while the last line is unfinished, because that line is read again.
    qint64 m_readUntil;
};

/// Reads a log for printing. A printed row cannot be masked afterwards, so the log's secrets are learned before any row
/// is returned. The middle of a very long log is scanned only when a row contains a word that looks like a key.
class MaskedLog {
public:
    static constexpr qint64 kAlwaysRead = 16 * kMiB; ///< At each end.

    void open(const LogText& text);
    /// The same log, with more at its end.
    void grow(const LogText& text);

    [[nodiscard]] const LogText& text() const { return m_text; }
    /// As collapseRange(). Several threads may call it at once.
    [[nodiscard]] LogRange fold(qint64 begin, qint64 end, const LogQuery& query) const;

private:
    LogText m_text;
    LogSecrets m_end;
    mutable std::mutex m_middleMutex;
    mutable std::atomic<qint64> m_unreadMiddle = 0; ///< The length of the unscanned part, which starts at kAlwaysRead.
};

} // namespace tw
