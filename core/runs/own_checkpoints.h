#pragma once

#include "runs/merged_run_data.h"

namespace tw {

/// Tells a run's checkpoints from those that other jobs have left in the same folder.
class OwnCheckpoints {
public:
    [[nodiscard]] Checkpoints among(const Host& host, const Checkpoints& all, const MergedRunData& merged);

private:
    /// By a checkpoint's path and time: the last training loss in its state file.
    std::map<std::pair<QString, qint64>, std::optional<Point>> m_lastLosses;
};

} // namespace tw
