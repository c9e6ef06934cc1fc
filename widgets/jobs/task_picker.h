#pragma once

#include "engine/engine.h"
#include "jobs/row_painting.h"
#include "theme/controls.h"

#include <QComboBox>

namespace tw {

/// The dropdown of running tasks, with the other Python jobs below them.
/// It shows the selected run's task, or else how many there are and how many are in trouble.
class TaskPicker final : public Translated<QComboBox> {
    Q_OBJECT
public:
    explicit TaskPicker(const Engine* engine);

    void setListsOtherUsers(bool lists);
    void setCurrentRun(const RunId& id);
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
    /// Null for the other Python jobs, and until the run has been read.
    [[nodiscard]] SummaryPtr runAt(int row) const;
    [[nodiscard]] QString nameAt(int row) const;
    [[nodiscard]] static QString factsOf(const Task& task);
    void describeRow(int row);
    void paintCounts(QPainter& painter, QRect field) const;

    const Engine* m_engine;
    QList<Task> m_tasks; ///< In the order of the rows.
    int m_taskCount = 0; ///< The rows after these are other Python jobs.
    bool m_listsOtherUsers = false;
    RunId m_currentRun;
    RowFonts m_fonts;
};

} // namespace tw
