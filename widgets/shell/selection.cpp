#include "shell/selection.h"

namespace tw {

Selection::Selection(Engine* engine, std::function<QString()> fallback, QObject* parent)
    : QObject(parent), m_engine(engine), m_fallback(std::move(fallback)) {

    connect(engine, &Engine::runMoved, this, [this](const QString& from, const QString& to) {
        if (const qsizetype place = m_compared.indexOf(from); place >= 0) {
            QStringList ids = m_compared;
            ids[place] = to;
            chooseAll(ids);
        } else if (from == m_id) {
            set(to, true);
        }
    });
    connect(engine, &Engine::runRemoved, this, [this](const QString& id) {
        if (QStringList ids = m_compared; ids.removeAll(id) > 0)
            chooseAll(ids);
        else if (id == m_id)
            set({}, false);
    });
}

void Selection::choose(const QString& id) {
    m_awaitedPid = 0;
    set(id, true);
}

void Selection::chooseAll(const QStringList& ids) {
    if (ids.size() < 2) {
        choose(ids.value(0));
        return;
    }
    m_awaitedPid = 0;
    m_isFirm = true;
    m_id = ids.contains(m_id) ? m_id : ids.first();
    if (std::exchange(m_compared, ids) == ids)
        return;
    m_engine->send(command::Watch{ids});
    emit changed();
}

void Selection::chooseTaskOf(qint64 pid) {
    m_awaitedPid = pid;
    m_awaitEnd.setRemainingTime(std::chrono::seconds(5));
    m_engine->send(command::Refresh{});
    review();
}

void Selection::review() {
    const QList<Task>& tasks = m_engine->tasks();
    if (const auto awaited = std::ranges::find_if(
            tasks, [this](const Task& task) { return task.hostName.isEmpty() && task.hasPid(m_awaitedPid); });
        awaited != tasks.end())
        choose(Engine::idOf(*awaited));
    if (m_awaitEnd.hasExpired())
        m_awaitedPid = 0;
    if (m_isFirm || isAwaitingTask() || !m_engine->hasLooked())
        return;
    if (const auto own = std::ranges::find_if(tasks, &Task::isOwn); own != tasks.end())
        set(Engine::idOf(*own), true);
    else if (m_id.isEmpty() && (m_engine->hasReadAll() || m_awaitEnd.hasExpired()))
        set(m_fallback(), false);
}

void Selection::set(const QString& id, bool isFirm) {
    m_isFirm = isFirm;
    const bool wasComparing = !std::exchange(m_compared, {}).isEmpty();
    if (std::exchange(m_id, id) == id && !wasComparing)
        return;
    m_engine->send(command::Watch{{id}});
    emit changed();
}

} // namespace tw
