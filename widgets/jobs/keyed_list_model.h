#pragma once

#include <QAbstractListModel>
#include <QHash>
#include <QSet>

namespace tw {

/// A list whose rows are replaced by the fewest removals, moves and insertions, so that a view keeps its selection and
/// its scroll position. A Row can be compared, and has a QString `key` that no other row has.
template <typename Row>
class KeyedListModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    [[nodiscard]] const QList<Row>& rows() const { return m_rows; }
    /// Invalid if no row has the key.
    [[nodiscard]] QModelIndex indexOfKey(const QString& key) const { return index(m_positions.value(key, -1)); }
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_rows.size());
    }

protected:
    void setRows(const QList<Row>& wanted) {
        if (wanted == m_rows)
            return;
        m_positions.clear();
        for (int position = 0; position < wanted.size(); ++position)
            m_positions.insert(wanted[position].key, position);
        const QSet<QString> kept = removeUnwanted();
        for (int position = 0; position < wanted.size(); ++position) {
            if (!kept.contains(wanted[position].key)) {
                beginInsertRows({}, position, position);
                m_rows.insert(position, wanted[position]);
                endInsertRows();
            } else if (m_rows[position].key != wanted[position].key) {
                const auto from = int(std::ranges::find(m_rows, wanted[position].key, &Row::key) - m_rows.begin());
                beginMoveRows({}, from, from, {}, position);
                m_rows.move(from, position);
                endMoveRows();
            }
        }
        emit layoutAboutToBeChanged(); // A row that stays may have another height.
        m_rows = wanted;
        emit layoutChanged();
    }

    void repaintRow(const QString& key) {
        if (const QModelIndex row = indexOfKey(key); row.isValid())
            emit dataChanged(row, row);
    }

private:
    /// Returns the keys that remain.
    QSet<QString> removeUnwanted() {
        QSet<QString> kept;
        for (int last = int(m_rows.size()) - 1; last >= 0; --last) {
            if (m_positions.contains(m_rows[last].key)) {
                kept.insert(m_rows[last].key);
                continue;
            }
            int first = last;
            while (first > 0 && !m_positions.contains(m_rows[first - 1].key))
                --first;
            beginRemoveRows({}, first, last);
            m_rows.remove(first, last - first + 1);
            endRemoveRows();
            last = first;
        }
        return kept;
    }

    QList<Row> m_rows;
    QHash<QString, int> m_positions;
};

} // namespace tw
