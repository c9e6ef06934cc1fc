#pragma once

#include "jobs/run_list_model.h"

#include <QListView>

namespace tw {

/// The runs of the side list. Choosing several, or a sweep, compares them. Left and Right fold and unfold.
class RunList final : public QListView {
    Q_OBJECT
public:
    /// `runActions` go into a run's context menu, and act on the selected run.
    RunList(const Engine* engine, const QList<QAction*>& runActions);

    [[nodiscard]] RunListModel* runs() const { return m_runs; }
    /// Marks the runs, now or when they arrive, without emitting chosen().
    void setCurrent(const RunIds& ids);

signals:
    void chosen(const RunIds& ids);
    void pointedAt(const RunId& id);
    /// The user has clicked a run or a sweep, or pressed Enter on one, as opposed to passing it with the arrow keys.
    void confirmed();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] RunListRow rowAt(const QModelIndex& index) const { return m_runs->rows().value(index.row()); }
    void reportSelection();
    void markCurrent();

    RunListModel* m_runs;
    QList<QAction*> m_runActions;
    RunIds m_current;
    bool m_needsReveal = false; ///< The current runs are yet to be brought into view.
    bool m_isFolding = false;   ///< The mouse button that is down has folded or unfolded a row.
    bool m_isUpdating = false;  ///< The view moves its selection when rows go, and that is not the user's choice.
};

} // namespace tw
