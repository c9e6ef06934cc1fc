#include "shell/watchman.h"

#include "analysis/resuming.h"
#include "engine/stopper.h"
#include "hosts/devices/release.h"

#include <QThread>

namespace tw {

Watchman::Watchman(Engine* engine, Notifier* notifier, std::chrono::seconds grace, QObject* parent)
    : QObject(parent), m_engine(engine), m_grace(grace) {
    connect(engine, &Engine::runChanged, this, [this, notifier](const QString& id, const SnapshotPtr& run) {
        if (run->isDemo || (run->task && !run->task->isOwn) || (isOver(run->state()) && !m_detectors.contains(id)))
            return;
        for (const Notice& notice : m_detectors[id].observe(id, *run))
            notifier->send(notice);
    });
    connect(engine, &Engine::runRemoved, this, [this](const QString& id) { m_detectors.remove(id); });
    connect(&m_timer, &QTimer::timeout, this, &Watchman::checkGuards);
    m_timer.setInterval(std::chrono::milliseconds(250));
}

bool Watchman::isGuarded(const Task& task) const {
    return m_guards.contains(task.id) && !m_guards.at(task.id).kinds.isEmpty();
}

void Watchman::setGuarded(const Task& task, bool isGuarded) {
    m_guards[task.id].kinds = isGuarded ? Guard::ruinousKinds() : QStringList();
    m_timer.start();
    checkGuards();
}

bool Watchman::awaitsCheckpoint(const Task& task) const {
    return m_guards.contains(task.id) && m_guards.at(task.id).awaitsCheckpoint;
}

void Watchman::setAwaitsCheckpoint(const Task& task, bool awaits) {
    m_guards[task.id].awaitsCheckpoint = awaits;
    m_timer.start();
    checkGuards();
}

void Watchman::checkGuards() {
    const QList<Task> tasks = m_engine->tasks();
    std::erase_if(m_guards, [&](const auto& entry) { return std::ranges::count(tasks, entry.first, &Task::id) == 0; });
    for (const Task& task : tasks) {
        const auto guard = m_guards.find(task.id);
        const SnapshotPtr run = m_engine->snapshot(Engine::idOf(task));
        if (guard == m_guards.end() || !run || !run->task || run->task->id != task.id)
            continue;
        if (const auto reason = guard->second.check(*run, QDateTime::currentMSecsSinceEpoch())) {
            m_guards.erase(guard);
            stop(task, *reason, wouldSaveOverLastGood(*run) ? std::chrono::seconds(0) : m_grace);
        }
    }
    if (m_guards.empty())
        m_timer.stop();
}

void Watchman::stop(const Task& task, const QString& reason, std::chrono::seconds grace) {
    if (!task.isWholeJob()) // Its scheduler may yet refuse.
        m_engine->noteStopped(task, reason);
    executor().submit(
        this,
        [host = m_engine->host(task.hostName), task, tasks = m_engine->tasks(), grace] {
            const HeldDevices held = findHeldDevices(host, task, tasks);
            Stopper stopper(host, task, grace);
            StopProgress progress = stopper.advance();
            for (; progress.phase != StopProgress::Done; progress = stopper.advance())
                QThread::msleep(100);
            return std::pair(progress, awaitRelease(host, held));
        },
        [this, task, reason](const std::pair<StopProgress, DeviceRelease>& outcome) {
            if (!outcome.first.refusal)
                m_engine->noteStopped(task, reason);
            QStringList sentences = outcome.first.shortcomings();
            emit stopped((sentences << describe(outcome.second)).join(u' ').trimmed());
        },
        Executor::Essential);
}

} // namespace tw
