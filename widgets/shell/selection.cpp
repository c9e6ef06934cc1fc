#include "shell/selection.h"

namespace tw {

Selection::Selection(Engine* engine, QObject* parent) : QObject(parent), m_engine(engine) {
    m_wait.setSingleShot(true);
    m_wait.start(std::chrono::seconds(2));
    m_choiceDue.setSingleShot(true);
    connect(&m_wait, &QTimer::timeout, this, [this] {
        m_awaitedPid = 0;
        chooseByItself();
    });
    connect(&m_choiceDue, &QTimer::timeout, this, &Selection::chooseByItself);
    const auto update = [this] {
        m_choiceDue.start(0); // Not at once: choosing sends a command, and the engine is still publishing.
        emit updated();
    };
    connect(engine, &Engine::runMoved, this, [this](const RunId& from, const RunId& to) {
        if (RunIds ids = m_ids; ids.contains(from)) {
            std::ranges::replace(ids, from, to);
            set(ids);
        }
    });
    connect(engine, &Engine::runRemoved, this, [this](const RunId& id) {
        if (RunIds ids = m_ids; ids.removeAll(id) > 0)
            set(ids);
    });
    connect(engine, &Engine::noticeClicked, this, [this](const RunId& id) {
        if (m_engine->snapshot(id))
            choose(id);
    });
    connect(engine, &Engine::runRemoved, this, update);
    connect(engine, &Engine::runChanged, this, update);
    connect(engine, &Engine::hostsChanged, this, update);
    connect(engine, &Engine::tasksChanged, this, &Selection::chooseByItself);
    connect(engine, &Engine::looked, this, &Selection::chooseByItself);
}

void Selection::startOnAllJobs() {
    showAllJobs();
    m_staysOnAllJobs = true;
}

void Selection::chooseOpened(const RunId& id) {
    if (!m_staysOnAllJobs)
        choose(id);
}

void Selection::chooseAll(const RunIds& ids) {
    m_awaitedPid = 0;
    set(ids);
}

void Selection::pointAt(const RunId& id) {
    if (m_ids.contains(id))
        m_id = id;
    emit updated();
}

void Selection::watchJob(const Task& job) {
    m_engine->send(command::WatchJob{Engine::idOf(job)});
    chooseTaskOf(job.id.pid, job.hostName);
}

void Selection::chooseTaskOf(qint64 pid, const QString& host) {
    if (m_staysOnAllJobs)
        return;
    m_awaitedHost = host;
    m_awaitedPid = pid;
    m_wait.start(std::chrono::seconds(5));
    m_engine->send(command::Refresh{});
    chooseByItself();
}

void Selection::chooseByItself() {
    m_staysOnAllJobs = m_staysOnAllJobs && !m_engine->hasLooked();
    const QList<Task> tasks = m_engine->tasks();
    if (const auto awaited = std::ranges::find_if(
            tasks, [this](const Task& task) { return task.hostName == m_awaitedHost && task.hasPid(m_awaitedPid); });
        awaited != tasks.end())
        choose(Engine::idOf(*awaited));
    if (!m_hasChosen && !isAwaitingTask() && m_engine->hasLooked())
        chooseFirstPage();
    emit updated();
}

void Selection::chooseFirstPage() {
    RunIds own;
    for (const Task& task : m_engine->tasks()) {
        if (task.isOwn)
            own += Engine::idOf(task);
    }
    const bool haveHostsAnswered =
        std::ranges::all_of(m_engine->hosts(), [](const HostStatus& host) { return host.hasAnswered || host.outage; });
    const bool knowsEnough = m_startsOnRun ? !own.isEmpty() || m_engine->hasReadAll() : haveHostsAnswered;
    if (!knowsEnough && m_wait.isActive())
        return;
    const bool isStart = !std::exchange(m_hasStarted, true);
    if (isStart && m_startsOnRun) {
        set({own.isEmpty() ? newestRun() : own.first()});
    } else if (own.size() == 1) {
        // After the start, a task takes the page only while there is nothing else to look at.
        const QMap<RunId, SummaryPtr>& runs = m_engine->snapshots();
        if (isStart || runs.size() == runs.count(own.first()))
            set(own);
    }
}

RunId Selection::newestRun() const {
    const QMap<RunId, SummaryPtr>& runs = m_engine->snapshots();
    const auto newest = std::ranges::max_element(runs, {}, &RunSummary::startedMs);
    return newest == runs.end() ? RunId() : newest.key();
}

void Selection::set(const RunIds& ids) {
    m_hasChosen = m_hasStarted = true;
    m_id = ids.contains(m_id) ? m_id : ids.value(0);
    if (const RunIds shown = ids.isEmpty() ? RunIds{m_id} : ids; std::exchange(m_ids, shown) == shown)
        return;
    m_engine->send(command::Watch{m_ids});
    emit changed();
    emit updated();
}

} // namespace tw
