#pragma once

#include "analysis/compare/score_sheet.h"

#include <QAbstractTableModel>

namespace tw {

/// A comparison's table. The first column has each run's colour, its check box and its name, which can be edited.
class SheetModel : public QAbstractTableModel {
    Q_OBJECT
public:
    static constexpr int kIdRole = Qt::UserRole;
    static constexpr int kSortRole = Qt::UserRole + 1;

    using QAbstractTableModel::QAbstractTableModel;

    /// Resets the model only if the runs or the columns have changed.
    void setComparison(const Comparison& comparison, const RunId& baseline);
    [[nodiscard]] const ScoreSheet& sheet() const { return m_sheet; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_sheet.rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_sheet.columns.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void hiddenToggled(const RunId& id, bool isHidden);
    /// An empty name gives the run back its automatic one.
    void renamed(const RunId& id, const QString& name);

private:
    QList<Member> m_members;
    RunId m_baseline;
    ScoreSheet m_sheet;
};

} // namespace tw
