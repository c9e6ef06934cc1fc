#pragma once

#include "engine/engine.h"
#include "jobs/run_list_model.h"
#include "model/run_id.h"
#include "theme/controls.h"

#include <QLineEdit>
#include <QListView>
#include <QSortFilterProxyModel>

namespace tw {

/// The side list of live and opened runs.
class RunList final : public Translated<QFrame> {
    Q_OBJECT
public:
    /// `rowActions` go into the context menu, and act on the selected run.
    RunList(const Engine* engine, const QList<QAction*>& rowActions, QWidget* parent = nullptr);

    /// Marks the runs, now or when they arrive, without emitting chosen().
    void setCurrent(const RunIds& ids);
    /// Gives the rows of a comparison the colours of their lines.
    void setColours(const QMap<RunId, int>& colours) { m_model->setColours(colours); }
    /// The runs that match the filter, in order.
    [[nodiscard]] RunIds listedIds() const;
    /// Empty if there is no run.
    [[nodiscard]] RunId firstId() const;

signals:
    void chosen(const RunIds& ids);
    void pointedAt(const RunId& id);
    void compareAllWanted();

protected:
    void retranslate() override;

private:
    void setRun(const RunId& id, const SummaryPtr& run);
    void removeRun(const RunId& id);
    void markCurrent();

    RunListModel* m_model = new RunListModel(this);
    QSortFilterProxyModel* m_matching = new QSortFilterProxyModel(this);
    QLineEdit* m_filter = new QLineEdit;
    QLabel* m_heading = makeLabel(Tone::Muted);
    QLabel* m_empty = makeParagraph(Tone::Muted);
    QListView* m_view = named("runList", new QListView);
    QToolButton* m_compareAll = named("compareAll", makeLink());
    RunIds m_current;
    bool m_isUpdating = false; ///< The view moves its selection when rows go, and that is not the user's choice.
};

} // namespace tw
