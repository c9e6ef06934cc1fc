#include "compare/sheet_model.h"

#include "base/documents.h"
#include "base/encoding.h"
#include "theme/controls.h"
#include "theme/verdict_mark.h"

namespace tw {

void SheetModel::setComparison(const Comparison& comparison, const RunId& baseline) {
    const ScoreSheet sheet = sheetOf(comparison, baseline);
    const bool isSameShape =
        std::ranges::equal(sheet.columns, m_sheet.columns, {}, &ScoreSheet::Column::key, &ScoreSheet::Column::key) &&
        std::ranges::equal(comparison.members, m_members, {}, &Member::id, &Member::id);
    if (!isSameShape)
        beginResetModel();
    m_members = comparison.members;
    m_baseline = baseline;
    m_sheet = sheet;
    if (!isSameShape) {
        endResetModel();
    } else if (rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    using Column = ScoreSheet::Column;
    const Member& member = m_members[index.row()];
    const QVariant& cell = m_sheet.rows[index.row()][index.column()];
    const Column::Kind kind = m_sheet.columns[index.column()].kind;
    const bool isName = index.column() == 0;
    switch (role) {
    case Qt::DisplayRole:
        return withoutControls(isName && member.id == m_baseline ? tr("%1 (baseline)").arg(member.name)
                                                                 : m_sheet.text(index.row(), index.column()));
    case Qt::EditRole:
        return member.name;
    case kIdRole:
        return QVariant::fromValue(member.id);
    case kSortRole:
        return !isNumber(cell) ? cell : std::isnan(cell.toDouble()) ? QVariant() : cell.toDouble();
    case Qt::CheckStateRole:
        return isName ? QVariant(member.isHidden ? Qt::Unchecked : Qt::Checked) : QVariant();
    case Qt::DecorationRole:
        return isName ? Theme::current().ofMember(member.colour) : QVariant();
    case Qt::ForegroundRole:
        return kind == Column::State                         ? colourOfVerdict(Verdict::Kind(cell.toInt()))
               : kind == Column::Count && index.column() > 2 ? Theme::current().mutedText
                                                             : QVariant();
    case Qt::FontRole:
        return uiFont(TextSize::Normal, isName && member.isHighlighted);
    case Qt::TextAlignmentRole:
        return int((kind == Column::Text || kind == Column::State ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    case Qt::ToolTipRole:
        return isName                    ? plainToolTip(member.run->name + u'\n' + member.id.text())
               : kind == Column::Setting ? plainToolTip(cell.toString())
                                         : QVariant();
    default:
        return {};
    }
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical && role == Qt::DisplayRole)
        return withoutControls(m_members.value(section).name);
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const ScoreSheet::Column& column = m_sheet.columns[section];
    if (role == Qt::TextAlignmentRole)
        return int((column.kind == ScoreSheet::Column::Text || column.kind == ScoreSheet::Column::State
                        ? Qt::AlignLeft
                        : Qt::AlignRight) |
                   Qt::AlignBottom);
    return role == Qt::DisplayRole ? column.title : QVariant();
}

Qt::ItemFlags SheetModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) |
           (index.column() == 0 ? Qt::ItemIsUserCheckable | Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool SheetModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Member member = m_members.value(index.row());
    if (role == Qt::CheckStateRole)
        emit hiddenToggled(member.id, value.toInt() == Qt::Unchecked);
    else if (role == Qt::EditRole && value.toString().trimmed() != member.name)
        emit renamed(member.id, value.toString().trimmed());
    return index.isValid();
}

} // namespace tw
