#include "engine/host_monitor.h"

#include "base/logging.h"
#include "engine/commands.h"
#include "engine/opening.h"
#include "engine/run_lookup.h"
#include "runs/unreachable.h"

#include <QDateTime>

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 250ms;
constexpr auto kScanPause = 2s;
constexpr auto kLookPause = 60s;
constexpr auto kWatchedPause = 200ms;
constexpr auto kLivePause = 2s;
constexpr auto kDormantPause = 20s;
constexpr auto kDormantPauseEach = 100ms; ///< So that a long list does not keep a shared file system busy.
/// The end of a remote log gets the link to itself, before more of it is fetched for causes and points.
constexpr auto kLastScreenFirst = 1500ms;
constexpr auto kCountsAsBlocked = 2s;
constexpr int kParallelReads = 2; ///< Beside the watched run.

std::optional<State> asEnding(State state) { return isOver(state) ? std::optional(state) : std::nullopt; }

QString temporaryId(const Task& task) { return u"task:%1:%2"_s.arg(task.id.pid).arg(task.id.startTicks); }

} // namespace

HostMonitor::HostMonitor(HostPtr host, const RunStore& store, Scope scope, QObject* parent)
    : QObject(parent), m_host(std::move(host)), m_scope(scope),
      m_finder(std::make_shared<TaskFinder>(m_host, kCountsAsBlocked)),
      m_catalogSync(m_host, store.of(*m_host), scope == AllRuns), m_lookDue(kLookPause) {
    connect(&m_catalogSync, &CatalogSync::changed, this, &HostMonitor::reconcile);
    connect(&m_catalogSync, &CatalogSync::changed, this, &HostMonitor::looked);
    connect(this, &HostMonitor::reachChanged, this, &HostMonitor::looked);
    connect(&m_catalogSync, &CatalogSync::problemArose, this, &HostMonitor::problemArose);
    connect(&m_timer, &QTimer::timeout, this, &HostMonitor::tick);
    m_timer.start(kTick);
    if (scope == AllRuns)
        tick();
}

QString HostMonitor::idOf(const Task& task) {
    const QString path = locationOf(task).path();
    return path.isEmpty() || task.sharesRunDir ? temporaryId(task) : path;
}

bool HostMonitor::hasReadAll() const {
    return hasLooked() && std::ranges::all_of(m_entries, [this](const auto& entry) {
               const SummaryPtr& snapshot = entry.second.snapshot;
               return snapshot && snapshot->isLoaded() &&
                      (!m_watched.contains(entry.first) || detailOf(snapshot) || m_outage);
           });
}

void HostMonitor::refresh() {
    m_scanDue = m_lookDue = Deadline();
    m_wantsThoroughScan = true;
    for (auto& [id, entry] : m_entries) {
        entry.due = Deadline();
        entry.isStale = true;
    }
    tick();
}

void HostMonitor::open(const QString& path) {
    ++m_opening;
    executor().submit(
        this,
        [host = m_host, path, tasks = m_tasks, catalog = m_catalogSync.catalog()] {
            return openingOf(host, path, tasks, catalog);
        },
        [this](const Opening& opening) {
            --m_opening;
            emit looked();
            if (opening.task) {
                refresh();
                emit opened({idOf(*opening.task)});
                return;
            }
            m_catalogSync.edit([opening, nowMs = QDateTime::currentMSecsSinceEpoch()](RunCatalog& catalog) {
                for (const RunLocation& run : opening.runs)
                    catalog.remember(run);
                if (!opening.parentFolder.isEmpty() && !catalog.folders.contains(opening.parentFolder))
                    catalog.folders.insert(opening.parentFolder, nowMs);
            });
            QStringList ids;
            for (const RunLocation& run : opening.runs)
                ids += run.path();
            if (!ids.isEmpty())
                emit opened(ids);
            if (!opening.problems.isEmpty())
                emit problemArose(opening.problems.last());
        });
}

void HostMonitor::follow(const RunContext& context) {
    Entry& entry = entryFor(kFollowedRun);
    entry.context = context;
    entry.context.record.ending.reset(); // Scripts act on the answer, and the run may have been launched again since.
    m_watched = {kFollowedRun};
    m_scanDue.setRemainingTime(kScanPause);
    m_isContextFresh = true;
    tick();
}

void HostMonitor::forget(const QString& id) {
    const auto entry = m_entries.find(id);
    if (entry == m_entries.end() || entry->second.context.task)
        return;
    m_entries.erase(entry);
    m_catalogSync.edit([id](RunCatalog& catalog) {
        if (const auto record = catalog.runs.find(id); record != catalog.runs.end())
            record->isForgotten = true;
    });
    emit runRemoved(id);
}

void HostMonitor::watch(const QStringList& ids) {
    m_watched = {ids.begin(), ids.end()};
    reconcile();
}

void HostMonitor::readInFull(const ProcessId& task) {
    if (m_tasksReadInFull.insert(task).second)
        reconcile();
}

void HostMonitor::setListsOtherUsers(bool lists) {
    m_listsOtherUsers = lists;
    reconcile();
}

void HostMonitor::noteStopped(const Task& task, const QString& reason) {
    const auto markStopped = [reason, nowMs = m_host->nowMs()](RunRecord& record) {
        record.stoppedMs = nowMs;
        record.stopReason = reason;
    };
    // The task's folder may have become known since the user asked.
    const auto stopped = std::ranges::find_if(m_entries, [&](const auto& entry) {
        const std::optional<Task>& own = entry.second.context.task;
        return entry.first == idOf(task) || entry.first == kFollowedRun || (own && own->id == task.id);
    });
    if (stopped != m_entries.end())
        editRecord(QString(stopped->first), markStopped);
    if (m_scope == FollowedRun && isWorthRemembering(*m_host, task))
        m_catalogSync.edit([task, markStopped](RunCatalog& catalog) { markStopped(catalog.remember(task)); });
    m_scanDue = Deadline();
    m_wantsThoroughScan = true;
}

void HostMonitor::keepColours(QMap<QString, int> colours) {
    colours.removeIf([&runs = m_catalogSync.catalog().runs](const QMap<QString, int>::iterator& colour) {
        return !runs.contains(colour.key()) || runs[colour.key()].colour;
    });
    if (colours.isEmpty())
        return;
    m_catalogSync.edit([colours](RunCatalog& catalog) {
        for (const auto& [id, colour] : colours.asKeyValueRange()) {
            if (const auto record = catalog.runs.find(id); record != catalog.runs.end())
                record->colour = colour;
        }
    });
}

void HostMonitor::editRecord(const QString& id, const std::function<void(RunRecord&)>& change) {
    const auto entry = m_entries.find(id);
    if (entry == m_entries.end())
        return;
    change(entry->second.context.record);
    entry->second.due = Deadline();
    entry->second.isStale = true;
    m_catalogSync.edit([id, change](RunCatalog& catalog) {
        if (const auto record = catalog.runs.find(id); record != catalog.runs.end())
            change(*record);
    });
}

void HostMonitor::noteOutage() {
    const std::optional<Outage> outage = m_host->outage();
    if (std::exchange(m_outage, outage) == outage)
        return;
    for (auto& [id, entry] : m_entries) {
        if (m_outage) // Else it stays unreachable until it has been read again.
            publish(id, entry);
        entry.due = Deadline();
    }
    if (!m_outage) {
        m_hasScanned = m_isContextFresh = false;
        m_scanDue = Deadline();
        m_wantsThoroughScan = true;
    }
    emit reachChanged();
}

void HostMonitor::publish(const QString& id, Entry& entry) {
    const SummaryPtr shown =
        m_outage ? whileUnreachable(entry.reading, m_host, entry.context.record, *m_outage) : entry.reading;
    if (std::exchange(entry.snapshot, shown) != shown)
        emit runChanged(id, shown);
}

void HostMonitor::tick() {
    if (const bool lacks = executor().lacksThreads(); !std::exchange(m_lacksThreads, lacks) && lacks)
        emit problemArose({Problem::NoThread});
    noteOutage();
    if (m_scanDue.hasExpired() && !m_isScanning) {
        m_catalogSync.sync();
        // The scan needs the catalogue to know a task's settings, and the jobs whose ends are awaited.
        if (m_scope == AllRuns || m_catalogSync.isLoaded())
            scanTasks();
    }
    if (m_lookDue.hasExpired()) {
        m_lookDue.setRemainingTime(kLookPause);
        m_catalogSync.lookAround();
    }
    pollDue();
}

void HostMonitor::scanTasks() {
    m_isScanning = true;
    m_scanDue.setRemainingTime(kScanPause);
    executor().submit(
        this,
        [finder = m_finder, catalog = m_catalogSync.catalog(), isThorough = std::exchange(m_wantsThoroughScan, false)] {
            const QList<Task> tasks = finder->scan(catalog, isThorough);
            return Scan{tasks, finder->jobs().ended(), finder->jobs().problem()};
        },
        [this](const Scan& scan) { takeScan(scan); });
}

void HostMonitor::takeScan(const Scan& scan) {
    m_isScanning = false;
    // A cluster's programs are often installed where it is not in use, so their errors matter only to its users.
    const bool hasJobs =
        std::ranges::any_of(m_tasks, &Task::isWholeJob) || !m_catalogSync.catalog().openJobs().isEmpty();
    if (std::exchange(m_schedulerProblem, scan.problem) != scan.problem && scan.problem && m_scope == AllRuns &&
        scan.problem->kind != Problem::Unreachable && hasJobs)
        emit problemArose(*scan.problem);
    m_hasAnswered = m_hasAnswered || !m_host->outage();
    const bool isFirst = !std::exchange(m_hasScanned, true);
    if (!isFirst && scan.tasks == m_tasks && scan.ended == m_ended)
        return;
    qCDebug(engineLog) << "The host" << m_host->name() << "has" << scan.tasks.size() << "tasks";
    m_tasks = scan.tasks;
    m_ended = scan.ended;
    m_catalogSync.edit([scan, host = m_host](RunCatalog& catalog) {
        for (const Task& task : scan.tasks) {
            if (task.isOwn && isWorthRemembering(*host, task))
                catalog.remember(task);
        }
        catalog.noteEnds(scan.ended);
    });
    reconcile();
    emit tasksChanged();
    if (isFirst)
        emit reachChanged();
}

HostMonitor::Entry& HostMonitor::entryFor(const QString& id) {
    Entry& entry = m_entries[id];
    if (!entry.reader)
        entry.reader = std::make_shared<RunReader>(m_host);
    return entry;
}

/// Brings the entries in line with the tasks, the remembered runs and the selection.
void HostMonitor::reconcile() {
    if (m_scope == FollowedRun) {
        reconcileFollowed();
        return;
    }
    QMap<QString, const Task*> live;
    QList<std::pair<QString, QString>> moves;
    QStringList gone;
    for (const Task& task : std::as_const(m_tasks)) {
        if (!task.isOwn && !m_listsOtherUsers && !m_catalogSync.catalog().runs.contains(idOf(task))) {
            gone += idOf(task);
            continue;
        }
        live.insert(idOf(task), &task);
        entryFor(idOf(task));
        const auto before = std::ranges::find_if(m_entries, [&](const auto& entry) {
            return entry.second.context.task && entry.second.context.task->id == task.id;
        });
        if (before != m_entries.end() && before->first != idOf(task)) {
            moves.append({before->first, idOf(task)});
            if (before->second.context.record.location.folder.isEmpty() &&
                !m_catalogSync.catalog().runs.contains(before->first))
                gone += before->first;
        }
        if (idOf(task) != temporaryId(task))
            gone += temporaryId(task);
    }
    for (const RunRecord& record : m_catalogSync.catalog().runs) {
        if (!record.isForgotten)
            entryFor(record.location.path());
    }
    const QSet<qint64> tiedPids = tiedPidsOf(m_tasks);
    for (auto& [id, entry] : m_entries) {
        RunContext context = entry.context;
        const auto stored = m_catalogSync.catalog().runs.find(id);
        if (stored != m_catalogSync.catalog().runs.end())
            context.record = *stored;
        context.task.reset();
        context.tiedPids = tiedPids;
        if (const Task* task = live.value(id)) {
            context.task = *task;
            context.record.location.folder = task->runDir;
            if (task->runDir.isEmpty())
                context.record.location = locationOf(*task);
            context.record.noteTask(*task);
        } else if (context.record.isForgotten) {
            gone += id;
        } else {
            context.record.noteEnds(m_ended);
            // It left nothing to show. The waiting rest of an array goes on under another number.
            if (const auto& job = context.record.job;
                job && job->status == ClusterJob::Pending && context.record.location.path().isEmpty())
                gone += id;
        }
        const bool isFull = m_watched.contains(id) || (context.task && m_tasksReadInFull.contains(context.task->id));
        context.depth = isFull ? RunContext::Full : RunContext::Summary;
        if (std::exchange(entry.context, context) != context) {
            entry.due = Deadline();
            entry.isStale = true;
        }
    }
    gone.removeIf([this](const QString& id) { return m_entries.erase(id) == 0; });
    for (const auto& [from, to] : moves)
        emit runMoved(from, to);
    for (const QString& id : gone)
        emit runRemoved(id);
    for (auto& [id, entry] : m_entries) {
        if (m_outage && !entry.snapshot)
            publish(id, entry);
    }
    pollDue();
}

void HostMonitor::reconcileFollowed() {
    if (!m_hasScanned || !m_catalogSync.isLoaded() || !lists(kFollowedRun))
        return;
    Entry& entry = entryFor(kFollowedRun);
    RunContext context = updatedContext(entry.context, {m_catalogSync.catalog(), m_tasks, m_ended});
    context.record.ending.reset();
    if (std::exchange(entry.context, context) != context) {
        entry.due = Deadline();
        entry.isStale = true;
    }
    pollDue();
}

void HostMonitor::pollDue() {
    // Before the tasks are known, a live run would show as ended. A local scan that hangs is not waited for.
    if (m_outage || (!knowsTasks() && (m_host->isRemote() || !m_scanDue.hasExpired())))
        return;
    auto reading = std::ranges::count_if(m_entries, [this](const auto& entry) {
        return entry.second.isBusy && !entry.second.slotRelease.hasExpired() && !isAlone(entry.first);
    });

    for (auto& [id, entry] : m_entries) {
        if (!entry.isBusy && entry.due.hasExpired() && (isAlone(id) || reading++ < kParallelReads))
            poll(id, entry);
    }
}

std::chrono::milliseconds HostMonitor::pauseAfter(const QString& id, const RunSummary& snapshot) const {
    if (isAlone(id))
        return kWatchedPause;
    return isLive(snapshot.state())
               ? kLivePause
               : std::max<std::chrono::milliseconds>(kDormantPause, kDormantPauseEach * m_entries.size());
}

void HostMonitor::poll(const QString& id, Entry& entry) {
    entry.isBusy = true;
    entry.isStale = false;
    entry.slotRelease.setRemainingTime(kCountsAsBlocked);
    const std::optional<Task>& task = entry.context.task;
    const bool checksTask = isAlone(id) && task && !task->isWholeJob() && task->id != entry.goneTask;
    executor().submit(
        this,
        [host = m_host, reader = entry.reader, context = entry.context, top = checksTask ? task->id : ProcessId()] {
            const bool isGone = top.pid > 0 && host->processes()->process(top.pid).value_or(Process()).id != top;
            return std::pair(reader->poll(context), isGone ? top : ProcessId());
        },
        [this, id, reader = std::weak_ptr(entry.reader)](const std::pair<SummaryPtr, ProcessId>& reading) {
            const auto found = m_entries.find(id);
            if (found == m_entries.end() || found->second.reader != reader.lock())
                return;
            if (reading.second.pid > 0) { // The end of the run in view should not wait for the next regular scan.
                found->second.goneTask = reading.second;
                m_scanDue = Deadline();
            }
            takeReading(id, found->second, reading.first);
        });
}

void HostMonitor::takeReading(const QString& id, Entry& entry, const SummaryPtr& snapshot) {
    entry.isBusy = false;
    if (!entry.isStale && snapshot->loadedShare == 0 && m_host->isRemote() && m_watched.contains(id) &&
        m_scope == AllRuns)
        entry.due.setRemainingTime(kLastScreenFirst);
    else if (entry.isStale || !snapshot->isLoaded())
        entry.due = Deadline();
    else
        entry.due.setRemainingTime(pauseAfter(id, *snapshot));
    const bool isNew = std::exchange(entry.reading, snapshot) != snapshot;
    if (isNew && snapshot->isLoaded())
        qCDebug(runsLog) << "Read" << snapshot->name << "on the host" << m_host->name() << "up to step"
                         << snapshot->step.value_or(0) << "with the state" << stateName(snapshot->state());
    const RunRecord record = entry.context.record; // Whoever is told of the reading may remove the entry.
    if (knowsTasks() || !m_host->isRemote())       // Else its task is from before a loss of the link.
        publish(id, entry);
    if (isNew && snapshot->isLoaded())
        storeFacts(id, record, *snapshot);
    pollDue();
}

void HostMonitor::storeFacts(const QString& id, const RunRecord& record, const RunSummary& run) {
    if (run.state() == State::Failed && !record.taskLog.isEmpty())
        m_catalogSync.edit(notingFailure(id == kFollowedRun ? run.runDir : id, run.verdict, m_host->nowMs()));
    if (id == record.location.folder && record.shownRun != run.runNumber &&
        (run.runCount > 1 || !record.alias.isEmpty() || !record.dismissed.isEmpty() || record.shownRun > 0))
        m_catalogSync.edit([id, newest = run.runNumber, count = run.runCount](RunCatalog& catalog) {
            catalog.noteRuns(id, newest, count);
        });
    if (m_scope == AllRuns && m_host->isRemote() && asEnding(run.state()) != record.ending)
        editRecord(id, [state = run.state()](RunRecord& stored) { stored.ending = asEnding(state); });
}

} // namespace tw
