#pragma once

#include "analysis/compare/results_table.h"
#include "jobs/row_painting.h"

#include <QStyledItemDelegate>

namespace tw {

/// Paints the cells of a ResultsTree. The first cell of a row has the arrow that expands it, and its colour, which is
/// filled while the row's runs are on the charts.
class ResultsDelegate final : public QStyledItemDelegate {
    Q_OBJECT
public:
    static constexpr int kCellRole = Qt::UserRole;          ///< A ResultsTable::Cell.
    static constexpr int kColourRole = Qt::UserRole + 1;    ///< An index into the palette.
    static constexpr int kWinnerRole = Qt::UserRole + 2;    ///< True in the winner's cells that are marked out.
    static constexpr int kNoteWidthRole = Qt::UserRole + 3; ///< The room for notes in a column of numbers.
    static constexpr int kRunNameRole = Qt::UserRole + 4;   ///< What the editor starts with.

    static constexpr int kSwatchWidth = 20;

    using QStyledItemDelegate::QStyledItemDelegate;

    /// Where the colour begins, in pixels from the row's left edge.
    [[nodiscard]] int swatchLeft() const { return m_hasArrows ? 22 : 2; }
    void setHasArrows(bool hasArrows) { m_hasArrows = hasArrows; }
    [[nodiscard]] int noteWidth(const QString& note) const;
    [[nodiscard]] const QFont& captionFont() const { return m_fonts.caption; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

signals:
    /// An empty name gives the run back its automatic one.
    void renamed(const QModelIndex& index, const QString& name) const;

private:
    void paintName(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
    [[nodiscard]] const QFont& fontOf(const QModelIndex& index) const;

    RowFonts m_fonts;
    bool m_hasArrows = false;
};

} // namespace tw
