#pragma once

#include "jobs/row_painting.h"
#include "jobs/run_list_model.h"

#include <QStyledItemDelegate>

namespace tw {

/// Paints the rows of the side list: a project's heading, or a mark, a name and a date with a note below them.
class RunDelegate final : public QStyledItemDelegate {
    Q_OBJECT
public:
    RunDelegate(const RunListModel* model, QObject* parent);

    /// Where a click folds or unfolds the row. Empty for a run.
    [[nodiscard]] static QRect foldBox(const RunListRow& row, const QRect& rect);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void paintMark(QPainter& painter, const RunListRow& row, const QRect& box) const;

    const RunListModel* m_model;
    RowFonts m_fonts;
};

} // namespace tw
