#include "runs/run_parts.h"

#include "runs/gap_filling.h"
#include "runs/run_grouping.h"

namespace tw {
namespace {

/// How long a better source can lag behind a lesser one: an event writer flushes every two minutes.
constexpr qint64 kLongestLagMs = 300'000;
/// Files that fell silent within this time of each other were written by one job.
constexpr qint64 kSameJobsEndMs = 30'000;

using Slot = Launches RunParts::*;

std::optional<qint64> totalOf(const Launch& launch) {
    const qint64 stated = launch.settings.value(u"max_steps"_s).toLongLong();
    return launch.progress.maxSteps ? launch.progress.maxSteps : stated > 0 ? std::optional(stated) : std::nullopt;
}

Agreement agreementOf(const RunParts& run, const Launches& lesser) {
    const QString tag = mainTagOf(run.best());
    const Series own = lineOf(run.best(), tag);
    const Series other = lineOf(lesser, tag);
    Agreement agreement = agreementOf(own, other);
    if (agreement != Agreement::Same && lesser.back().hasGuessedSteps &&
        withStepsOf(own, {{tag, Curve{other}}}, tag, !lesser.back().lacksSteps()))
        agreement = Agreement::Same;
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
    const ConsoleLaunch attempt = launch.log.value_or(ConsoleLaunch());
    if (mainTagOf(run.best()).isEmpty() || launch.firstStep() || launch.modifiedMs <= run.modifiedMs())
        return false;
    const bool diedLoading = attempt.ending != ConsoleLaunch::Open && attempt.ending != ConsoleLaunch::Finished &&
                             !launch.lastStep() && run.printed.empty() && hasCompleted(run.best()) &&
                             launch.modifiedMs > run.modifiedMs() + kSameJobsEndMs;
    return diedLoading || repeatsCompletedRun(launch, run.best());
}

class Pairing {
public:
    Pairing(std::vector<RunParts>& runs, Slot slot, qint64 taskStartMs)
        : m_runs(runs), m_slot(slot), m_taskStartMs(taskStartMs) {}

    /// Gives each of `found` to the run whose values it has, and removes it there. True if that took the newest.
    bool takeMatching(std::vector<Launches>& found) {
        bool tookNewest = false;
        for (auto index = std::ssize(found) - 1, newest = index; index >= 0; --index) {
            Launches& lesser = found[size_t(index)];
            const auto run = std::find_if(m_runs.rbegin(), m_runs.rend(), [&](const RunParts& candidate) {
                return (candidate.*m_slot).empty() && agreementOf(candidate, lesser) == Agreement::Same &&
                       !(index == newest && isRerunOf(candidate, lesser, true));
            });
            if (run == m_runs.rend())
                continue;
            (*run).*m_slot = std::move(lesser);
            run->isLogOwn = m_slot == &RunParts::printed;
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
        const bool mayBeResumed = m_slot != &RunParts::printed || (run.events.empty() && run.rows.empty());
        if (hasSameValues)
            return !mayBeResumed && isWrittenLater(lesser, run, m_taskStartMs) && isBehind(lesser, run);
        return !(run.*m_slot).empty() || isWrittenLater(lesser, run, m_taskStartMs) ||
               (agreementOf(run, lesser) == Agreement::Different && lesser.back().modifiedMs > run.modifiedMs());
    }

    void addAsNewRun(Launches lesser, bool isNewest) {
        RunParts run{.isLogOwn = m_slot == &RunParts::printed};
        run.*m_slot = std::move(lesser);
        m_runs.insert(isNewest ? m_runs.end() : m_runs.begin(), std::move(run));
    }

    void addToNewestRun(Launches lesser) { std::ranges::move(lesser, std::back_inserter(m_runs.back().*m_slot)); }

private:
    std::vector<RunParts>& m_runs;
    Slot m_slot;
    qint64 m_taskStartMs;
};

/// For JSON lines and state files, which lie in the folder and so are of one of its runs.
void addFile(std::vector<RunParts>& runs, std::vector<Launches> found, Slot slot, qint64 taskStartMs) {
    Pairing pairing(runs, slot, taskStartMs);
    if (!pairing.takeMatching(found) && !found.empty()) {
        Launches newest = std::move(found.back());
        found.pop_back();
        if (runs.empty() || pairing.isRerunOf(runs.back(), newest))
            pairing.addAsNewRun(std::move(newest), true);
        else if (agreementOf(runs.back(), newest) != Agreement::Different ||
                 newest.back().modifiedMs + kSameJobsEndMs >= runs.back().modifiedMs())
            pairing.addToNewestRun(std::move(newest));
        else if (slot == &RunParts::rows)
            found.push_back(std::move(newest));
    }
    for (auto older = found.rbegin(); older != found.rend(); ++older)
        pairing.addAsNewRun(std::move(*older), false);
}

void addLog(std::vector<RunParts>& runs, const LogContents& log, const LogClaim& claim) {
    const auto named =
        claim.liesInFolder ? std::nullopt : launchesNaming(log, claim, runs.empty() ? Launches() : runs.back().rows);
    std::vector<Launches> found = groupIntoRuns(named.value_or(log.launches));
    const bool isOnlySource = runs.empty();
    Pairing pairing(runs, &RunParts::printed, claim.taskStartMs);
    if (found.empty())
        return;
    if (pairing.takeMatching(found)) {
        // Where only a state file tells of the newest run, the log is all that is left of those before it.
        const bool listsOlder = claim.liesInFolder && std::ranges::all_of(runs, [](const RunParts& run) {
                                    return run.events.empty() && run.rows.empty();
                                });
        for (auto older = found.rbegin(); listsOlder && older != found.rend(); ++older)
            pairing.addAsNewRun(std::move(*older), false);
        return;
    }

    if (isOnlySource) {
        for (Launches& run : std::span(found).last(claim.liesInFolder ? found.size() : 1))
            pairing.addAsNewRun(std::move(run), true);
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
            pairing.addAsNewRun(std::move(newest), true);
        else if (isOnlyJobInLog)
            pairing.addToNewestRun(std::move(newest));
        return;
    }
    const bool fellSilentTogether = qAbs(log.modifiedMs - run.modifiedMs()) < kSameJobsEndMs;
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
        addLog(runs, log, claim);
    std::ranges::for_each(runs, findPrintedSteps);
    if (runs.empty())
        runs.emplace_back();
    // An older run that only a state file tells of is not listed: the next save replaces that file.
    runs.erase(std::remove_if(
                   runs.begin(), runs.end() - 1,
                   [](const RunParts& run) { return run.events.empty() && run.rows.empty() && run.printed.empty(); }),
               runs.end() - 1);
    return runs;
}

} // namespace tw
