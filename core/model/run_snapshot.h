#pragma once

#include "base/file_system.h"
#include "model/arguments.h"
#include "model/finding.h"
#include "model/launch.h"
#include "model/outage.h"
#include "model/plot.h"
#include "model/rank_place.h"
#include "model/resume_support.h"
#include "model/task.h"
#include "model/time_use.h"
#include "model/verdict.h"

namespace tw {

struct LogSnapshot {
    QString file; ///< The console log, or the metric rows that stand in for it.
    bool isStandIn = false;
};

class Host;
struct RunSnapshot;

/// One run of a comparison.
struct Member {
    QString id;
    std::shared_ptr<const RunSnapshot> run;
    QString name;
    int colour = 0; ///< Its place in the palette.
    bool isHidden = false;
    bool isHighlighted = false;
};

/// A run at one moment. It never changes once published, so any thread may read it.
struct RunSnapshot {
    std::shared_ptr<const Host> host;
    QString hostName;             ///< Empty for this machine. The run's paths are that host's.
    std::optional<Outage> outage; ///< While set, all else is as it was last seen.
    std::optional<ClusterJob> job;
    QString runDir;
    int runNumber = 1; ///< Among the runs of its folder, from 1 for the oldest. 0 if the folder has no such run.
    int runCount = 1;
    bool isOlderRun = false; ///< The folder's name alone stands for another of its runs.
    QString name;
    QString alias;             ///< The user's own name for it.
    std::optional<int> colour; ///< That it had in a comparison.
    QString resumedFrom;       ///< The run whose curves it goes on from.
    QString loggingDir;
    QString logFile; ///< The console log only.
    QString trainer;
    QString taskType;
    QString model;
    std::optional<Task> task;
    bool isDemo = false;

    Verdict verdict;
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    std::optional<double> secondsPerStep;
    std::optional<qint64> updatedMs;
    qint64 lastSignMs = 0; ///< Also counting a log that went on after the last point.
    std::optional<double> loss;
    std::optional<double> evalLoss;
    std::optional<double> reward; ///< Where there is one, it says more than the loss does.
    QList<double> lossSketch;     ///< A few dozen values that show its shape.
    std::optional<bool> hasValidationSet;
    Phase phase;
    qint64 phaseSinceMs = 0;
    Findings findings;       ///< The cause of a failure first, then the gravest.
    Checkpoints checkpoints; ///< A list knows them only for a live run.
    std::optional<qint64> freeBytes;
    std::optional<qint64> lossStep; ///< Of the newest point of the loss.
    Problems problems;
    double loadedShare = 1;

    bool hasDetails = true; ///< Without them, the fields below are empty.
    Launches launches;      ///< The last is the current one, whose total and pace are the run's.
    Curves curves;
    QMap<QString, QString> roles;
    QList<Plot> plots;
    Texts texts;
    StartCommand startedWith;
    ResumeSupport resumeSupport = ResumeSupport::Unknown; ///< Of the script that it names.
    QList<Argument> arguments;
    QVariantMap efficiency; ///< By the names of Megatron's one-logger.
    QStringList estimates;  ///< Those of its figures that are not exact.
    std::optional<TimeUse> timeUse;
    QList<RankPlace> ranks;
    QString jobsFolder;  ///< What the job called runDir.
    QVariantMap results; ///< Figures with no step.
    QList<FileInfo> resultFiles;
    QList<TextEntry> completions;
    LogSnapshot log;
    QList<Member> members; ///< Set only in the overlay of a comparison, whose plots stand for theirs.

    /// What opens it on its host: its folder, or `FOLDER#N` for an older run there.
    [[nodiscard]] QString address() const {
        return isOlderRun ? QString(runDir + u'#' + QString::number(runNumber)) : runDir;
    }
    [[nodiscard]] State state() const { return verdict.state; }
    [[nodiscard]] QVariant argument(const QString& wanted) const {
        const auto found = std::ranges::find(arguments, wanted, &Argument::name);
        return found == arguments.end() ? QVariant() : found->value;
    }
    [[nodiscard]] bool isLoaded() const { return loadedShare >= 1; }
    [[nodiscard]] std::optional<double> secondsLeft() const {
        if (state() != State::Running || !step || !maxSteps || !secondsPerStep)
            return std::nullopt;
        return qMax(0.0, double(*maxSteps) - double(*step)) * *secondsPerStep;
    }
    /// From 0 to 1.
    [[nodiscard]] std::optional<double> progress() const {
        return step && maxSteps > 0 ? std::optional(qBound(0.0, double(*step) / double(*maxSteps), 1.0)) : std::nullopt;
    }
};
using SnapshotPtr = std::shared_ptr<const RunSnapshot>;

} // namespace tw
