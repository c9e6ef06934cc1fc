#pragma once

#include "base/literals.h"

#include <QVariantMap>

#include <optional>

namespace tw {

/// A job as its scheduler reports it.
struct ClusterJob {
    enum Form : quint8 {
        Batch,
        Allocation, ///< An interactive allocation. Trainwatch never cancels one.
        Step,       ///< A step inside an interactive allocation.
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
        Forgotten, ///< The scheduler no longer lists the job, and nothing says how it ended.
    };

    Form form = Batch;
    QString id; ///< As it is shown and cancelled: `123`, `123_4`, `123.0`, or Ray's submission id.
    /// As in SLURM_JOB_ID. An array's tasks each have their own, and a heterogeneous job has one for each part.
    QStringList numbers;
    QString name;
    qint64 ownerId = -1;
    Status status = Pending;
    QString statusWord; ///< The status in the scheduler's own words.
    QString reason;     ///< Why the job is waiting, or any other remark of the scheduler.
    qint64 submittedMs = 0;
    std::optional<qint64> startMs; ///< For a pending job, the expected start.
    std::optional<qint64> endMs;   ///< For a running job, when its time limit runs out.
    int restarts = 0;
    QString nodes;   ///< Compressed, as `n[01-04]`. For Ray, the address of its driver.
    int gpus = 0;    ///< Given or asked for, on all nodes. 0 if the scheduler does not say.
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
    /// Schedulers eventually reuse ids, so the submission time must match too. A requeued job keeps its id but gets a
    /// new submission time.
    [[nodiscard]] bool isSameJob(const ClusterJob& earlier) const {
        return id == earlier.id && (submittedMs == earlier.submittedMs || restarts > earlier.restarts);
    }
    /// The file that receives the job's standard error.
    [[nodiscard]] QString errorLog() const { return errorFile.isEmpty() ? logFile : errorFile; }
    /// The name by which the job's owner would recognise it.
    [[nodiscard]] QString label() const { return name.isEmpty() ? command : name; }
    /// `Slurm job 123`
    [[nodiscard]] QString title() const;
    /// Short phrases on where the job runs and until when, or on why it is waiting and until when.
    [[nodiscard]] QStringList facts() const;
    /// A sentence that describes the job's status.
    [[nodiscard]] QString sentence() const;
    bool operator==(const ClusterJob&) const = default;
};

/// As in the JSON output: `time_limit`.
[[nodiscard]] QString statusName(ClusterJob::Status status);
/// This is also the form in which a job is stored.
[[nodiscard]] QVariantMap toJson(const ClusterJob& job);
[[nodiscard]] ClusterJob jobFromJson(const QVariantMap& object);

} // namespace tw
