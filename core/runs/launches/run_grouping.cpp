#include "runs/launches/run_grouping.h"

#include "base/paths.h"
#include "trainers/checkpoint_layouts.h"

#include <QDir>

#include <cmath>

namespace tw {
namespace {

/// The step of the checkpoint that its settings name, if that lies in its own output folder.
std::optional<qint64> namedCheckpoint(const Launch& launch) {
    const auto pathOf = [&](const QString& name) { return QDir::cleanPath(launch.settings.value(name).toString()); };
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
Series trainingLine(const Launch& launch, const Launches& run) {
    const Series line = launch.line(mainTagOf(run));
    const QString own = launch.mainTag();
    return line.isEmpty() && (mainTagOf(run).isEmpty() || isTrainingLoss(own)) ? launch.line(own) : line;
}

QVariantMap allSettingsOf(const Launch& launch) {
    QVariantMap all = launch.hyperparameters;
    all.insert(launch.settings);
    return all;
}

bool hasOtherSettings(const Launch& launch, const Launches& run) {
    return differInDefiningSetting(allSettingsOf(launch), recordedSettings(run));
}

/// How far the steps of a launch can lie beyond its last point: a writer may hold back two minutes of them.
double unloggedSteps(const Series& line) {
    const double seconds = double(line.last().timeMs - line.first().timeMs) / 1000;
    const double steps = double(line.last().step) - double(line.first().step);
    return 2 * usualStepGap(line) + (seconds > 0 ? 180 * steps / seconds : 0);
}

/// A launch on a node whose clock is behind seems to begin before the one that it resumes. It is known by starting
/// from a step that only that later-looking launch reaches, and is moved behind it.
void undoClockErrors(Launches& launches) {
    constexpr qint64 kLargestErrorMs = 26LL * 3600 * 1000; // The widest difference between time zones.
    for (auto launch = launches.end(); launch != launches.begin();) {
        --launch;
        const QString tag = launch->mainTag();
        const Series own = launch->line(tag);
        if (launch->startMs == 0 || own.isEmpty() || launch + 1 == launches.end() || startsAfresh(*launch))
            continue;
        const auto leadsToIt = [&](const Launch& other) {
            const Series line = other.line(tag);
            return !line.isEmpty() && line.first().step < own.first().step && !hasOtherSettings(*launch, {other}) &&
                   double(line.last().step) + usualStepGap(own) + unloggedSteps(line) >= double(own.first().step);
        };

        if (std::any_of(std::make_reverse_iterator(launch), launches.rend(), leadsToIt))
            continue;
        const auto resumed = std::find_if(launch + 1, launches.end(), leadsToIt);
        if (resumed != launches.end() && resumed->endMs - launch->startMs < kLargestErrorMs)
            std::rotate(launch, launch + 1, resumed + 1);
    }
}

/// The run that a launch with steps of its own goes on from, or the end.
auto runResumedBy(const Launch& launch, std::vector<Launches>& runs) {
    // How well a run fits, or 0. Having come far enough counts for more than having the same settings.
    const auto fitOf = [&](const Launches& run) {
        const Series own = trainingLine(launch, run);
        const std::optional<qint64> first = firstStepOf(run);
        if (own.isEmpty() || !first || startsAfresh(launch, run) || own.first().step < first)
            return 0;
        const double gap = qMax(usualStepGap(own), statedInterval(launch));
        const bool reachesIt = std::ranges::any_of(run, [&](const Launch& earlier) {
            return double(earlier.lastStep().value_or(0)) + 2 * gap >= double(own.first().step);
        });
        if (!hasOtherSettings(launch, run))
            return reachesIt ? 4 : 2;
        return reachesIt && mayResumeInPlace(launch) ? 3 : asksToResumeInPlace(launch) ? 1 : 0;
    };
    auto best = runs.end();
    int bestFit = 1;
    for (auto run = runs.begin(); run != runs.end(); ++run) {
        if (const int fit = fitOf(*run); fit >= bestFit) {
            best = run;
            bestFit = fit;
        }
    }
    return best;
}

} // namespace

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
    const Series own = trainingLine(launch, earlier);
    if (launch.startStep || own.isEmpty())
        return launch.startStep == 0;
    const qint64 first = own.first().step;
    if (const auto named = namedCheckpoint(launch); named && named < first) // Some scripts ignore that setting.
        return false;
    // Steps that are counted in epochs from 0 go on at 1.
    if (launch.timeline.firstIteration > 0 ||
        (first == 1 && !earlier.empty() && earlier.back().firstStep() == 0 && earlier.back().lastStep() <= 1))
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
        interval = earlier.front().line(mainTagOf(earlier)).size() > 1
                       ? usualStepGap(earlier.front().line(mainTagOf(earlier)))
                       : double(earlier.front().firstStep().value_or(0));
    // A script of its own may log first at step 11, or after a warm-up. It does so again when it is run again.
    const bool beginsAsBefore = launch.settings.isEmpty() && !earlier.empty() && earlier.front().firstStep() == first &&
                                double(first) <= 10 * interval;
    return beginsAsBefore || double(first) <= qMax(1.0, interval);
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
    std::vector<Launches> runs;
    for (Launch& launch : launches) {
        auto run = runs.end();
        if (!runs.empty() && !std::ranges::any_of(runs.back(), [](const Launch& earlier) {
                return earlier.lastStep() > 0 || earlier.firstStep();
            })) {
            // Launches that died before their first step are no run of their own. Another may be resumed all the same.
            run = runResumedBy(launch, runs);
            if (run == runs.end()) {
                run = runs.end() - 1;
            } else {
                std::ranges::move(runs.back(), std::back_inserter(*run));
                runs.pop_back();
            }
        } else if (!runs.empty() && trainingLine(launch, runs.back()).isEmpty()) {
            const bool isNew =
                launch.startStep == 0 || repeatsCompletedRun(launch, runs.back()) ||
                (hasOtherSettings(launch, runs.back()) && !asksToResumeInPlace(launch) && !launch.startStep);
            run = isNew ? runs.end() : runs.end() - 1;
        } else {
            run = runResumedBy(launch, runs);
        }
        if (run == runs.end())
            runs.emplace_back();
        else
            std::rotate(run, run + 1, runs.end());
        runs.back().push_back(std::move(launch));
    }
    return runs;
}

} // namespace tw
