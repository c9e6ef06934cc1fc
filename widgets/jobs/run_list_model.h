#pragma once

#include "model/run_id.h"
#include "model/run_snapshot.h"

#include <QAbstractListModel>

namespace tw {

/// The listed runs. A run takes its place when it arrives, live ones first and then the newest, and never moves.
class RunListModel : public QAbstractListModel {
    Q_OBJECT
public:
    enum Role : quint16 { IdRole = Qt::UserRole, SummaryRole, StatusRole, SearchRole, ColourRole };

    using QAbstractListModel::QAbstractListModel;

    void setRun(const RunId& id, const SummaryPtr& run);
    void removeRun(const RunId& id);
    /// The palette index of each compared run, by its id. ColourRole gives -1 for the other runs.
    void setColours(const QMap<RunId, int>& colours);
    [[nodiscard]] QModelIndex indexOf(const RunId& id) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        RunId id;
        SummaryPtr run;
    };

    /// `Running · 40% · 3 h 21 min left`
    [[nodiscard]] static QString statusOf(const RunSummary& run);

    QList<Row> m_rows;
    QMap<RunId, int> m_colours;
};

} // namespace tw

Q_DECLARE_METATYPE(tw::SummaryPtr)
