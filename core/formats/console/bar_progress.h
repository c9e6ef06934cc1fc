#pragma once

#include "formats/console/bar.h"

namespace tw {

/// Follows one training bar. After a resume the Trainer opens its bar at 0 and jumps to the checkpoint's step, and
/// tqdm takes that jump for speed.
class BarProgress {
public:
    void take(const Bar& bar);

    /// 0 if the bar was seen counting from its start, and the checkpoint's step if it clearly jumped there.
    [[nodiscard]] std::optional<qint64> startStep() const { return m_startStep; }
    [[nodiscard]] std::optional<double> secondsPerStep() const { return m_secondsPerStep; }

private:
    std::optional<double> m_done;
    std::optional<std::pair<double, qint64>> m_jump; ///< Where it led, and the seconds elapsed by then.
    std::optional<qint64> m_startStep;
    std::optional<double> m_secondsPerStep;
};

} // namespace tw
