#pragma once

#include "hosts/devices/device.h"

// Whether a stopped task's devices are free. Both functions block, but for a bounded time even if a driver hangs.
namespace tw {

/// Call it just before the stop. In a container, the host's other `tasks` help to tell which devices are this task's.
/// A driver that does not answer within `timeout` gives no devices.
[[nodiscard]] QList<Device> findHeldDevices(const HostPtr& host, const Task& task, QList<Task> tasks = {},
                                            std::chrono::milliseconds timeout = std::chrono::seconds(5));

struct DeviceRelease {
    QList<Device> checked; ///< With their users. The only task that can be among those is the stopped one.
    QList<Device> unchecked;
};

/// Call it after the stop. Returns once the task has let go of the devices, or after about `timeout`.
[[nodiscard]] DeviceRelease awaitRelease(const HostPtr& host, const Task& task, const QList<Device>& held,
                                         std::chrono::milliseconds timeout = std::chrono::seconds(8));

/// Plain sentences, such as "GPUs 0-3 are free." Empty if the task held none.
[[nodiscard]] QString describe(const DeviceRelease& release);

} // namespace tw
