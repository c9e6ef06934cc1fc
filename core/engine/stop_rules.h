#pragma once

#include "model/task.h"

#include <chrono>

namespace tw {

constexpr int kDefaultGraceSeconds = 30;

struct StopRules {
    /// The time between the polite signal and the one that cannot be ignored.
    std::chrono::milliseconds grace = std::chrono::seconds(kDefaultGraceSeconds);
    bool awaitsSave = true; ///< A checkpoint that is being written when the grace ends may be finished.

    bool operator==(const StopRules&) const = default;
};

/// When to stop a task without asking again.
struct GuardRules {
    QStringList findingKinds = {}; ///< Once new points prove a finding of one of these kinds.
    bool afterCheckpoint = false;
    StopRules stop = {};

    [[nodiscard]] bool isArmed() const { return afterCheckpoint || !findingKinds.isEmpty(); }
    /// Says why the task's run may show another job's points or checkpoints, and what would help. Until that is
    /// settled, these rules stop nothing. Empty if they can act, or are not armed.
    [[nodiscard]] QString obstacleFor(const Task& task) const;
    bool operator==(const GuardRules&) const = default;
};

struct StopProgress {
    enum Phase : quint8 { Asking, AwaitingSave, Forcing, Cancelling, Done };
    struct Survivor {
        Process process;
        bool wasRefused = false; ///< The system would not deliver the signal. Otherwise it is stuck in the kernel.
    };

    Phase phase = Asking;
    int secondsLeft = 0; ///< Of the grace.
    QList<Survivor> alive;
    std::optional<Problem> refusal = {}; ///< Why a scheduler's job was not cancelled.
    bool isJobLeft = false;              ///< It was cancelled, but the scheduler still lists it.

    [[nodiscard]] bool hasSucceeded() const { return phase == Done && alive.isEmpty() && !refusal && !isJobLeft; }
    /// Plain sentences on all that went wrong.
    [[nodiscard]] QStringList shortcomings() const;
};

} // namespace tw
