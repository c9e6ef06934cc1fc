#pragma once

#include "engine/engine.h"
#include "theme/controls.h"

#include <QComboBox>

namespace tw {

/// The dropdown of running tasks, with the other Python jobs below them.
/// It shows the selected run's task, or else how many there are.
class TaskPicker final : public Translated<QComboBox> {
    Q_OBJECT
public:
    explicit TaskPicker(const Engine* engine);

    void setListsOtherUsers(bool lists);
    /// The state colours the dot beside the task.
    void setCurrentRun(const RunId& id, State state);
    void showPopup() override;

signals:
    void chosen(const RunId& runId);
    void otherJobChosen(const tw::Task& job);

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// Merges by process, so that an open list does not jump.
    void updateTasks();
    void markCurrent();
    [[nodiscard]] static QString summaryOf(const Task& task);

    const Engine* m_engine;
    QList<Task> m_tasks; ///< In the order of the rows.
    int m_taskCount = 0; ///< The rows after these are other Python jobs.
    bool m_listsOtherUsers = false;
    RunId m_currentRun;
    State m_state = State::Starting;
};

} // namespace tw
