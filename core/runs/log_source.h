#pragma once

#include "health/log_evidence.h"
#include "runs/source.h"

namespace tw {

struct LogLimits {
    static constexpr qint64 kAll = std::numeric_limits<qint64>::max() / 2;

    qint64 bytes = kAll;     ///< A longer file is read from this far before its end.
    qint64 rows = kAll;      ///< Older rows may be dropped.
    bool countsLines = true; ///< Whether skipped bytes are read after all, to get the line numbers right.

    bool operator==(const LogLimits&) const = default;
};

/// Follows a console log.
class LogSource : public Source {
public:
    LogSource(QString path, const LogLimits& limits) : Source(std::move(path)), m_limits(limits) {}

    [[nodiscard]] FoldedLog log() const { return m_folder.current(); }
    [[nodiscard]] QList<Attempt> attempts() const;
    /// Rises each time the file is read from its start again.
    [[nodiscard]] int generation() const { return m_generation; }
    [[nodiscard]] bool hasSkippedStart() const { return m_hasSkippedStart; }

    /// For a reader that must see every row: from now on, rows go only through dropRowsBeyond().
    void keepAllRows() { m_limits = {}; }
    void dropRowsBeyond(qint64 rows) { m_folder.trim(rows); }

protected:
    void reset() override;
    [[nodiscard]] qint64 position() const override { return m_offset; }
    void beforeReading(const Host& host) override;
    void consume(std::string_view bytes) override;

private:
    LogLimits m_limits;
    LogFolder m_folder;
    LogEvidence m_evidence;
    qint64 m_offset = 0;
    int m_generation = 0;
    bool m_hasSkippedStart = false;
};

/// The limit that MAX_LOG_LINES puts on the lines shown, if it is set to a positive number.
[[nodiscard]] std::optional<qint64> maxLogLines();

} // namespace tw
