#pragma once

#include "engine/log_document.h"

namespace tw {

/// Counts the lines of a log that are errors or warnings. That reads the whole file a second time, so it is done only
/// for a small one.
class ProblemCounter final : public QObject {
    Q_OBJECT
public:
    static constexpr qint64 kLargestLog = 16 * kMiB;

    /// Follows `log`, which is on `host`, and ends with it.
    ProblemCounter(HostPtr host, LogDocument* log);

    /// Nothing until all lines have been seen, and for a log that is too large.
    [[nodiscard]] std::optional<qint64> count() const { return m_count; }

signals:
    void changed();

private:
    void follow(const LogDocument* log);
    void setCount(std::optional<qint64> count);

    HostPtr m_host;
    LogDocument* m_problems = nullptr; ///< The same file with a filter.
    std::optional<qint64> m_count;
};

} // namespace tw
