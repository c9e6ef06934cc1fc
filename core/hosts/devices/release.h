#pragma once

#include "hosts/devices/device_users.h"

// Whether a stopped task's devices are free. Both functions block, but for a bounded time even if a driver hangs.
namespace tw {

struct HeldDevices {
    Task task;
    QList<Device> devices;
};

/// Call it just before the stop. `tasks` are the host's others, which tell the task's devices apart in a container.
/// A driver that does not answer within `patience` gives no devices.
[[nodiscard]] HeldDevices findHeldDevices(const HostPtr& host, const Task& task, QList<Task> tasks = {},
                                          std::chrono::milliseconds patience = std::chrono::seconds(5));

struct DeviceRelease {
    struct Entry {
        Device device;
        bool isChecked = false;
        QList<DeviceUser> deviceUsers = {}; ///< One that is a task is the stopped task.
    };

    QList<Entry> entries;
};

/// Call it after the stop. Returns once the task has let go of the devices, or after about `patience`.
[[nodiscard]] DeviceRelease awaitRelease(const HostPtr& host, const HeldDevices& held,
                                         std::chrono::milliseconds patience = std::chrono::seconds(8));

/// Plain sentences, such as "GPUs 0-3 are free." Empty if the task held none.
[[nodiscard]] QString describe(const DeviceRelease& release);

} // namespace tw
