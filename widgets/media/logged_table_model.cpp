#include "media/logged_table_model.h"

#include "base/encoding.h"
#include "base/format.h"
#include "base/json.h"
#include "base/secrets.h"
#include "theme/controls.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

bool isTextCell(const QVariant& cell) { return cell.typeId() == QMetaType::QString; }

QString lineOfCell(const QString& text, bool showsEnd) {
    constexpr qsizetype kLongest = 300;
    static const QRegularExpression chatMarkup(uR"(<\|\w+\|>(\s*assistant\b)?)"_s);
    // A value may have been recognised as a secret after it was read.
    const QString masked = maskSecrets(text).replace(chatMarkup, u" "_s);
    return withoutControls((showsEnd ? masked.right(kLongest) : masked.left(kLongest)).simplified());
}

LoggedTableModel::ColumnKind kindOfColumn(const LoggedTable& table, qsizetype column) {
    constexpr qsizetype kLongestWords = 24;
    static const QRegularExpression prompts(u"^(prompt|input|query)s?$"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression answers(u"^(completion|output|response|text)s?$"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    qsizetype longest = -1;
    for (auto row = table.rows.begin(); row != table.rows.end() && longest <= kLongestWords; ++row) {
        if (column < row->size() && isTextCell(row->at(column)))
            longest = qMax(longest, row->at(column).toString().size());
    }
    if (longest < 0)
        return LoggedTableModel::Numbers;
    if (prompts.match(table.columns[column]).hasMatch())
        return LoggedTableModel::Prompts;
    return longest > kLongestWords || answers.match(table.columns[column]).hasMatch() ? LoggedTableModel::Prose
                                                                                      : LoggedTableModel::Words;
}

} // namespace

void LoggedTableModel::setTable(const LoggedTable& table) {
    beginResetModel();
    m_table = table;
    m_kinds.clear();
    for (qsizetype column = 0; column < table.columns.size(); ++column)
        m_kinds += kindOfColumn(table, column);
    endResetModel();
}

void LoggedTableModel::followTable(const LoggedTable& table) {
    const qint64 droppedCount = table.droppedRows - m_table.droppedRows;
    const qint64 keptCount = m_table.rows.size() - droppedCount;
    const auto asText = [](const QVariant& cell) { return cell.toString(); }; // So that NaN equals NaN.
    if (droppedCount < 0 || keptCount <= 0 || keptCount > table.rows.size() || table.columns != m_table.columns ||
        !std::ranges::equal(table.rows[keptCount - 1], m_table.rows.constLast(), {}, asText, asText)) {
        setTable(table);
        return;
    }
    if (droppedCount > 0) {
        beginRemoveRows({}, 0, int(droppedCount) - 1);
        m_table.rows.remove(0, droppedCount);
        m_table.droppedRows = table.droppedRows;
        endRemoveRows();
    }
    if (table.rows.size() > keptCount) {
        beginInsertRows({}, int(keptCount), int(table.rows.size()) - 1);
        m_table = table;
        endInsertRows();
    }
}

void LoggedTableModel::retranslate() {
    if (columnCount() > 0)
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

int LoggedTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_table.rows.size());
}

int LoggedTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_table.columns.size());
}

QVariant LoggedTableModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole)
        return {};
    const QVariant cell = cellAt(index.row(), index.column());
    if (isTextCell(cell))
        return lineOfCell(cell.toString(), kindOf(index.column()) == Prompts);
    if (cell.typeId() == QMetaType::LongLong)
        return formatCount(cell.toLongLong());
    return cell.isValid() && !std::isnan(cell.toDouble()) ? formatValue(cell.toDouble()) : QString(u'—');
}

QVariant LoggedTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::TextAlignmentRole)
        return int((kindOf(section) == Numbers ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    if (role == Qt::ToolTipRole)
        return plainToolTip(headerData(section, orientation, Qt::DisplayRole).toString());
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal)
        return {};
    const QString name = m_table.columns.value(section);
    return name == "step"_L1         ? tr("Step")
           : name == "prompt"_L1     ? tr("Prompt")
           : name == "completion"_L1 ? tr("Completion")
                                     : lineOfCell(name, false);
}

LoggedTableFilter::LoggedTableFilter(LoggedTableModel* table, QObject* parent)
    : QSortFilterProxyModel(parent), m_table(table) {
    QSortFilterProxyModel::setSourceModel(table);
}

void LoggedTableFilter::setSearchedText(const QString& text) {
    m_searched = text;
    invalidate();
}

bool LoggedTableFilter::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    return m_searched.isEmpty() || std::ranges::any_of(m_table->table().rows[row], [this](const QVariant& cell) {
               return isTextCell(cell) && cell.toString().contains(m_searched, Qt::CaseInsensitive);
           });
}

bool LoggedTableFilter::lessThan(const QModelIndex& left, const QModelIndex& right) const {
    // Empty cells come first, then numbers, then texts.
    const auto rankOf = [](const QVariant& cell) {
        return isTextCell(cell) ? 2 : isNumber(cell) && !std::isnan(cell.toDouble()) ? 1 : 0;
    };
    const QVariant first = m_table->cellAt(left.row(), left.column());
    const QVariant second = m_table->cellAt(right.row(), right.column());
    if (rankOf(first) != rankOf(second))
        return rankOf(first) < rankOf(second);
    return isTextCell(first) ? first.toString() < second.toString()
                             : rankOf(first) > 0 && first.toDouble() < second.toDouble();
}

} // namespace tw
