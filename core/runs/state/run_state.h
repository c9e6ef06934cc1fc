#pragma once

#include "analysis/state.h"
#include "base/clock.h"
#include "model/run_snapshot.h"
#include "runs/run_data.h"

namespace tw {

/// What a run's state is judged from.
struct StateInputs {
    const Host& host;
    const RunDetail& run; ///< Its curves, steps and checkpoints must be set.
    const RunData& data;
    const RunListing& files;
    const QSet<qint64>& otherJobs; ///< Pids that are known to write elsewhere.
    qint64 nowMs = 0;

    /// The run's folder, or its log if it has none.
    [[nodiscard]] QString path() const {
        return data.record.location.folder.isEmpty() ? files.logFile : data.record.location.folder;
    }
};

/// Tells whether a run with no task in sight is still going, on another node or under an unknown program. Silence alone
/// is no proof of an end; docs/reference/states.md lists what is.
class Liveness {
public:
    /// Notes whether the run has advanced. Call it after each complete poll.
    void observe(const StateInputs& inputs);
    [[nodiscard]] Life judge(const StateInputs& inputs);

private:
    /// Looks among the host's processes for the run's writer, unless that was done a moment ago.
    void search(const StateInputs& inputs, qint64 writtenMs);

    std::optional<qint64> m_step;
    qint64 m_barMovedMs = 0;
    bool m_wasSeenWithoutTask = false;
    bool m_wasWriterAlive = false;
    qint64 m_advancedMs = 0;
    qint64 m_longestWaitMs = 0;
    std::optional<bool> m_isOnLocalDisk;

    Deadline m_searchDue;
    bool m_isLogOpen = false;
    bool m_areMetricsOpen = false;
    std::optional<qint64> m_possibleWriterMs;
};

/// How the run's current launch has fared. `liveness` is asked only if the files do not tell, since it costs more.
[[nodiscard]] RunStatus runStatusOf(const StateInputs& inputs, Liveness& liveness);

/// When the oldest Python process began that may have written the run: one that works in or above its folder, names
/// that, or imports its trainer. Most machines have some process that has loaded a framework for training, so that
/// alone counts only for a run that shows no life between its saves. The host must show its processes.
[[nodiscard]] std::optional<qint64> startOfPossibleWriter(const StateInputs& inputs, qint64 writtenMs);

/// A scheduler's job that has shown no sign of training may be anything, and may be silent for days.
[[nodiscard]] bool mayBeNoTraining(const RunDetail& run);

/// The longest time between two of the last saves, or 0.
[[nodiscard]] qint64 longestSaveIntervalMs(const Checkpoints& checkpoints);

} // namespace tw
