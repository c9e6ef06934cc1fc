#pragma once

#include "model/logged_table.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace tw {

/// A table that a run has logged. A cell shows one line of its text.
class LoggedTableModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum ColumnKind : quint8 {
        Numbers,
        Words,
        Prose,
        Prompts, ///< Prose whose rows mostly begin alike, with the system's text, so that their ends tell them apart.
    };

    using QAbstractTableModel::QAbstractTableModel;

    void setTable(const LoggedTable& table);
    /// For a table that drops its oldest rows and adds new ones. The others stay, and so does the selection.
    void followTable(const LoggedTable& table);
    [[nodiscard]] const LoggedTable& table() const { return m_table; }
    [[nodiscard]] QVariant cellAt(int row, int column) const { return m_table.rows[row].value(column); }
    [[nodiscard]] ColumnKind kindOf(int column) const { return m_kinds.value(column); }
    void retranslate();

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    LoggedTable m_table;
    QList<ColumnKind> m_kinds;
};

/// Sorts rows by their values, and searches their whole texts, of which the cells show only a part.
class LoggedTableFilter final : public QSortFilterProxyModel {
public:
    LoggedTableFilter(LoggedTableModel* table, QObject* parent);

    void setSearchedText(const QString& text);

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    const LoggedTableModel* m_table;
    QString m_searched;
};

} // namespace tw
