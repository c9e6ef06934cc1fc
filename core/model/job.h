#pragma once

#include "base/literals.h"

#include <QVariantMap>

#include <optional>

namespace tw {

/// A job as its scheduler reports it.
struct ClusterJob {
    enum Form : quint8 {
        Batch,
        Allocation, ///< Interactive. It is never given up from here.
        Step,       ///< Of such an allocation.
        RaySubmission,
        RayDriver, ///< A script that joined the cluster by itself. The dashboard can neither read nor stop it.
    };
    enum Status : quint8 {
        Pending,
        Running,
        Completed,
        Failed,
        Cancelled,
        TimeLimit,
        OutOfMemory,
        Preempted,
        NodeFailure,
        Forgotten, ///< It is gone, and nothing says how it ended.
    };

    Form form = Batch;
    QString id; ///< As it is shown and cancelled: `123`, `123_4`, `123.0`, or Ray's submission id.
    /// As in SLURM_JOB_ID. An array's tasks each have their own, and a heterogeneous job has one for each part.
    QStringList numbers;
    QString name;
    qint64 ownerId = -1;
    Status status = Pending;
    QString statusWord; ///< The scheduler's own.
    QString reason;     ///< Why it waits, or what else the scheduler says.
    qint64 submittedMs = 0;
    std::optional<qint64> startMs; ///< While it waits: as expected.
    std::optional<qint64> endMs;   ///< While it runs: its time limit.
    int restarts = 0;
    QString nodes;   ///< Compressed, as `n[01-04]`. For Ray, the address of its driver.
    QString command; ///< The batch script or the entry point, with secrets masked.
    QString workingFolder;
    QString logFile; ///< Empty while that is not known.
    QString errorFile;
    qint64 driverPid = 0;

    [[nodiscard]] bool isRay() const { return form == RaySubmission || form == RayDriver; }
    [[nodiscard]] bool isOver() const { return status > Running; }
    [[nodiscard]] bool hasNeverRun() const {
        return status == Cancelled && !isRay() && nodes.isEmpty() && restarts == 0;
    }
    /// Numbers are used again in time. A requeued job keeps its number, but counts as submitted anew.
    [[nodiscard]] bool isSameJob(const ClusterJob& earlier) const {
        return id == earlier.id && (submittedMs == earlier.submittedMs || restarts > earlier.restarts);
    }
    /// Where its errors go.
    [[nodiscard]] QString errorLog() const { return errorFile.isEmpty() ? logFile : errorFile; }
    /// What its owner knows it by.
    [[nodiscard]] QString label() const { return name.isEmpty() ? command : name; }
    /// `Slurm job 123`
    [[nodiscard]] QString title() const;
    /// Where and until when it runs, or why and until when it waits. Short phrases.
    [[nodiscard]] QStringList facts() const;
    /// One plain sentence on its status.
    [[nodiscard]] QString sentence() const;
    bool operator==(const ClusterJob&) const = default;
};

/// As in the JSON output: `time_limit`.
[[nodiscard]] QString statusName(ClusterJob::Status status);
/// Also the stored form.
[[nodiscard]] QVariantMap toJson(const ClusterJob& job);
[[nodiscard]] ClusterJob jobFromJson(const QVariantMap& object);

} // namespace tw
