#include "run/arguments_model.h"

#include "base/encoding.h"
#include "theme/controls.h"
#include "theme/theme.h"

namespace tw {

void ArgumentsModel::setArguments(const QList<Argument>& arguments) {
    QList<Argument> rows = arguments;
    for (Argument& row : rows)
        row.value = row.valueText();
    if (rows == m_rows)
        return;
    beginResetModel();
    m_rows = rows;
    endResetModel();
}

void ArgumentsModel::retranslate() {
    emit headerDataChanged(Qt::Horizontal, 0, ColumnCount - 1);
    if (!m_rows.isEmpty())
        emit dataChanged(index(0, Origin), index(rowCount() - 1, Origin));
}

QString ArgumentsModel::textOf(const QModelIndex& index) const {
    const Argument& row = m_rows[index.row()];
    if (index.column() != Origin)
        return index.column() == Name ? row.name : row.value.toString();
    return row.origin == Argument::CommandLine   ? tr("Command line")
           : row.origin == Argument::Environment ? tr("Environment")
                                                 : tr("Saved with the run");
}

QVariant ArgumentsModel::data(const QModelIndex& index, int role) const {
    constexpr qsizetype kLongestCell = 400;
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole:
        return withoutControls(textOf(index).left(kLongestCell));
    case kFullTextRole:
        return textOf(index);
    case Qt::ToolTipRole:
        return plainToolTip(textOf(index));
    case Qt::ForegroundRole:
        return index.column() == Origin ? QVariant(Theme::current().mutedText) : QVariant();
    case Qt::FontRole: {
        QFont font = index.column() == Origin ? uiFont(TextSize::Small) : fixedFont();
        font.setBold(index.column() == Name && m_rows[index.row()].origin != Argument::Stored);
        return font;
    }
    default:
        return {};
    }
}

QVariant ArgumentsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == Name ? tr("Name") : section == Value ? tr("Value") : tr("Source");
}

} // namespace tw
