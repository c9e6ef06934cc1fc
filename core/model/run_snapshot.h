#pragma once

#include "base/file_system.h"
#include "model/arguments.h"
#include "model/finding.h"
#include "model/launch.h"
#include "model/logged_table.h"
#include "model/outage.h"
#include "model/plot.h"
#include "model/run_status.h"
#include "model/task.h"
#include "model/timeline.h"
#include "model/verdict.h"

namespace tw {

/// The name of the profile for runs that no other profile knows.
constexpr auto kGenericTrainer = QLatin1StringView("generic");

/// What lists, the tray and notices need of a run at one moment. It never changes once published, so any thread may
/// read it. The summary of a run that is watched is a RunDetail: see detailOf().
struct RunSummary {
    virtual ~RunSummary() = default;

    QString hostName;             ///< Empty for this machine. The run's paths are that host's.
    std::optional<Outage> outage; ///< While the host is unreachable, the other fields are as they were last seen.
    std::optional<ClusterJob> job;
    QString runDir;
    int runNumber = 1; ///< Among the runs of its folder, from 1 for the oldest. 0 if the folder has no such run.
    int runCount = 1;
    bool isOlderRun = false; ///< The folder's path without `#N` opens a different run.
    QString name;
    QString alias;             ///< The name that the user gave the run.
    std::optional<int> colour; ///< The run's colour in its first comparison.
    QString note;              ///< The user's, like the tags.
    QStringList tags;
    QString project; ///< The user's choice, or else defaultProjectOf().
    QString sweep;   ///< See sweepKeyOf().
    QString loggingDir;
    QString logFile; ///< The console log only.
    QString trainer;
    QString taskType;
    QString model;
    std::optional<Task> task;
    bool isDemo = false;

    RunStatus status;
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    std::optional<double> secondsPerStep;
    qint64 startedMs = 0; ///< Of its first launch, or when it was queued. 0 if nothing tells.
    std::optional<qint64> updatedMs;
    qint64 lastSignMs = 0; ///< The newest point or log line.
    qint64 endSeenMs = 0;  ///< When its task or job was seen to end, if it was. It may have hung long before.
    std::optional<double> loss;
    std::optional<double> evalLoss;
    std::optional<double> bestEvalLoss;
    QMap<QString, Point> latest;  ///< The newest point of each tag, and of each role.
    std::optional<double> reward; ///< Shown instead of the loss, where there is one.
    QList<double> lossSketch;     ///< A few dozen values that show the shape of the loss.
    Phase phase;
    qint64 phaseSinceMs = 0;
    Findings findings;                        ///< The cause of a failure first, then the gravest.
    Checkpoints checkpoints;                  ///< A summary is sure to have them only while the run is live.
    std::optional<qint64> lossStep;           ///< The step of the newest loss.
    std::optional<Checkpoint> goodCheckpoint; ///< See lastGoodCheckpoint().
    VerdictFacts facts;
    Problems problems;
    double loadedShare = 1;
    /// While the run is read again more deeply, its last whole reading. The verdict stays that one's meanwhile.
    std::shared_ptr<const RunSummary> lastLoaded;

    /// The user's name for it, if it has one.
    [[nodiscard]] const QString& shownName() const { return alias.isEmpty() ? name : alias; }
    /// The path that opens the run on its host: its folder, or `FOLDER#N` for an older run there.
    [[nodiscard]] QString address() const {
        return isOlderRun ? QString(runDir + u'#' + QString::number(runNumber)) : runDir;
    }
    [[nodiscard]] State state() const { return status.state; }
    [[nodiscard]] qint64 endedMs() const { return qMax(lastSignMs, endSeenMs); }
    [[nodiscard]] bool isLoaded() const { return loadedShare >= 1; }
    [[nodiscard]] std::optional<double> secondsLeft() const {
        if (state() != State::Running || facts.overdueSinceMs || !step || !maxSteps || !secondsPerStep)
            return std::nullopt;
        return qMax(0.0, double(*maxSteps) - double(*step)) * *secondsPerStep;
    }
    /// From 0 to 1.
    [[nodiscard]] std::optional<double> progress() const {
        return step && maxSteps > 0 ? std::optional(qBound(0.0, double(*step) / double(*maxSteps), 1.0)) : std::nullopt;
    }
};
using SummaryPtr = std::shared_ptr<const RunSummary>;

/// All that is known of a run. Only the runs that are shown are read this deeply.
struct RunDetail : RunSummary {
    RunDetail() = default;
    explicit RunDetail(const RunSummary& summary) : RunSummary(summary) {}

    Launches launches; ///< The last is the current one, whose total and pace are the run's.
    Curves curves;
    QMap<QString, QString> roles;
    QList<Plot> plots;
    Texts texts;
    StartCommand startedWith;
    ResumeSupport resumeSupport = ResumeSupport::Unknown; ///< Whether the script in startedWith can resume.
    QList<Argument> arguments;
    QVariantMap efficiency; ///< By the names that efficiencyOf() gives.
    QStringList estimates;  ///< The keys of efficiency whose values are estimated.
    std::optional<TimeUse> timeUse;
    QList<RankLocation> ranks;
    QString jobsFolder;  ///< runDir as the job's settings spell it.
    QVariantMap results; ///< Figures with no step.
    QList<FileInfo> resultFiles;
    Media media;
    LoggedTable completions;     ///< The end of `completions.jsonl`.
    QStringList completionFiles; ///< Parquet files, which are only listed.
    QString shownLog;    ///< The part of the console log to show. If logFile is empty, the metric rows stand in for it.
    QString resumedFrom; ///< The address of the run whose curves this one continues.
    std::optional<bool> hasValidationSet;
    SavePlan saving;
    std::optional<qint64> freeBytes;

    [[nodiscard]] QVariant argument(const QString& wanted) const {
        const auto found = std::ranges::find(arguments, wanted, &Argument::name);
        return found == arguments.end() ? QVariant() : found->value;
    }
};
using DetailPtr = std::shared_ptr<const RunDetail>;

/// Null if only the run's summary has been read.
[[nodiscard]] inline DetailPtr detailOf(const SummaryPtr& run) {
    return std::dynamic_pointer_cast<const RunDetail>(run);
}

/// Never null: if only the summary has been read, this is a detail with nothing more in it, which is not loaded.
[[nodiscard]] inline DetailPtr detailSoFar(const SummaryPtr& run) {
    if (DetailPtr detail = detailOf(run))
        return detail;
    auto unread = std::make_shared<RunDetail>(*run);
    unread->loadedShare = 0;
    return unread;
}

} // namespace tw
