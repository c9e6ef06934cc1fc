#pragma once

#include "engine/engine.h"

#include <QTimer>

namespace tw {

/// Decides what is shown: All jobs, a run or a comparison. The window starts on All jobs, or on the user's only task.
class Selection : public QObject {
    Q_OBJECT
public:
    Selection(Engine* engine, QObject* parent);

    [[nodiscard]] bool showsAllJobs() const { return m_id.isEmpty(); }
    void showAllJobs() { chooseAll({}); }
    /// Starts on All jobs, whatever is running and whatever the start opens.
    void startOnAllJobs();
    /// Starts on the user's newest task however many there are, or else on the newest run.
    void startOnRun() { m_startsOnRun = true; }
    /// True once it is decided what the window starts on.
    [[nodiscard]] bool hasStarted() const { return m_hasStarted; }

    /// In a comparison, the run that commands act on.
    [[nodiscard]] const RunId& id() const { return m_id; }
    /// Null until it has been read.
    [[nodiscard]] SummaryPtr run() const { return m_engine->snapshot(m_id); }
    [[nodiscard]] bool isAwaitingTask() const { return m_awaitedPid != 0; }

    /// All the runs that are shown.
    [[nodiscard]] const RunIds& ids() const { return m_ids; }
    [[nodiscard]] bool isComparing() const { return m_ids.size() > 1; }
    void choose(const RunId& id) { chooseAll({id}); }
    /// Shows a run that has just been opened.
    void chooseOpened(const RunId& id);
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
    [[nodiscard]] RunId newestRun() const;
    void chooseFirstPage();
    void set(const RunIds& ids);

    Engine* m_engine;
    RunId m_id;
    RunIds m_ids{m_id};       ///< Always holds m_id, even an empty one.
    bool m_hasChosen = false; ///< False while All jobs is shown only because nothing else was chosen.
    bool m_hasStarted = false;
    bool m_startsOnRun = false;
    bool m_staysOnAllJobs = false; ///< Until what the start opens has been opened.
    QString m_awaitedHost;
    qint64 m_awaitedPid = 0;
    QTimer m_wait; ///< Limits the wait for m_awaitedPid, and at the start for the hosts and runs.
    QTimer m_choiceDue;
};

} // namespace tw
