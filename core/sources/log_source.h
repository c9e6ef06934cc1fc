#pragma once

#include "health/log_evidence.h"
#include "sources/text_source.h"
#include "trainers/console_report.h"

namespace tw {

struct LogLimits {
    qint64 bytes = 0;        ///< A longer file is read from this far before its end.
    bool countsLines = true; ///< Whether skipped bytes are read after all, once a failure needs its line number.

    bool readsMetrics = false;

    bool operator==(const LogLimits&) const = default;
};

/// Follows the end of a console log for what it says of the run. Its rows are LogIndex's business.
class LogSource : public TextSource, private LogListener {
public:
    LogSource(QString path, const LogLimits& limits) : TextSource(std::move(path)), m_limits(limits) {}

    [[nodiscard]] QList<Attempt> attempts() const;
    /// Empty unless the limits ask for metrics.
    [[nodiscard]] ConsoleReport& report() { return m_report; }
    /// With the bar that is still being drawn.
    [[nodiscard]] MetricRow progress() const;
    [[nodiscard]] bool hasSkippedStart() const { return m_skippedBytes > 0; }

private:
    void forgetText() override;
    void beforeReading(const Host& host) override;
    void take(std::string_view text) override { m_folder.feed(text, *this); }
    void onText(const FoundRow& row) override;
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override;
    /// Settings and totals are printed at the start.
    void readStart(const Host& host);
    void reachedEnd(const Host& host) override;

    LogLimits m_limits;
    LogFolder m_folder;
    LogEvidence m_evidence;
    ConsoleReport m_report;
    qint64 m_skippedBytes = 0;
    std::optional<qint64> m_skippedLines;
};

} // namespace tw
