#pragma once

#include "model/completion.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace tw {

/// A run's completions: a row for each, and after the fixed columns one for each figure.
class CompletionModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : quint8 { Step, Prompt, Text, FirstFigure };

    using QAbstractTableModel::QAbstractTableModel;

    /// Rows that are still there stay, and so does the selection.
    void setCompletions(const Completions& completions);
    [[nodiscard]] const Completion& at(int row) const { return m_rows[row]; }
    /// Nothing for a figure that the row lacks, and for NaN.
    [[nodiscard]] std::optional<double> figureAt(const QModelIndex& index) const;
    void retranslate() { emit headerDataChanged(Qt::Horizontal, Step, Text); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Completions m_rows;
    QStringList m_figureNames;
};

/// Sorts completions by their values, and searches their whole texts, of which the cells show only a part.
class CompletionFilter final : public QSortFilterProxyModel {
public:
    CompletionFilter(CompletionModel* completions, QObject* parent);

    void setSearchedText(const QString& text);

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    const CompletionModel* m_completions;
    QString m_searched;
};

} // namespace tw
