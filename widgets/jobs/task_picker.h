#pragma once

#include "analysis/state.h"
#include "model/run_id.h"
#include "model/task.h"
#include "theme/controls.h"

#include <QComboBox>

namespace tw {

/// The dropdown of running tasks. It shows the selected run's task, or else how many there are.
class TaskPicker final : public Translated<QComboBox> {
    Q_OBJECT
public:
    explicit TaskPicker(QWidget* parent = nullptr);

    /// Merges by process, so that an open list does not jump.
    void setTasks(const QList<Task>& tasks, int hiddenCount);
    void setLostHosts(const QStringList& names);
    /// The state colours the dot beside the task.
    void setCurrentRun(const RunId& id, State state);
    void showPopup() override;

signals:
    void chosen(const RunId& runId);

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void markCurrent();
    [[nodiscard]] static QString summaryOf(const Task& task);

    QList<Task> m_tasks; ///< In the order of the rows.
    QStringList m_lostHosts;
    int m_hiddenCount = 0;
    RunId m_currentRun;
    State m_state = State::Starting;
};

} // namespace tw
