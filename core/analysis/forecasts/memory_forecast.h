#pragma once

#include "model/finding.h"
#include "model/machine_sample.h"

namespace tw {

/// Tells from the memory that is left to a task, reading after reading, whether it will run out.
/// docs/reference/findings.md states the rule for users.
class MemoryForecast {
public:
    [[nodiscard]] bool wantsReading(qint64 nowMs) const;
    void addReading(qint64 nowMs, const HostMemory& memory);
    /// True once the readings cover the shortest stretch of time that a forecast looks at.
    [[nodiscard]] bool canJudge() const;
    /// `secondsLeft` is the time that the run still needs, if that is known.
    [[nodiscard]] std::optional<Finding> finding(std::optional<double> secondsLeft) const;

private:
    struct Reading {
        qint64 timeMs = 0;
        double availableBytes = 0;
    };

    /// In bytes a second. Nothing unless the memory has shrunk steadily throughout that last stretch of time.
    [[nodiscard]] std::optional<double> steadyLoss(qint64 spanMs) const;

    QList<Reading> m_readings; ///< Oldest first.
    HostMemory m_latest;
};

} // namespace tw
