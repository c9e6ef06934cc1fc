#pragma once

#include "model/device.h"
#include "model/run_snapshot.h"

namespace tw {

/// The devices that a run's task holds, and what there is to say about them.
struct RunDevices {
    RunDevices(const RunSummary& run, QList<Device> ofItsHost);

    /// `GPU 2 idle`. Empty if `idle` is.
    [[nodiscard]] QString idleText() const;

    QList<Device> held;
    bool areAssumed = false; ///< The driver does not name the task's processes as the holders of them all.
    QList<Device> idle;      ///< While the run is stalled, those that do no work although another is busy.
};

} // namespace tw
