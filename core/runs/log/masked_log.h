#pragma once

#include "runs/log/log_range.h"
#include "runs/log/log_secrets.h"

#include <atomic>
#include <mutex>

namespace tw {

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
