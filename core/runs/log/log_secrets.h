#pragma once

#include "runs/log/log_text.h"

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

} // namespace tw
