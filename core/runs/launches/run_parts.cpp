#include "runs/launches/run_parts.h"

#include "runs/curves/gap_filling.h"
#include "runs/curves/learnt_figures.h"
#include "runs/launches/run_grouping.h"

namespace tw {
namespace {

using Slot = Launches RunParts::*;

std::optional<qint64> totalOf(const Launch& launch) {
    const qint64 stated = launch.settings.value(u"max_steps"_s).toLongLong();
    return launch.progress.maxSteps ? launch.progress.maxSteps : stated > 0 ? std::optional(stated) : std::nullopt;
}

/// Two runs with one seed have equal losses, but their evaluations do not take equally long. Printed steps may be
/// guesses, so a time that agrees at another step counts too.
bool hasOtherEvaluationTimes(const Launches& best, const Launches& lesser) {
    const Series own = lineOf(best, u"eval/runtime"_s);
    const Series other = lineOf(lesser, u"eval/runtime"_s);
    if (agreementOf(own, other) != Agreement::Different)
        return false;
    for (qint64 index = 0; index < other.size(); ++index) {
        const double seconds = other.at(index).value;
        if (isSameFigure(own.first().value, seconds) || isSameFigure(own.last().value, seconds))
            return false;
    }
    return true;
}

Agreement agreementOf(const RunParts& run, const Launches& lesser) {
    const QString tag = mainTagOf(run.best());
    const Series own = lineOf(run.best(), tag);
    const Series other = lineOf(lesser, tag);
    Agreement agreement = agreementOf(own, other);
    if (agreement != Agreement::Same && lesser.back().hasGuessedSteps &&
        withStepsOf(own, {{tag, Curve{other}}}, tag, !lesser.back().lacksSteps()))
        agreement = Agreement::Same;
    if (agreement == Agreement::Same && hasOtherEvaluationTimes(run.best(), lesser))
        return Agreement::Different;
    // Two experiments with one seed begin alike.
    const bool hasOtherTotal = totalOf(lesser.front()) && totalOf(run.best().front()) &&
                               totalOf(lesser.front()) != totalOf(run.best().front());
    if (agreement == Agreement::Same && hasOtherTotal && lesser.size() == 1 && run.best().size() == 1 &&
        run.documents.empty() && lesser.front().startStep == 0)
        return Agreement::Different;
    // Only trainers that log `train/loss` write one value everywhere. Others may print a mean of what they log.
    return agreement == Agreement::Different && tag != "train/loss"_L1 ? Agreement::Unknown : agreement;
}

bool isBehind(const Launches& lesser, const RunParts& run) {
    return !lesser.back().lacksSteps() && lesser.back().lastStep() &&
           lesser.back().lastStep() < run.best().back().lastStep();
}

/// Gives printed figures that are merely numbered the steps that a better source has for the same values.
void findPrintedSteps(RunParts& run) {
    if (run.printed.empty() || !run.printed.back().lacksSteps() || &run.best() == &run.printed)
        return;
    Launch& launch = run.printed.back();
    const QString tag = mainTagOf(run.best());
    if (const auto moved = withStepsOf(lineOf(run.best(), tag), launch.points.front().curves, tag, false)) {
        launch.points = {{*moved}};
        launch.progress.step = launch.lastStep();
    }
}

/// True if the lesser source was written by a job that began after the run's files had fallen silent.
bool isWrittenLater(const Launches& lesser, const RunParts& run, qint64 taskStartMs) {
    const qint64 lesserMs = lesser.back().modifiedMs;
    return (run.modifiedMs() < taskStartMs && lesserMs > taskStartMs && lesser.size() == 1) ||
           (lesserMs > run.modifiedMs() + kLongestLagMs && isBehind(lesser, run));
}

/// True for a log that was written anew after the run had completed, by a job that died before it logged anything.
bool isFailedRerun(const Launches& printed, const RunParts& run) {
    const Launch& launch = printed.front();
    const ConsoleLaunch& attempt = launch.console();
    if (mainTagOf(run.best()).isEmpty() || launch.firstStep() || launch.modifiedMs <= run.modifiedMs())
        return false;
    const bool diedLoading = attempt.ending != ConsoleLaunch::Open && attempt.ending != ConsoleLaunch::Finished &&
                             !launch.lastStep() && run.printed.empty() && hasCompleted(run.best()) &&
                             launch.modifiedMs > run.modifiedMs() + kSameEndMs;
    return diedLoading || repeatsCompletedRun(launch, run.best());
}

/// Gives the runs that were found in one lesser source to the runs that the better sources have shown.
struct Pairing {
    std::vector<RunParts>& runs;
    Slot slot; ///< The lesser source.
    qint64 taskStartMs;

    /// Gives each of `found` to the run whose values it has, and removes it there. True if that took the newest.
    bool takeMatching(std::vector<Launches>& found) {
        bool tookNewest = false;
        for (auto index = std::ssize(found) - 1, newest = index; index >= 0; --index) {
            Launches& lesser = found[size_t(index)];
            const auto run = std::find_if(runs.rbegin(), runs.rend(), [&](const RunParts& candidate) {
                return (candidate.*slot).empty() && agreementOf(candidate, lesser) == Agreement::Same &&
                       !(index == newest && isRerunOf(candidate, lesser, true));
            });
            if (run == runs.rend())
                continue;
            (*run).*slot = std::move(lesser);
            run->isLogOwn = slot == &RunParts::printed;
            found.erase(found.begin() + index);
            tookNewest = tookNewest || index == newest;
        }
        return tookNewest;
    }

    /// True for a fresh start that came after the run, and wrote none of that run's better sources.
    [[nodiscard]] bool isRerunOf(const RunParts& run, const Launches& lesser, bool hasSameValues = false) const {
        if (!startsAfresh(lesser.front(), run.best()) || mainTagOf(run.best()).isEmpty())
            return false;
        // A state file and JSON lines go on through a resume, and a state file always lags.
        const bool mayBeResumed = slot != &RunParts::printed || !run.hasMetricFiles();
        if (hasSameValues)
            return !mayBeResumed && isWrittenLater(lesser, run, taskStartMs) && isBehind(lesser, run);
        return !(run.*slot).empty() || isWrittenLater(lesser, run, taskStartMs) ||
               (agreementOf(run, lesser) == Agreement::Different && lesser.back().modifiedMs > run.modifiedMs());
    }

    [[nodiscard]] RunParts asRun(Launches lesser) const {
        RunParts run{.isLogOwn = slot == &RunParts::printed};
        run.*slot = std::move(lesser);
        return run;
    }

    void addAsOlderRuns(const std::vector<Launches>& found) {
        for (auto older = found.rbegin(); older != found.rend(); ++older)
            runs.insert(runs.begin(), asRun(*older));
    }

    void addToNewestRun(Launches lesser) { std::ranges::move(lesser, std::back_inserter(runs.back().*slot)); }
};

/// For JSON lines and state files, which lie in the folder and so belong to one of its runs.
void addFile(std::vector<RunParts>& runs, std::vector<Launches> found, Slot slot, qint64 taskStartMs) {
    Pairing pairing{runs, slot, taskStartMs};
    if (!pairing.takeMatching(found) && !found.empty()) {
        Launches newest = std::move(found.back());
        found.pop_back();
        if (runs.empty() || pairing.isRerunOf(runs.back(), newest))
            runs.push_back(pairing.asRun(std::move(newest)));
        else if (agreementOf(runs.back(), newest) != Agreement::Different ||
                 newest.back().modifiedMs + kSameEndMs >= runs.back().modifiedMs())
            pairing.addToNewestRun(std::move(newest));
        else if (slot == &RunParts::rows)
            found.push_back(std::move(newest));
    }
    pairing.addAsOlderRuns(found);
}

void addLog(std::vector<RunParts>& runs, const LogContents& log, const LogClaim& claim) {
    const auto named =
        claim.liesInFolder ? std::nullopt : launchesNaming(log, claim, runs.empty() ? Launches() : runs.back().rows);
    std::vector<Launches> found = groupIntoRuns(named.value_or(log.launches));
    Pairing pairing{runs, &RunParts::printed, claim.taskStartMs};
    if (found.empty())
        return;
    if (pairing.takeMatching(found)) {
        // Where only a state file tells of the newest run, the log is all that is left of those before it.
        if (claim.liesInFolder && std::ranges::none_of(runs, &RunParts::hasMetricFiles))
            pairing.addAsOlderRuns(found);
        return;
    }
    if (runs.empty()) {
        for (Launches& run : std::span(found).last(claim.liesInFolder ? found.size() : 1))
            runs.push_back(pairing.asRun(std::move(run)));
        return;
    }

    RunParts& run = runs.back();
    Launches& newest = found.back();
    const bool isFoldersOwn = claim.liesInFolder || named;
    const bool hasFailedAtOnce = isFailedRerun(newest, run);
    if (hasFailedAtOnce)
        newest.front().startStep = 0;
    if (hasFailedAtOnce || pairing.isRerunOf(run, newest)) {
        // Elsewhere, the log may have gone on with a job of another folder.
        const bool isOnlyJobInLog = claim.isNamedOrLive && run.printed.empty() && found.size() == 1;
        if (isFoldersOwn || run.modifiedMs() < claim.taskStartMs ||
            (isOnlyJobInLog && (hasFailedAtOnce || agreementOf(run, newest) == Agreement::Different)))
            runs.push_back(pairing.asRun(std::move(newest)));
        else if (isOnlyJobInLog)
            pairing.addToNewestRun(std::move(newest));
        return;
    }
    const bool fellSilentTogether = qAbs(log.modifiedMs - run.modifiedMs()) < kSameEndMs;
    const bool isOwn = isFoldersOwn || claim.isNamedOrLive || fellSilentTogether || mainTagOf(run.best()).isEmpty();

    const bool isAnothers =
        agreementOf(run, newest) == Agreement::Different && (found.size() > 1 || !isOwn || runs.size() > 1);
    if (isAnothers ||
        (!isOwn && isBehind(newest, run))) // The next job has overwritten the log, and has not come as far.
        return;
    run.isLogOwn = isOwn;
    pairing.addToNewestRun(std::move(newest));
}

} // namespace

const Launches& RunParts::best() const {
    const std::array sources{&events, &rows, &documents, &printed};
    auto found = std::ranges::find_if(sources, [](const Launches* source) { return !mainTagOf(*source).isEmpty(); });
    if (found == sources.end())
        found = std::ranges::find_if(sources, [](const Launches* source) { return !source->empty(); });
    return found == sources.end() ? events : **found;
}

qint64 RunParts::modifiedMs() const {
    qint64 latest = 0;
    for (const Launches* source : {&events, &rows, &documents}) {
        for (const Launch& launch : *source)
            latest = qMax(latest, launch.modifiedMs);
    }
    return latest;
}

bool RunParts::isWrittenBy(const EventWriterName& process) const {
    return std::ranges::any_of(events, [&](const Launch& launch) { return launch.isWrittenBy(process); });
}

std::vector<RunParts> runsInFolder(const FileContents& files, const LogContents& log, const LogClaim& claim) {
    std::vector<RunParts> runs;
    Launches events = files.events;
    findUnnamedResumes(events, files.documents, log);
    for (Launches& run : groupIntoRuns(std::move(events)))
        runs.push_back({.events = std::move(run)});
    addFile(runs, groupIntoRuns(files.rows), &RunParts::rows, claim.taskStartMs);
    addFile(runs, groupIntoRuns(files.documents), &RunParts::documents, claim.taskStartMs);
    if (!log.launches.empty())
        addLog(runs, withCheckedFigures(log, files), claim);
    std::ranges::for_each(runs, findPrintedSteps);
    if (runs.empty())
        runs.emplace_back();
    // An older run that only a state file tells of is not listed: the next save replaces that file.
    runs.erase(std::remove_if(runs.begin(), runs.end() - 1, std::mem_fn(&RunParts::hasOnlyDocuments)), runs.end() - 1);
    return runs;
}

} // namespace tw
