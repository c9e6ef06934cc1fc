#include "engine/notices/news_reporter.h"

namespace tw {
namespace {

/// An older run of a folder may have been announced under the folder's path, while it was the newest.
ToldNews newsSoFar(const WatchState& state, const RunSighting& seen) {
    if (!seen.run->isOlderRun || state.runs.contains(seen.key))
        return state.runs.value(seen.key);
    return {.ending = state.runs.value(seen.key.section(u'#', 0, -2)).ending};
}

/// A job that dies just after it has made its folder can show as two runs: a task with no folder, and a folder.
bool isToldUnderAnotherKey(const WatchState& state, const RunSighting& seen) {
    constexpr qint64 kSameDeathMs = 15'000;
    const bool isBareTask = seen.key == seen.taskKey;
    const bool isBareFolder = seen.launchMs == 0 && !seen.wasLive && !state.runs.contains(seen.key);
    if (!isOver(seen.run->state()))
        return false;
    const qint64 writtenMs = seen.run->updatedMs.value_or(0);
    return std::any_of(state.runs.keyValueBegin(), state.runs.keyValueEnd(), [&](const auto& other) {
        const ToldNews& news = other.second;
        const bool isOtherBare = news.taskKey == other.first;
        // A worker that outlives its launcher for a moment is another task, but with the same log.
        if (isOtherBare != isBareTask && news.ending && news.ending->signMs > 0 &&
            news.ending->signMs == seen.run->lastSignMs)
            return true;
        if (isBareTask)
            return other.first != seen.key && news.taskKey == seen.key;
        return isBareFolder && news.ending && isOtherBare && RunId::fromText(other.first).host == seen.run->hostName &&
               writtenMs >= qMax(news.ending->launchMs, news.ending->toldMs - kSameDeathMs) &&
               writtenMs <= news.ending->toldMs;
    });
}

bool changesState(const WatchState& state, const RunSighting& seen) {
    const ToldNews before = newsSoFar(state, seen);
    ToldNews after = before;
    (void)detectNews(after, seen);
    return after != before && !isToldUnderAnotherKey(state, seen);
}

/// A guard's claim is stored before its first signal, but the run's record only after it, so a program may see the run
/// end without knowing why.
RunSighting withGuardsStop(const WatchState& state, RunSighting seen) {
    const auto guard = std::ranges::find_if(state.guards, [&](const StoredGuard& each) {
        return each.runId == seen.key && !each.stopper.isEmpty() && each.triggeredMs >= seen.launchMs;
    });
    if (guard != state.guards.end() && isOver(seen.run->state()) && seen.run->state() != State::Finished &&
        seen.run->status.basis != RunStatus::StoppedHere) {
        const auto stopped = std::make_shared<RunSummary>(*seen.run);
        stopped->status = {State::Stopped, RunStatus::StoppedHere, guard->reason};
        stopped->findings.removeIf([](const Finding& finding) { return finding.rule == Finding::Death; });
        seen.run = stopped;
    }
    return seen;
}

HostPath placeOf(const RunSummary& run) {
    return {run.hostName, run.runDir.isEmpty() && run.task ? run.task->output.path
                          : run.runDir.isEmpty()           ? run.logFile
                                                           : run.runDir};
}

} // namespace

NewsReporter::NewsReporter(Engine* engine, WatchSync* sync, ContextOf contextOf)
    : m_engine(engine), m_sync(sync), m_contextOf(std::move(contextOf)) {
    connect(engine, &Engine::runChanged, this, &NewsReporter::takeRun);
    connect(engine, &Engine::runRemoved, this, [this](const RunId& id) { m_seen.remove(id); });
    connect(engine, &Engine::opened, this, [this](const RunIds& ids) {
        for (const RunId& id : ids)
            m_seen[id].wasOpened = true;
    });
    connect(engine, &Engine::looked, this, &NewsReporter::examineWaiting);
    connect(sync, &WatchSync::synced, this, &NewsReporter::examineWaiting);
    connect(sync, &WatchSync::rulesChanged, this, [this] {
        for (const RunId& id : m_engine->snapshots().keys())
            m_waiting += id;
    });
}

void NewsReporter::takeRun(const RunId& id, const SummaryPtr& run) {
    Seen& seen = m_seen[id];
    if (run->task) {
        seen.isOthers = !run->task->isOwn;
        // A `wait` has no list, so it names the run as a list would.
        seen.key = (follows() && !run->isOlderRun ? Engine::idOf(*run->task) : id).text();
    }
    if (run->isLoaded() && isLive(run->state())) {
        if (const auto end = std::exchange(seen.doubtfulEnd, std::nullopt); end && end->wasLive && run->task)
            report(*end); // It has been launched again at once.
        seen.wasLive = true;
        seen.wasOpened = false;
    }
    seen.wasQueued = seen.wasQueued || run->state() == State::Queued;
    if (!examine(id))
        m_waiting += id;
}

void NewsReporter::examineWaiting() {
    for (const RunId& id : std::exchange(m_waiting, {})) {
        if (!examine(id))
            m_waiting += id;
    }
}

RunSighting NewsReporter::sightingOf(const RunId& id, const SummaryPtr& run, const RunContext& context) {
    Seen& seen = m_seen[id];
    if (seen.key.isEmpty())
        seen.key = (follows() ? RunId{id.host, context.record.location.path()} : id).text();
    if (follows())
        emit followedRunNamed(seen.key);
    const HostPtr host = m_engine->host(id.host);
    const ProcessId top{context.record.taskPid, quint64(context.record.taskTicks)};
    return {.run = run,
            .key = seen.key,
            .id = follows() && !run->runDir.isEmpty() ? run->runDir : seen.key,
            .taskKey = top.pid > 0 ? Engine::idOf({.id = top, .hostName = id.host}).text() : QString(),
            .launchMs = run->task ? run->task->startedMs : context.record.taskSeenMs,
            .nowMs = host->nowMs(),
            .watchedSinceMs = m_sync->state().sinceMs + host->clockOffsetMs(),
            .wasLive = seen.wasLive,
            .wasQueued = seen.wasQueued,
            .wasOpened = seen.wasOpened,
            .rules = m_sync->rules()};
}

bool NewsReporter::examine(const RunId& id) {
    const SummaryPtr run = m_engine->snapshot(id);
    // Whoever follows one run has asked about it, whoever owns it.
    if (!run || !run->isLoaded() || run->outage ||
        (!follows() && (run->isDemo || m_seen[id].isOthers || !m_sync->self().covers(placeOf(*run)))))
        return true;
    const std::optional<RunContext> context = m_contextOf(id);
    if (!context || !m_sync->isLoaded())
        return false;
    const RunSighting sighting = sightingOf(id, run, *context);
    Seen& seen = m_seen[id];
    if (isLive(run->state())) {
        report(sighting);
        return true;
    }
    const bool wasSeen = seen.wasLive || seen.wasQueued;
    const bool isOutdated = context->task && !run->task && !run->isOlderRun && !wasSeen; // It is being read again.
    if (isOutdated || (follows() && !wasSeen))
        return true;
    if (changesState(m_sync->state(), sighting)) {
        if (!std::exchange(seen.doubtfulEnd, sighting))
            seen.doubtEnd.setRemainingTime(doubtAbout(sighting));
        if (!seen.doubtEnd.hasExpired())
            return false;
        report(sighting);
    }
    seen.doubtfulEnd.reset();
    seen.wasLive = false;
    seen.wasQueued = run->state() == State::Queued;
    return true;
}

std::chrono::seconds NewsReporter::doubtAbout(const RunSighting& end) const {
    using namespace std::chrono_literals;
    const RunStatus& status = end.run->status;
    if (follows() || end.wasOpened)
        return 0s;
    // The run may be alive after all. Its task shows within two scans, or else a new step at its next reading.
    if (!end.wasLive && !end.wasQueued)
        return status.basis == RunStatus::NoWriterFound ? 30s : 5s;
    // Another program may have stopped it, and be about to store why.
    return status.state == State::Finished || status.basis == RunStatus::StoppedHere ? 0s : 3s;
}

void NewsReporter::report(const RunSighting& sighting) {
    if (!changesState(m_sync->state(), sighting))
        return;
    m_sync->edit([sighting](WatchState& state) {
        const RunSighting seen = withGuardsStop(state, sighting);
        if (!changesState(state, seen))
            return;
        ToldNews news = newsSoFar(state, seen);
        for (const Notice& notice : detectNews(news, seen))
            state.add({.notice = notice,
                       .runKey = seen.key,
                       .place = placeOf(*seen.run).text(),
                       .isOnlyForWait = notice.event == stateName(State::Stopped) && isUsersOwnStop(*seen.run)});
        if (seen.taskKey != seen.key && !state.runs.value(seen.taskKey).ending) // Its folder has become known.
            state.runs.remove(seen.taskKey);
        state.runs.insert(seen.key, news);
    });
}

} // namespace tw
