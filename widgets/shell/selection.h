#pragma once

#include "engine/engine.h"

#include <QTimer>

namespace tw {

/// Decides which run is shown. The user's choice stands; without one, it is the user's own newest task.
class Selection : public QObject {
    Q_OBJECT
public:
    /// `fallback` names the run to show when no task is running.
    Selection(Engine* engine, std::function<RunId()> fallback, QObject* parent);

    /// In a comparison, the run that commands act on.
    [[nodiscard]] const RunId& id() const { return m_id; }
    /// Null until it has been read.
    [[nodiscard]] SummaryPtr run() const { return m_engine->snapshot(m_id); }
    [[nodiscard]] bool isAwaitingTask() const { return m_awaitedPid != 0; }

    /// All the runs that are shown.
    [[nodiscard]] const RunIds& ids() const { return m_ids; }
    [[nodiscard]] bool isComparing() const { return m_ids.size() > 1; }
    void choose(const RunId& id) { chooseAll({id}); }
    /// Several runs are compared.
    void chooseAll(const RunIds& ids);
    /// Makes commands act on this one of the compared runs.
    void pointAt(const RunId& id);
    /// Chooses the task of that process as soon as it is found.
    void chooseTaskOf(qint64 pid, const QString& host = {});
    /// Makes one of the other Python jobs a task, and chooses that.
    void watchJob(const Task& job);

signals:
    /// Other runs are shown. updated() follows.
    void changed();
    /// The selection, or anything that the engine publishes about tasks and runs, has changed.
    void updated();

private:
    /// Chooses a run if the user has not.
    void chooseByItself();
    void set(const RunIds& ids, bool isKept);

    Engine* m_engine;
    std::function<RunId()> m_fallback;
    RunId m_id;
    RunIds m_ids{m_id};    ///< Always holds m_id, even an empty one.
    bool m_isKept = false; ///< False for a run that is shown only because there was nothing better.
    QString m_awaitedHost;
    qint64 m_awaitedPid = 0;
    QTimer m_wait; ///< Limits the wait for m_awaitedPid, and at the start for the newest run to be read.
    QTimer m_choiceDue;
};

} // namespace tw
