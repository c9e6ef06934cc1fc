#pragma once

#include "model/run_snapshot.h"

#include <QAbstractListModel>

namespace tw {

/// The listed runs. A run takes its place when it arrives, live ones first and then the newest, and never moves.
class RunListModel : public QAbstractListModel {
    Q_OBJECT
public:
    enum Role : quint16 { IdRole = Qt::UserRole, SnapshotRole, StatusRole, SearchRole, ColourRole };

    using QAbstractListModel::QAbstractListModel;

    void setRun(const QString& id, const SnapshotPtr& run);
    void removeRun(const QString& id);
    /// The places in the palette of the runs that are being compared, by their ids. ColourRole gives -1 for any other.
    void setColours(const QHash<QString, int>& colours);
    [[nodiscard]] QModelIndex indexOf(const QString& id) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        QString id;
        SnapshotPtr run;
    };

    /// `Running · 40% · 3 h 21 min left`
    [[nodiscard]] static QString statusOf(const RunSnapshot& run);

    QList<Row> m_rows;
    QHash<QString, int> m_colours;
};

} // namespace tw

Q_DECLARE_METATYPE(tw::SnapshotPtr)
