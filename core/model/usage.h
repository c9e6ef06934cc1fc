#pragma once

#include "model/run_snapshot.h"

#include <array>

namespace tw {

/// What a task used at one moment, in whole numbers. A figure that could not be read is absent.
struct UsageSample {
    enum Figure : quint8 {
        DeviceLoad,      ///< Percent: the mean over the task's devices.
        LeastDeviceLoad, ///< Percent: that of its least busy device, if it has several.
        DeviceMemory,    ///< MiB in use on its fullest device.
        DeviceCapacity,  ///< MiB that this device has.
        DevicePower,     ///< Watts that its devices draw together.
        Processor,       ///< Percent of one core, since the sample before.
        TaskMemory,      ///< MiB of the host's memory.
        MachineMemory,   ///< MiB in use on the whole host.
        FigureCount
    };

    qint64 timeMs = 0; ///< By the host's clock.
    std::optional<qint64> step = {};
    std::array<std::optional<qint64>, FigureCount> figures = {};

    bool operator==(const UsageSample&) const = default;
};

/// The samples of one task over a time in which none was missed, oldest first.
struct Recording {
    qint64 id = 0;
    QString host = {};
    QString task = {}; ///< Equal for the recordings of one task.
    QString folder = {};
    QString logFile = {}; ///< Identifies a run that has no folder.
    int runNumber = 1;
    QList<UsageSample> samples = {};
};
using Recordings = QList<Recording>;

/// For Recording::task.
[[nodiscard]] QString recordedNameOf(const Task& task);
/// True if the two are snapshots of one run, and so have the same recordings.
[[nodiscard]] bool isSameRun(const RunSummary& one, const RunSummary& other);

/// The recordings of a run, ready to be charted beside its own curves.
struct UsageCharts {
    Curves curves;
    QList<Plot> plots;
};

/// Steps that a resume has undone are set aside, and a line has a gap wherever its figure was not recorded.
[[nodiscard]] UsageCharts chartsOf(const Recordings& recordings);

} // namespace tw
