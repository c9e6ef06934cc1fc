#pragma once

#include "hosts/devices/device.h"
#include "model/task.h"

namespace tw {

/// A task, or a process outside any task, that holds a device.
struct DeviceUser {
    enum Basis : quint8 {
        Listed,  ///< The driver names its pid.
        Assumed, ///< The driver names no process that is known here, and the task's variables allow the device.
        Hidden,  ///< The device is in use, and nothing tells by whom.
    };

    Basis basis = Hidden;
    std::optional<ProcessId> task = {};
    qint64 pid = 0; ///< For a task, the pid of its top process.
    QString owner = {};
    QString command = {}; ///< One line, with secrets masked.
};

/// The users of each device, in the order of `devices`.
[[nodiscard]] QList<QList<DeviceUser>> findDeviceUsers(const Host& host, const QList<Device>& devices,
                                                       const QList<Task>& tasks);

/// The variable that limits a task to some devices of that kind.
[[nodiscard]] QString visibilityVariable(Device::Kind kind);

} // namespace tw
