#pragma once

#include "model/device.h"

#include <memory>

namespace tw {

constexpr qsizetype kDeviceHistoryLength = 60;

struct HostMemory {
    qint64 totalBytes = 0;
    qint64 availableBytes = 0;     ///< With the caches that the system would give up.
    bool isLimitedByGroup = false; ///< A control group leaves less than the machine has free.
};

struct ProcessSample {
    Process process;
    QString owner;
    std::optional<int> rank;
    std::optional<int> worldSize;                           ///< Of a rank: the number of ranks on all nodes.
    ProcessUsage::Activity activity = ProcessUsage::Normal; ///< Disk sleep counts from its second sample in a row.
    std::optional<double> cpuPercent;                       ///< Of one core, since the sample before.
    qint64 residentBytes = 0;
    bool holdsDevice = false;
    std::optional<qint64> deviceBytes;
};

/// How one of a task's devices differs from the rest of them.
struct DeviceOutlier {
    enum Figure : quint8 { Load, Power };

    qsizetype place = 0; ///< Its index among the devices that were compared.
    Figure figure = Load;
    double own = 0;
    double usual = 0;
};

struct DeviceSample {
    /// Shares from 0 to 1, oldest first.
    using History = QList<std::optional<double>>;

    Device device;
    QList<int> ranks; ///< The ranks of the sampled task that hold the device.
    std::optional<DeviceOutlier> outlier;
    History load;
    History memory;
    History power;
};

/// A machine at one moment, as seen from one run. It never changes once published, so any thread may read it.
struct MachineSample {
    std::optional<ProcessId> task;
    QList<ProcessSample> processes; ///< Parents before their children.
    std::optional<HostMemory> memory;
    QString folder;
    std::optional<qint64> freeDiskBytes;
    bool hasDeviceReport = false; ///< False while the drivers are still starting.
    QList<DeviceSample> devices;
    std::optional<qint64> staleSinceMs; ///< When the devices were read, if the drivers have stopped answering.
    QList<DriverTrouble> troubles;

    /// The ranks and the processes that hold a device. If neither are known, all but the forked workers.
    [[nodiscard]] QList<ProcessSample> trainingProcesses() const;
    /// One line of `py-spy dump` for each of those.
    [[nodiscard]] QString stackDumpCommand() const;
};
using MachineSamplePtr = std::shared_ptr<const MachineSample>;

/// The one device whose load or power is far from that of the others, which agree. Needs at least three devices.
[[nodiscard]] std::optional<DeviceOutlier> findOutlier(const QList<Device>& devices);

} // namespace tw
