#include "runs/launches/run_grouping.h"

#include "base/paths.h"
#include "runs/launches/clock_errors.h"
#include "runs/launches/growing_run.h"
#include "trainers/checkpoint_layouts.h"

#include <QDir>

#include <cmath>
#include <set>

namespace tw {
namespace {

constexpr int kBestFit = 4;

/// The step of the checkpoint that its settings name, if that lies in its own output folder.
std::optional<qint64> namedCheckpoint(const Launch& launch) {
    const auto pathOf = [&](const QString& name) { return cleanWrittenPath(launch.settings.value(name).toString()); };
    const QString named = pathOf(u"resume_from_checkpoint"_s);
    return baseName(parentOf(named)) == baseName(pathOf(u"output_dir"_s)) ? checkpointStepOf(baseName(named))
                                                                          : std::nullopt;
}

bool asksToResumeInPlace(const Launch& launch) {
    const QVariant loaded = launch.settings.value(u"load"_s);
    return namedCheckpoint(launch) ||
           launch.settings.value(u"resume_from_checkpoint"_s).toString().toLower() == "true"_L1 ||
           (!loaded.isNull() && loaded == launch.settings.value(u"save"_s));
}

/// A script that calls `train(resume_from_checkpoint=True)` leaves no trace of that in the Trainer's settings. The
/// Trainer then looks in its own output folder.
bool mayResumeInPlace(const Launch& launch) {
    return asksToResumeInPlace(launch) || (launch.settings.contains(u"logging_steps"_s) &&
                                           launch.settings.value(u"resume_from_checkpoint"_s).toString().isEmpty());
}

/// The steps between two losses, by the Trainer's settings. 0 if they do not tell.
double statedInterval(const Launch& launch) {
    const double steps = launch.settings.value(u"logging_steps"_s).toDouble();
    if (launch.settings.value(u"logging_strategy"_s, u"steps"_s) != u"steps"_s)
        return 0;
    return steps >= 1 ? steps : std::ceil(steps * qMax(0.0, launch.settings.value(u"max_steps"_s).toDouble()));
}

bool hasMoreToDo(const Launch& launch, const Launches& run) {
    const QVariantMap before = recordedSettings(run);
    const auto isRaised = [&](const QString& name) {
        return before.contains(name) && launch.settings.value(name).toDouble() > before.value(name).toDouble();
    };
    return isRaised(u"max_steps"_s) || isRaised(u"num_train_epochs"_s) ||
           launch.progress.maxSteps > run.back().lastStep();
}

/// The launch's line of the tag that leads the run, or of its own loss if it calls that otherwise.
Series trainingLine(const Launch& launch, const QString& runTag) {
    if (Series line = launch.line(runTag); !line.isEmpty())
        return line;
    const QString own = launch.mainTag();
    return runTag.isEmpty() || isTrainingLoss(own) ? launch.line(own) : Series();
}

bool endsWithEpochZero(const Launches& run) {
    return !run.empty() && run.back().firstStep() == 0 && run.back().lastStep() <= 1;
}

/// `runTag` is mainTagOf() the earlier launches.
bool startsAfreshAfter(const Launch& launch, const Launches& earlier, const QString& runTag) {
    const Series own = trainingLine(launch, runTag);
    if (launch.startStep || own.isEmpty())
        return launch.startStep == 0;
    const qint64 first = own.first().step;
    if (const auto named = namedCheckpoint(launch); named && named < first) // Some scripts ignore that setting.
        return false;
    // Steps that are counted in epochs from 0 go on at 1.
    if (launch.timeline.firstIteration > 0 || (first == 1 && endsWithEpochZero(earlier)))
        return false;
    if (launch.settings.value(u"logging_first_step"_s).toBool() && isTrainingLoss(launch.mainTag()) && first > 1)
        return false;
    if (const Series epochs = launch.line(u"train/epoch"_s);
        launch.settings.value(u"logging_strategy"_s) == u"epoch"_s && !epochs.isEmpty())
        return epochs.first().value <= 1;
    // The first point of a fresh start comes one logging interval after step 0.
    double interval = usualStepGap(own);
    if (interval == 0)
        interval = statedInterval(launch);
    if (interval == 0 && !earlier.empty())
        interval = earlier.front().line(runTag).size() > 1 ? usualStepGap(earlier.front().line(runTag))
                                                           : double(earlier.front().firstStep().value_or(0));
    // A script of its own may log first at step 11, or after a warm-up. It does so again when it is run again.
    const bool beginsAsBefore = launch.settings.isEmpty() && !earlier.empty() && earlier.front().firstStep() == first &&
                                double(first) <= 10 * interval;
    return beginsAsBefore || double(first) <= qMax(1.0, interval);
}

/// How well the launch fits as a resume of the run, from 0 to kBestFit. Having come far enough counts for more than
/// having the same settings.
int fitOfResume(const Launch& launch, const GrowingRun& run) {
    const Series own = trainingLine(launch, run.mainTag);
    if (own.isEmpty() || !run.firstStep || own.first().step < run.firstStep ||
        startsAfreshAfter(launch, run.launches, run.mainTag))
        return 0;
    const double gap = qMax(usualStepGap(own), statedInterval(launch));
    const bool reachesIt = double(run.highestStep) + 2 * gap >= double(own.first().step);
    if (!differInDefiningSetting(allSettingsOf(launch), run.settings))
        return reachesIt ? kBestFit : 2;
    return reachesIt && mayResumeInPlace(launch) ? 3 : asksToResumeInPlace(launch) ? 1 : 0;
}

/// Sorts launches into runs, in the order in which they began.
class RunSorter {
public:
    void add(Launch launch) {
        if (const auto run = runOf(launch); run == m_runs.end())
            m_runs.emplace_back();
        else
            std::rotate(run, run + 1, m_runs.end());
        GrowingRun& newest = m_runs.back();
        newest.add(std::move(launch));
        m_runTags.insert(newest.mainTag);
        m_hasEpochZero = m_hasEpochZero || endsWithEpochZero(newest.launches);
    }

    [[nodiscard]] std::vector<Launches> takeRuns() {
        std::vector<Launches> runs(m_runs.size());
        std::ranges::transform(m_runs, runs.begin(), [](GrowingRun& run) { return std::move(run.launches); });
        return runs;
    }

private:
    using Runs = std::vector<GrowingRun>;

    /// True if no run could make the launch look like a resume. A job that is rerun a thousand times then need not be
    /// compared with each earlier try.
    [[nodiscard]] bool isFreshAfterAnyRun(const Launch& launch) const {
        const auto leadsByOtherLine = [&, own = launch.mainTag()](const QString& tag) {
            return tag != own && !launch.line(tag).isEmpty();
        };
        return startsAfresh(launch) && !(m_hasEpochZero && launch.firstStep() == 1) &&
               std::ranges::none_of(m_runTags, leadsByOtherLine);
    }

    /// The newest of the runs that fit best as the one that the launch goes on from, or the end.
    Runs::iterator runResumedBy(const Launch& launch) {
        auto best = m_runs.end();
        if (m_runs.size() > 1 && isFreshAfterAnyRun(launch))
            return best;
        int bestFit = 0;
        for (auto run = m_runs.end(); run != m_runs.begin() && bestFit < kBestFit;) {
            if (const int fit = fitOfResume(launch, *--run); fit > bestFit) {
                best = run;
                bestFit = fit;
            }
        }
        return best;
    }

    /// The end if the launch begins a new run.
    Runs::iterator runOf(const Launch& launch) {
        if (m_runs.empty())
            return m_runs.end();
        GrowingRun& last = m_runs.back();
        if (!last.hasTrained()) {
            // Launches that died before their first step are no run of their own. Another may be resumed all the same.
            const auto run = runResumedBy(launch);
            if (run == m_runs.end())
                return m_runs.end() - 1;
            for (Launch& dead : last.launches)
                run->add(std::move(dead));
            m_runs.pop_back();
            return run;
        }
        if (!trainingLine(launch, last.mainTag).isEmpty())
            return runResumedBy(launch);
        const bool isNew = launch.startStep == 0 || repeatsCompletedRun(launch, last.launches) ||
                           (differInDefiningSetting(allSettingsOf(launch), last.settings) &&
                            !asksToResumeInPlace(launch) && !launch.startStep);
        return isNew ? m_runs.end() : m_runs.end() - 1;
    }

    Runs m_runs;
    std::set<QString> m_runTags; ///< Each main tag that a run has had.
    bool m_hasEpochZero = false; ///< Some run has ended with it.
};

} // namespace

QVariantMap allSettingsOf(const Launch& launch) {
    if (launch.hyperparameters.isEmpty())
        return launch.settings;
    QVariantMap all = launch.hyperparameters;
    all.insert(launch.settings);
    return all;
}

QString mainTagOf(const Launches& run) {
    QString first;
    for (const Launch& launch : run) {
        QString tag = launch.mainTag();
        if (isTrainingLoss(tag))
            return tag;
        first = first.isEmpty() ? tag : first;
    }
    return first;
}

std::optional<qint64> firstStepOf(const Launches& run) {
    const auto trained = std::ranges::find_if(run, [](const Launch& launch) { return launch.firstStep().has_value(); });
    return trained == run.end() ? std::nullopt : trained->firstStep();
}

QVariantMap recordedSettings(const Launches& run) {
    const auto latest = std::find_if(run.rbegin(), run.rend(), [](const Launch& launch) {
        return !launch.settings.isEmpty() || !launch.hyperparameters.isEmpty();
    });
    return latest == run.rend() ? QVariantMap() : allSettingsOf(*latest);
}

bool startsAfresh(const Launch& launch, const Launches& earlier) {
    return startsAfreshAfter(launch, earlier, mainTagOf(earlier));
}

bool hasCompleted(const Launches& run) {
    const Launch& last = run.back();
    return last.progress.isCompletion || last.trainingEndPoint() ||
           (last.progress.maxSteps && last.progress.step >= last.progress.maxSteps);
}

bool repeatsCompletedRun(const Launch& launch, const Launches& run) {
    const bool trains = launch.log ? launch.log->diedTraining : !launch.settings.isEmpty();
    if (!trains || !hasCompleted(run) || launch.trainingEndPoint() || asksToResumeInPlace(launch) ||
        launch.startStep > 0)
        return false;
    return !hasMoreToDo(launch, run) || (launch.lastStep() > 0 && launch.lastStep() < run.back().lastStep());
}

std::vector<Launches> groupIntoRuns(Launches launches) {
    undoClockErrors(launches);
    RunSorter sorter;
    for (Launch& launch : launches)
        sorter.add(std::move(launch));
    return sorter.takeRuns();
}

} // namespace tw
