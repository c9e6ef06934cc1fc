#pragma once

#include "runs/task.h"

#include <QDeadlineTimer>

namespace tw {

constexpr int kDefaultGraceSeconds = 30;

/// Only its owner and root may stop a task.
[[nodiscard]] bool mayStop(const Host& host, const Task& task);

struct StopProgress {
    enum Phase : quint8 { Asking, Forcing, Done };
    struct Survivor {
        Process process;
        bool wasRefused = false; ///< The system would not deliver the signal. Otherwise it is stuck in the kernel.
    };

    Phase phase = Asking;
    int secondsLeft = 0; ///< Of the grace.
    QList<Survivor> alive;

    /// One plain-text line on a process that outlived the stop.
    [[nodiscard]] static QString describe(const Survivor& survivor);
};

/// Ends exactly the processes of one task, and the children that they start meanwhile. Each is signalled by pid and
/// start time: never by name, group or session, which a job shares with whatever launched it.
class Stopper {
public:
    Stopper(HostPtr host, const Task& task, std::chrono::milliseconds grace);

    /// Sends whatever signals are due, and returns at once. Call it again until the phase is Done.
    [[nodiscard]] StopProgress advance(bool forceNow = false);

private:
    struct Target {
        Process process;
        std::optional<Signal> sent;
        bool wasRefused = false;
    };

    void refreshTargets();

    HostPtr m_host;
    QList<Target> m_targets; ///< Parents first, so that a launcher cannot restart a rank.
    QDeadlineTimer m_graceEnd;
    std::optional<QDeadlineTimer> m_forceEnd;
};

} // namespace tw
