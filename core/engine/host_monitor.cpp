#include "engine/host_monitor.h"

#include "base/lists.h"
#include "base/logging.h"
#include "engine/attaching.h"
#include "formats/databases/database_runs.h"
#include "runs/unreachable.h"

#include <QDateTime>

namespace tw {
namespace {

constexpr std::chrono::milliseconds kTick(250);
constexpr std::chrono::seconds kScanPause(2);
constexpr auto kFollowedKey = "followed"_L1;

QString temporaryKey(const Task& task) { return u"task:%1:%2"_s.arg(task.id.pid).arg(task.id.startTicks); }

bool hasReadFollowed(const RunPoller& poller) {
    const SummaryPtr run = poller.runs().value(kFollowedKey).reading;
    return run && (run->isLoaded() || run->lastLoaded);
}

void sortNewestFirst(QList<RunContext>& runs, const Host& host) {
    const QStringList folders = mapped(runs, [](const RunContext& run) { return run.record.location.folder; });
    QHash<QString, qint64> modifiedMs;
    for (const auto& info : statFilesAndRuns(host, folders))
        modifiedMs.insert(info.valueOr({}).path, info.valueOr({}).modifiedMs);
    std::ranges::stable_sort(runs, std::greater(),
                             [&](const RunContext& run) { return modifiedMs.value(run.record.location.folder); });
}

} // namespace

HostMonitor::HostMonitor(HostPtr host, const RunStore& store, const RunSelection& selection, Engine* engine)
    : QObject(engine), m_host(std::move(host)), m_selection(selection), m_engine(engine),
      m_finder(std::make_shared<TaskFinder>(m_host, kCountsAsBlocked)),
      m_catalog(m_host, store.of(*m_host), !selection.followed),
      m_poller(m_host, m_host->isRemote() && !selection.followed),
      m_kept(m_host->name(), HistoryStore(store.historyFolder())) {
    connect(&m_catalog, &CatalogSync::changed, this, &HostMonitor::update);
    connect(&m_catalog, &CatalogSync::changed, this, &HostMonitor::announceLook);
    connect(&m_catalog, &CatalogSync::problemArose, engine, &Engine::problemArose);
    connect(&m_poller, &RunPoller::wasRead, this, &HostMonitor::takeReading);
    connect(&m_poller, &RunPoller::taskEnded, this, [this] { m_scanDue = Deadline(); });
    connect(&m_timer, &QTimer::timeout, this, &HostMonitor::tick);
    m_timer.start(selection.isUnattended ? 2 * kTick : kTick);
    if (selection.isUnattended)
        m_poller.setUnattended();
    if (selection.under.host == m_host->name() && !selection.under.path.isEmpty())
        m_catalog.alsoLookIn(selection.under.path);
    m_catalog.sync();
    if (!selection.followed) {
        connect(&m_poller, &RunPoller::detailWasRead, this, &HostMonitor::keepCopy);
        connect(&m_kept, &KeptRuns::loaded, this, [this](const QString& key) {
            if (m_outage)
                publish(key);
        });
        tick();
        return;
    }
    m_poller.setContext(kFollowedKey, *selection.followed);
    m_poller.setRunInView(kFollowedKey);
    m_scanDue.setRemainingTime(kScanPause);
    m_knowsTasks = true;
    pollDue();
}

QString HostMonitor::keyOf(const Task& task) {
    const QString path = locationOf(task).path();
    return path.isEmpty() || task.sharesRunDir ? temporaryKey(task) : path;
}

bool HostMonitor::hasReadAll() const {
    return hasLooked() && !m_kept.isLoading() &&
           std::all_of(m_poller.runs().keyBegin(), m_poller.runs().keyEnd(), [this](const QString& key) {
               const SummaryPtr run = m_engine->snapshot(idOf(key));
               return run && run->isLoaded() && (!m_selection.watched.contains(idOf(key)) || detailOf(run) || m_outage);
           });
}

void HostMonitor::refresh() {
    scanSoon();
    m_poller.makeAllDue();
    m_catalog.lookAround();
    tick();
}

void HostMonitor::open(const QString& path) {
    ++m_opening;
    executor().submit(
        this,
        [host = m_host, path, state = HostState{m_catalog.catalog(), m_scan}] {
            if (const auto outage = host->reach())
                return NamedRuns{.problems = {{Problem::NotConnected, host->name(), outage->reason}}};
            NamedRuns named = lookUpRuns(host, path, state);
            if (named.runs.size() > 1)
                sortNewestFirst(named.runs, *host);
            return named;
        },
        std::bind_front(&HostMonitor::takeOpened, this));
}

void HostMonitor::takeOpened(const NamedRuns& named) {
    --m_opening;
    announceLook();
    if (const std::optional<Task> task = named.namesTask ? named.runs.first().task : std::nullopt) {
        refresh();
        emit m_engine->opened({idOf(keyOf(*task))});
        return;
    }
    m_catalog.edit([named, nowMs = QDateTime::currentMSecsSinceEpoch()](RunCatalog& catalog) {
        for (const RunContext& run : named.runs)
            catalog.remember(run.record.location);
        if (!named.parentFolder.isEmpty() && !catalog.folders.contains(named.parentFolder))
            catalog.folders.insert(named.parentFolder, nowMs);
    });
    const RunIds ids = mapped(named.runs, [this](const RunContext& run) { return idOf(run.record.location.path()); });
    if (!ids.isEmpty())
        emit m_engine->opened(ids);
    if (!named.problems.isEmpty())
        emit m_engine->problemArose(named.problems.last());
}

void HostMonitor::carryOut(const command::Forget& forget) {
    if (contextOf(forget.id.key).task || !m_poller.remove(forget.id.key))
        return;
    editRecord(forget.id.key, [](RunRecord& record) { record.isForgotten = true; });
    if (m_host->isRemote())
        m_kept.forget(forget.id.key);
    m_engine->removeRun(forget.id);
}

void HostMonitor::carryOut(const command::WatchJob& watch) {
    if (const auto job = std::ranges::find(otherJobs(), watch.id.key, &keyOf); job != otherJobs().end())
        m_catalog.edit(choosingJob(*job));
    scanSoon();
}

void HostMonitor::carryOut(const command::Attach& attach) {
    executor().submit(
        this,
        [host = m_host, run = contextOf(attach.id.key), path = attach.path, tasks = tasks()] {
            return attachmentOf(*host, run, path, tasks);
        },
        [this, before = attach.id](const Result<Attachment>& attachment) {
            if (!attachment) {
                emit m_engine->problemArose(attachment.problem());
                return;
            }
            if (!attachment->runPath.isEmpty() && attachment->runPath != before.key)
                emit m_engine->runMoved(before, idOf(attachment->runPath));
            m_catalog.edit(attachment->store);
            scanSoon();
        });
}

void HostMonitor::carryOut(const command::Rename& rename) {
    editRecord(rename.id.key, [name = rename.name](RunRecord& record) { record.alias = name; });
}

void HostMonitor::carryOut(const command::Annotate& annotate) {
    editRecord(annotate.id.key,
               [annotation = annotate.annotation](RunRecord& record) { record.annotation = annotation; });
}

void HostMonitor::carryOut(const command::Dismiss& dismiss) {
    editRecord(dismiss.id.key, [dismiss](RunRecord& record) {
        record.dismissed.removeAll(dismiss.findingKey);
        if (dismiss.isDismissed)
            record.dismissed += dismiss.findingKey;
    });
}

void HostMonitor::carryOut(const command::KeepColours& keep) {
    m_catalog.edit([keep, host = m_host->name()](RunCatalog& catalog) {
        for (const auto& [id, colour] : keep.colours.asKeyValueRange()) {
            if (id.host == host && catalog.runs.contains(id.key) && !catalog.runs.value(id.key).colour)
                catalog.runs[id.key].colour = colour;
        }
    });
}

void HostMonitor::noteStopped(const Task& task, const QString& reason) {
    const auto markStopped = [reason, nowMs = m_host->nowMs()](RunRecord& record) {
        record.stoppedMs = nowMs;
        record.stopReason = reason;
    };
    // The task's folder may have become known since the user asked.
    const auto live = std::ranges::find(tasks(), task.id, &Task::id);
    const Task stopped = live == tasks().end() ? task : *live;
    if (isWorthRemembering(*m_host, stopped))
        m_catalog.edit([stopped, markStopped](RunCatalog& catalog) { markStopped(catalog.remember(stopped)); });
    editRecord(m_selection.followed ? QString(kFollowedKey) : keyOf(stopped), markStopped);
    scanSoon();
}

void HostMonitor::noteEarlierStop(const QString& key, const QString& reason, qint64 stoppedMs) {
    editRecord(key, [reason, stoppedMs](RunRecord& record) {
        if (record.stoppedMs == 0 && record.taskSeenMs <= stoppedMs) {
            record.stoppedMs = stoppedMs;
            record.stopReason = reason;
        }
    });
}

void HostMonitor::editRecord(const QString& key, const std::function<void(RunRecord&)>& change) {
    if (lists(key)) {
        RunContext context = contextOf(key);
        change(context.record);
        m_poller.setContext(key, context);
    }
    m_catalog.editRecord(key, change);
}

void HostMonitor::tick() {
    if (const bool lacks = executor().lacksThreads(); !std::exchange(m_lacksThreads, lacks) && lacks)
        emit m_engine->problemArose({Problem::NoThread});
    noteOutage();
    // A command has just scanned the host. Another scan would only hold up its first reading, on the same connection.
    if (m_selection.followed && m_host->isRemote() && !m_scanDue.hasExpired() && !hasReadFollowed(m_poller))
        m_scanDue.setRemainingTime(kScanPause);
    if (m_scanDue.hasExpired() && !std::exchange(m_isScanning, true)) {
        m_scanDue.setRemainingTime(kScanPause);
        m_catalog.sync();
        executor().submit(
            this,
            [finder = m_finder, catalog = m_catalog.catalog(), isThorough = std::exchange(m_wantsThoroughScan, false)] {
                return scanHost(*finder, catalog, isThorough);
            },
            std::bind_front(&HostMonitor::takeScan, this));
    }
    pollDue();
}

void HostMonitor::noteOutage() {
    const std::optional<Outage> outage = m_host->outage();
    if (std::exchange(m_outage, outage) == outage)
        return;
    m_poller.makeAllDue();
    m_kept.noteLinkChange();
    if (m_outage) {
        for (const QString& key : m_poller.runs().keys())
            publish(key);
    } else { // Each run stays unreachable until it has been read again.
        m_knowsTasks = false;
        scanSoon();
    }
    emit m_engine->hostsChanged();
    announceLook();
}

void HostMonitor::scanSoon() {
    m_scanDue = Deadline();
    m_wantsThoroughScan = true;
}

void HostMonitor::takeScan(const HostScan& scan) {
    m_isScanning = false;
    const HostScan before = std::exchange(m_scan, scan);
    // A cluster's programs are often installed where it is not in use, so their errors matter only to its users.
    const bool hasJobs =
        std::ranges::any_of(before.tasks, &Task::isWholeJob) || !m_catalog.catalog().openJobs().isEmpty();
    if (const auto& problem = scan.schedulerProblem;
        problem && problem != before.schedulerProblem && problem->kind != Problem::Unreachable && hasJobs)
        emit m_engine->problemArose(*problem);
    const bool isFirstAnswer = !m_host->outage() && !std::exchange(m_hasAnswered, true);
    const bool isFirst = !std::exchange(m_knowsTasks, true) || isFirstAnswer;
    if (!isFirst && scan.tasks == before.tasks && scan.endedJobs == before.endedJobs &&
        scan.otherJobs == before.otherJobs && scan.unexamined == before.unexamined)
        return;
    qCDebug(engineLog) << "The host" << m_host->name() << "has" << scan.tasks.size() << "tasks";
    m_catalog.edit(rememberingScan(m_host, scan));
    update();
    emit tasksChanged();
    if (isFirst) {
        emit m_engine->hostsChanged();
        announceLook();
    }
}

void HostMonitor::update() {
    if (!m_selection.followed)
        updateList();
    else if (m_hasAnswered && m_catalog.isLoaded())
        m_poller.setContext(kFollowedKey, followedContext(contextOf(kFollowedKey), {m_catalog.catalog(), m_scan}));
    pollDue();
}

void HostMonitor::updateList() {
    const QMap<QString, RunRecord>& records = m_catalog.catalog().runs;
    QMap<QString, const Task*> listed; // Each run with its live task, or null.
    std::map<ProcessId, QString> earlierKeys;
    for (const auto& [key, run] : m_poller.runs().asKeyValueRange()) {
        listed.insert(key, nullptr);
        if (run.context.task)
            earlierKeys.emplace(run.context.task->id, key);
    }
    for (const auto& [key, record] : records.asKeyValueRange()) {
        if (!record.isForgotten)
            listed.insert(key, nullptr);
    }
    QList<std::pair<QString, QString>> moves;
    QStringList gone;
    for (const Task& task : tasks()) {
        const QString key = keyOf(task);
        if (!task.isOwn && !m_selection.listsOtherUsers && !records.contains(key)) {
            gone += key;
            continue;
        }
        listed.insert(key, &task);
        if (const QString before = earlierKeys[task.id]; !before.isEmpty() && before != key) {
            moves.append({before, key});
            if ((task.isPythonJob || contextOf(before).record.location.folder.isEmpty()) && !records.contains(before))
                gone += before;
        }
        if (key != temporaryKey(task))
            gone += temporaryKey(task);
    }
    for (const auto& [key, task] : listed.asKeyValueRange()) {
        const auto stored = records.contains(key) ? std::optional(records[key]) : std::nullopt;
        RunContext context = updatedContext(contextOf(key), stored, task, m_scan);
        // A guard needs the run's settings, to know whether a polite stop would save over the last good checkpoint.
        const bool isFull = m_selection.watched.contains(idOf(key)) || (task && m_engine->guardOf(task->id).isArmed());
        context.depth = isFull ? RunContext::Full : RunContext::Summary;
        m_poller.setContext(key, context);
        // The waiting rest of an array goes on under another number, and leaves nothing to show.
        const RunRecord& record = context.record;
        const bool hasLeftQueue =
            record.job && record.job->status == ClusterJob::Pending && record.location.path().isEmpty();
        const bool hasRejoinedItsFolder = record.location.number > 0 && !stored;
        if (!task && (record.isForgotten || hasLeftQueue || hasRejoinedItsFolder))
            gone += key;
    }
    RunIds watched = m_selection.watched;
    watched.removeIf([this](const RunId& id) { return id.host != m_host->name(); });
    m_poller.setRunInView(watched.size() == 1 ? watched.first().key : QString());

    gone.removeIf([this](const QString& key) { return !m_poller.remove(key); });
    for (const auto& [from, to] : moves)
        emit m_engine->runMoved(idOf(from), idOf(to));
    for (const QString& key : gone)
        m_engine->removeRun(idOf(key));
    for (const QString& key : m_outage ? m_poller.runs().keys() : QStringList())
        publish(key);
}

void HostMonitor::pollDue() {
    // Before the tasks are known, a live run would show as ended. A local scan that hangs is not waited for.
    if (!m_outage && (m_knowsTasks || (!m_host->isRemote() && m_scanDue.hasExpired())))
        m_poller.pollDue();
}

void HostMonitor::takeReading(const QString& key, bool isNew) {
    const SummaryPtr run = m_poller.runs().value(key).reading;
    const RunRecord record = contextOf(key).record;
    if (m_knowsTasks || !m_host->isRemote()) // Else its task is from before a loss of the link.
        publish(key);
    if (isNew && run->isLoaded()) {
        qCDebug(runsLog) << "Read" << run->name << "on the host" << m_host->name() << "up to step"
                         << run->step.value_or(0) << "with the state" << stateName(run->state());
        storeFacts(key, record, *run);
    }
    pollDue();
}

void HostMonitor::storeFacts(const QString& key, const RunRecord& record, const RunSummary& run) {
    if (run.state() == State::Failed && run.status.basis == RunStatus::Log)
        m_catalog.editRecord(!m_selection.followed              ? key
                             : splitDatabaseAddress(run.runDir) ? record.location.path()
                                                                : run.address(),
                             [cause = run.status.evidence, nowMs = m_host->nowMs()](RunRecord& stored) {
                                 if (!stored.taskLog.isEmpty() && std::exchange(stored.failure, cause) != cause)
                                     stored.failedMs = nowMs;
                             });
    if (m_selection.followed) // The rest serves only the list.
        return;
    if (key == record.location.folder && record.shownRun != run.runNumber &&
        (run.runCount > 1 || !record.alias.isEmpty() || record.annotation != Annotation() ||
         !record.dismissed.isEmpty() || record.shownRun > 0))
        m_catalog.edit([key, newest = run.runNumber, count = run.runCount](RunCatalog& catalog) {
            catalog.noteRuns(key, newest, count);
        });
    const auto endingOf = [](State state) { return isOver(state) ? std::optional(state) : std::nullopt; };
    if (m_host->isRemote() && endingOf(run.state()) != record.ending)
        editRecord(key, [endingOf, state = run.state()](RunRecord& stored) { stored.ending = endingOf(state); });
}

void HostMonitor::keepCopy(const QString& key, const DetailPtr& run, bool isReadInFull) {
    if (m_catalog.catalog().runs.contains(key)) // Only a remembered run is listed after a restart.
        m_kept.keep(key, run, isReadInFull);
}

void HostMonitor::publish(const QString& key) {
    RunPoller::Run run = m_poller.runs().value(key);
    if (m_selection.followed) // Scripts act on the answer, and the run may have been launched again since it ended.
        run.context.record.ending.reset();
    else if (m_outage)
        run.reading = m_kept.lastKnown(key, run.reading, m_selection.watched.contains(idOf(key)));
    const SummaryPtr shown =
        m_outage ? whileUnreachable(run.reading, m_host, run.context.record, *m_outage) : run.reading;
    if (lists(key) && shown != m_engine->snapshot(idOf(key)))
        m_engine->publishRun(idOf(key), shown);
}

} // namespace tw
