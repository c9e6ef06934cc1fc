#pragma once

#include "base/process.h"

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

/// A GPU or an NPU at one moment. A figure that its driver does not give is absent.
struct Device {
    enum Kind : quint8 { Nvidia, Ascend };
    struct Holder {
        qint64 pid = 0; ///< In the machine's pid namespace, so it matches no process inside a container.
        std::optional<qint64> bytes;
    };

    Kind kind = Nvidia;
    int number = 0; ///< As the vendor's tool shows it.
    QString key;    ///< The same at each reading: the UUID where there is one.
    QString model;
    bool isLost = false; ///< This device does not answer, though others may.
    /// Windows draws the desktop with it. That takes memory, and the driver does not say how much.
    bool drawsDesktop = false;
    QString health; ///< The driver's health status. Empty if that is "OK".
    std::optional<double> loadPercent;
    std::optional<qint64> usedBytes;
    std::optional<qint64> totalBytes;
    std::optional<double> watts;
    std::optional<double> limitWatts;
    std::optional<double> celsius;
    QList<Holder> holders;
    QList<DeviceUser> users; ///< Empty until withUsers() has found them.

    /// True if more memory is in use than its driver, or a desktop, keeps for itself.
    [[nodiscard]] bool isOccupied() const;
    /// True if it is known to be sound and unused. Its users must have been found.
    [[nodiscard]] bool isFree() const { return usedBytes && users.isEmpty() && !isLost && health.isEmpty(); }
    [[nodiscard]] bool isUsedBy(const std::optional<ProcessId>& task) const;
    /// True if it is only assumed that the task uses it.
    [[nodiscard]] bool isAssumedFor(const ProcessId& task) const;
};

/// Why a vendor's devices cannot be read, though its software is installed.
struct DriverTrouble {
    enum Kind : quint8 { NotLoaded, Mismatch, Denied, NvmlFailed, NvidiaSmiFailed, NpuSmiFailed, NoAnswer };

    Kind kind = NoAnswer;
    QString detail = {}; ///< NVML's code, or the first line from the vendor's tool.

    bool operator==(const DriverTrouble&) const = default;
};

/// Those of one task's devices that do no work while another is busy. In a hung job, the ranks that wait keep their
/// devices busy, so an idle one belongs to the rank that they wait for.
[[nodiscard]] QList<Device> idleAmongBusy(QList<Device> devices);

/// The variable that limits a task to some devices of that kind.
[[nodiscard]] QString visibilityVariable(Device::Kind kind);

[[nodiscard]] QString describe(const DriverTrouble& trouble);
/// `GPU 2`, or `GPUs 0-3, 6`. The devices are of one kind.
[[nodiscard]] QString nameDevices(const QList<Device>& devices);

} // namespace tw
