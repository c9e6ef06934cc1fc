#pragma once

#include "runs/log/log_range.h"

#include <atomic>
#include <mutex>

namespace tw {

/// Goes through a log to learn its secrets, so that a bare copy of one is masked also far from the line that names it.
/// It is only a place in the log, and cheap to copy.
class LogSecrets {
public:
    /// It begins with the first line that starts at `offset` or later.
    explicit LogSecrets(qint64 offset = 0) : m_next(offset), m_readUntil(offset) {}

    /// Goes on for about `budget` bytes. True if more can be read. A remote log is searched where it lies.
    bool learn(const LogText& text, qint64 budget);

private:
    /// False if the log cannot be read.
    bool sift(const LogText& text, qint64 end);
    bool read(const LogText& text, qint64 end);

    qint64 m_next; ///< Before m_readUntil while the last line has no end, since that line is read again.
    qint64 m_readUntil;
};

/// A log for printing, where a row cannot be taken back: it learns the log's secrets before it gives any rows.
/// The middle of a very long log is gone through only once a row has a word that looks like a key.
class MaskedLog {
public:
    static constexpr qint64 kAlwaysRead = 16 * kMiB; ///< At each end.

    void open(const LogText& text);
    /// The same log, with more at its end.
    void grow(const LogText& text);

    [[nodiscard]] const LogText& text() const { return m_text; }
    /// As foldRange(). Several threads may call it at once.
    [[nodiscard]] LogRange fold(qint64 begin, qint64 end, const LogQuery& query) const;

private:
    LogText m_text;
    LogSecrets m_end;
    mutable std::mutex m_middleMutex;
    mutable std::atomic<qint64> m_unreadMiddle = 0; ///< Its length. It starts at kAlwaysRead.
};

} // namespace tw
