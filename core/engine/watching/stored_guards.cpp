#include "engine/watching/stored_guards.h"

#include "engine/stopper.h"

namespace tw {
namespace {

/// Another program may see a task sooner than this one, and a scheduler may be silent for a while.
constexpr std::chrono::minutes kGuardWithoutTask(10);

HostPath placeOfTask(const Task& task) {
    return {task.hostName, task.runDir.isEmpty() ? task.output.path : task.runDir};
}

} // namespace

StoredGuards::StoredGuards(Engine* engine, StopSupervisor* stops, WatchSync* sync, KnowsTasks knowsTasks)
    : m_engine(engine), m_stops(stops), m_sync(sync), m_knowsTasks(std::move(knowsTasks)) {
    connect(sync, &WatchSync::synced, this, &StoredGuards::update);
    connect(engine, &Engine::tasksChanged, this, &StoredGuards::update);
    connect(stops, &StopSupervisor::guardProven, this,
            [this](const Task& task, const StopRules& rules, const QString& reason) {
                if (const HostPtr host = m_engine->host(task.hostName))
                    claim(task, {.rules = {.stop = rules}, .reason = reason, .triggeredMs = host->nowMs()});
            });
    // The guard of a task that has been stopped stays for a while, since it tells the other programs why the run ended.
    connect(engine, &Engine::stopFinished, this, [this](const Task& task, const StopProgress& outcome) {
        if (!outcome.hasSucceeded() && m_stopping.remove(guardKeyOf(task)))
            remove(guardKeyOf(task));
    });
}

void StoredGuards::set(const Task& task, const GuardRules& rules) {
    const StoredGuard guard{.rules = rules, .runId = Engine::idOf(task).text(), .place = placeOfTask(task).text()};
    m_sync->edit([key = guardKeyOf(task), guard](WatchState& state) {
        if (!state.guards.value(key).stopper.isEmpty()) // It is too late.
            return;
        if (guard.rules.isArmed())
            state.guards.insert(key, guard);
        else
            state.guards.remove(key);
    });
    m_stops->setGuard(task.id, rules);
}

void StoredGuards::claim(const Task& task, StoredGuard trigger) {
    trigger.runId = Engine::idOf(task).text();
    const QString before = std::exchange(trigger.stopper, m_sync->self().id);
    m_sync->edit([key = guardKeyOf(task), trigger, before](WatchState& state) {
        const StoredGuard stored = state.guards.value(key);
        // The user may have turned it off in another program a moment ago.
        const bool isWanted = trigger.reason.isEmpty() ? stored.rules.afterCheckpoint
                                                       : stored.rules.findingKinds.contains(trigger.reason);
        if (stored.stopper == before && (isWanted || !before.isEmpty()))
            state.guards.insert(key, trigger);
    });
}

void StoredGuards::remove(const QString& key) {
    m_sync->edit([key](WatchState& state) { state.guards.remove(key); });
}

void StoredGuards::noteFolder(const Task& task) {
    m_sync->edit(
        [key = guardKeyOf(task), id = Engine::idOf(task).text(), place = placeOfTask(task).text()](WatchState& state) {
            if (const auto guard = state.guards.find(key); guard != state.guards.end()) {
                guard->runId = id;
                guard->place = place;
            }
        });
}

void StoredGuards::update() {
    if (!m_sync->isCurrent())
        return;
    QSet<QString> live;
    bool hasChanged = false;
    for (const Task& task : m_engine->tasks()) {
        const QString key = guardKeyOf(task);
        live += key;
        const StoredGuard guard = m_sync->state().guards.value(key);
        if (guard.triggeredMs > 0 &&
            task.startedMs > guard.triggeredMs) { // It was requeued after the guard stopped it.
            remove(key);
            m_added.remove(key);
            m_stopping.remove(key);
            continue;
        }
        if (guard.rules.isArmed() && !task.runDir.isEmpty() && guard.place != placeOfTask(task).text())
            noteFolder(task);
        if (m_sync->self().covers(placeOfTask(task)))
            hasChanged =
                (guard.stopper.isEmpty() && addToGuard(task, guard.rules)) || follow(task, guard) || hasChanged;
    }
    m_added &= live;
    m_stopping &= live;
    forgetEndedTasks(live);
    if (hasChanged)
        emit changed();
}

bool StoredGuards::addToGuard(const Task& task, GuardRules rules) {
    const HostPtr host = m_engine->host(task.hostName);
    if (!m_forAll.isArmed() || !task.isOwn || task.isDemo || m_added.contains(guardKeyOf(task)) || !host ||
        !mayStop(*host, task) || m_sync->state().wereGuardsClearedSince(m_sync->self().startedMs, placeOfTask(task)))
        return false;
    m_added += guardKeyOf(task);
    rules.findingKinds += m_forAll.findingKinds;
    rules.findingKinds.removeDuplicates();
    rules.stop = m_forAll.stop;
    set(task, rules);
    return true;
}

bool StoredGuards::follow(const Task& task, const StoredGuard& guard) {
    const QString key = guardKeyOf(task);
    if (guard.stopper == m_sync->self().id && !m_stopping.contains(key)) {
        m_stopping += key;
        m_stops->stopForGuard(task, guard.rules.stop, guard.reason);
    } else if (!guard.stopper.isEmpty() && !m_sync->isRunning(guard.stopper)) {
        claim(task, guard);
    }
    const GuardRules wanted = guard.rules.isArmed() ? guard.rules : GuardRules();
    if (m_stops->guardOf(task.id) == wanted)
        return false;
    m_stops->setGuard(task.id, wanted);
    return true;
}

void StoredGuards::forgetEndedTasks(const QSet<QString>& live) {
    QHash<QString, Deadline> removals;
    for (const auto& [key, guard] : m_sync->state().guards.asKeyValueRange()) {
        if (live.contains(key) || !m_knowsTasks(HostPath::parse(key).host))
            continue;
        removals.insert(key, m_removals.value(key, Deadline(kGuardWithoutTask)));
        if (!guard.stopper.isEmpty() && !m_sync->isRunning(guard.stopper))
            emit stopWentUnrecorded(guard);
        if (removals[key].hasExpired())
            remove(key);
    }
    m_removals = removals;
}

} // namespace tw
