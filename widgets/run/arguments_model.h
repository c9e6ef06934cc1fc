#pragma once

#include "model/arguments.h"

#include <QAbstractTableModel>

namespace tw {

class ArgumentsModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column : quint8 { Name, Value, Origin, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Does nothing if the arguments are unchanged, so that the selection and scroll position are kept.
    void setArguments(const QList<Argument>& arguments);
    void retranslate();

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : ColumnCount;
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// The whole text of a cell; Qt::DisplayRole gives one line of it.
    static constexpr int kFullTextRole = Qt::UserRole;

private:
    [[nodiscard]] QString textOf(const QModelIndex& index) const;

    QList<Argument> m_rows; ///< With values as text, which compares equal for NaN too.
};

} // namespace tw
