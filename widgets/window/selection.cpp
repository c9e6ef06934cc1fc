#include "window/selection.h"

namespace tw {

Selection::Selection(Monitor* monitor, std::function<QString()> fallback, QObject* parent)
    : QObject(parent), m_monitor(monitor), m_fallback(std::move(fallback)) {
    connect(monitor, &Monitor::opened, this, &Selection::choose);
    connect(monitor, &Monitor::runMoved, this, [this](const QString& from, const QString& to) {
        if (from == m_id)
            set(to, true);
    });
    connect(monitor, &Monitor::runRemoved, this, [this](const QString& id) {
        if (id == m_id)
            set({}, false);
    });
}

void Selection::choose(const QString& id) {
    m_awaitedPid = 0;
    set(id, true);
}

void Selection::chooseTaskOf(qint64 pid) {
    m_awaitedPid = pid;
    m_awaitEnd.setRemainingTime(std::chrono::seconds(5));
    m_monitor->refresh();
    review();
}

void Selection::review() {
    const QList<Task>& tasks = m_monitor->tasks();
    if (const auto awaited =
            std::ranges::find_if(tasks, [this](const Task& task) { return task.hasPid(m_awaitedPid); });
        awaited != tasks.end())
        choose(Monitor::idOf(*awaited));
    if (m_awaitEnd.hasExpired())
        m_awaitedPid = 0;
    if (m_isFirm || isAwaitingTask() || !m_monitor->hasLooked())
        return;
    if (const auto own = std::ranges::find_if(tasks, &Task::isOwn); own != tasks.end())
        set(Monitor::idOf(*own), true);
    else if (m_id.isEmpty() && (m_monitor->hasReadAll() || m_awaitEnd.hasExpired()))
        set(m_fallback(), false);
}

void Selection::set(const QString& id, bool isFirm) {
    m_isFirm = isFirm;
    if (std::exchange(m_id, id) == id)
        return;
    m_monitor->watch(id);
    emit changed();
}

} // namespace tw
