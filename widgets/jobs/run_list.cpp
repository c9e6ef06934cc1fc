#include "jobs/run_list.h"

#include "plots/chart_painting.h"
#include "theme/box_layout.h"

#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace tw {
namespace {

constexpr int kSketchWidth = 40;
constexpr int kTextIndent = 28;

void paintSketch(QPainter& painter, const QRectF& box, const QList<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    const Axis axis = valueAxis(least, most, 0);
    QPolygonF line;
    for (qsizetype i = 0; i < values.size(); ++i)
        line += QPointF(box.left() + box.width() * double(i) / double(values.size() - 1),
                        box.bottom() - box.height() * axis.fraction(values[i]));
    painter.setPen(QPen(Theme::current().mutedText, 1));
    painter.drawPolyline(line);
}

/// Paints a row of RunListModel: state, name, a small loss curve, and progress.
class RunDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

QSize RunDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {0, QFontMetrics(uiFont(TextSize::Normal, true)).height() + QFontMetrics(uiFont(TextSize::Small)).height() +
                   26};
}

void RunDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const auto run = index.data(RunListModel::SummaryRole).value<SummaryPtr>();
    const QRect box = option.rect.adjusted(8, 1, -8, -1);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
        painter->setPen(option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)
                            ? QPen(theme.accent)
                            : Qt::NoPen);
        painter->setBrush(option.state.testFlag(QStyle::State_Selected) ? theme.selection : theme.grid);
        painter->drawRoundedRect(box, 6, 6);
    }
    if (const int colour = index.data(RunListModel::ColourRole).toInt(); colour >= 0) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme.ofMember(colour));
        painter->drawRoundedRect(QRectF(box.left() + 2, box.top() + 8, 3, box.height() - 16), 1.5, 1.5);
    }
    const auto paintText = [&](const QRect& where, const QString& text, const QColor& colour, Qt::TextElideMode mode) {
        painter->setPen(colour);
        painter->drawText(where, Qt::AlignVCenter, painter->fontMetrics().elidedText(text, mode, where.width()));
    };
    painter->setFont(uiFont(TextSize::Normal, true));
    QRect line(box.left() + kTextIndent, box.top() + 9, box.width() - kTextIndent - 10,
               painter->fontMetrics().height());
    const QString name = index.data().toString();
    const QString status = index.data(RunListModel::StatusRole).toString();
    // In a narrow list the curve moves down beside the status, if the name would otherwise be cut.
    const int room = line.width() - kSketchWidth - 6;
    const bool isSketchBelow = painter->fontMetrics().horizontalAdvance(name) > room &&
                               QFontMetrics(uiFont(TextSize::Small)).horizontalAdvance(status) <= room;
    const auto besideSketch = [&](bool isHere) {
        if (!isHere || run->lossSketch.size() < 2)
            return line;
        paintSketch(*painter, QRectF(line.right() - kSketchWidth, line.top(), kSketchWidth, line.height()),
                    run->lossSketch);
        return QRect(line.topLeft(), QSize(room, line.height()));
    };
    paintDot(*painter, QPointF(box.left() + 15, line.center().y() + 1),
             run->isLoaded() ? theme.ofState(run->state()) : theme.mutedText, 4);
    paintText(besideSketch(!isSketchBelow), name, theme.text, Qt::ElideMiddle);

    painter->setFont(uiFont(TextSize::Small));
    line = QRect(line.left(), line.bottom() + 4, line.width(), painter->fontMetrics().height());
    const Finding* worst = worstOf(run->findings);
    paintText(besideSketch(isSketchBelow), status,
              !worst                           ? theme.mutedText
              : worst->level == Finding::Error ? theme.danger
                                               : theme.warning,
              Qt::ElideRight);
    if (const auto progress = run->progress(); progress && isLive(run->state())) {
        const QRectF track(line.left(), line.bottom() + 3, line.width(), 3);
        painter->fillRect(track, theme.hairline);
        painter->fillRect(QRectF(track.topLeft(), QSizeF(track.width() * *progress, track.height())), theme.accent);
    }
    painter->restore();
}

} // namespace

RunList::RunList(const Engine* engine, const QList<QAction*>& rowActions, QWidget* parent) : Translated(parent) {
    setObjectName(u"sidePanel"_s);
    m_matching->setSourceModel(m_model);
    m_matching->setFilterRole(RunListModel::SearchRole);
    m_matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_filter->setClearButtonEnabled(true);
    m_filter->setAcceptDrops(false);
    m_heading->setFont(uiFont(TextSize::Small, true));
    m_view->setModel(m_matching);
    m_view->setItemDelegate(new RunDelegate(m_view));
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setUniformItemSizes(true);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_compareAll->setFont(uiFont(TextSize::Small));
    connect(m_compareAll, &QToolButton::clicked, this, &RunList::compareAllWanted);
    m_view->setMouseTracking(true);
    m_view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->addActions(rowActions);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* top = makeColumn(12, {m_filter, makeRow(kUsualSpacing, {{m_heading, 1}, m_compareAll}), m_empty});
    top->setContentsMargins(12, 12, 12, 0);
    installLayout(this, {}, makeColumn(kUsualSpacing, {top, {m_view, 1}}));

    connect(engine, &Engine::runChanged, this, &RunList::setRun);
    connect(engine, &Engine::runRemoved, this, &RunList::removeRun);
    // A right click on one of several selected rows leaves the selection as it is, but its menu is about that row.
    connect(m_view, &QListView::pressed, this,
            [this](const QModelIndex& row) { emit pointedAt(row.data(RunListModel::IdRole).value<RunId>()); });
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        const QScopedValueRollback updating(m_isUpdating, true);
        m_matching->setFilterFixedString(text.trimmed());
        markCurrent();
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        QModelIndexList rows = m_view->selectionModel()->selectedRows();
        std::ranges::sort(rows, {}, &QModelIndex::row);
        RunIds ids;
        for (const QModelIndex& row : std::as_const(rows))
            ids += row.data(RunListModel::IdRole).value<RunId>();
        if (!m_isUpdating && !ids.isEmpty())
            emit chosen(ids);
    });
    retranslate();
}

void RunList::setRun(const RunId& id, const SummaryPtr& run) {
    const QScopedValueRollback updating(m_isUpdating, true);
    const bool isNew = !m_model->indexOf(id).isValid();
    m_model->setRun(id, run);
    if (isNew || !m_filter->text().isEmpty())
        markCurrent();
    if (isNew && !m_view->underMouse()) // Rows that arrive above it would push the selected one out of view.
        m_view->scrollTo(m_view->currentIndex());
}

void RunList::removeRun(const RunId& id) {
    const QScopedValueRollback updating(m_isUpdating, true);
    m_model->removeRun(id);
    markCurrent();
}

void RunList::setCurrent(const RunIds& ids) {
    const QScopedValueRollback updating(m_isUpdating, true);
    m_current = ids;
    markCurrent();
}

RunId RunList::firstId() const { return m_model->index(0).data(RunListModel::IdRole).value<RunId>(); }

RunIds RunList::listedIds() const {
    RunIds ids;
    for (int row = 0; row < m_matching->rowCount(); ++row)
        ids += m_matching->index(row, 0).data(RunListModel::IdRole).value<RunId>();
    return ids;
}

void RunList::markCurrent() {
    QItemSelection wanted;
    for (const RunId& id : std::as_const(m_current)) {
        if (const QModelIndex index = m_matching->mapFromSource(m_model->indexOf(id)); index.isValid())
            wanted.select(index, index);
    }
    QItemSelectionModel* marks = m_view->selectionModel();
    const QModelIndexList rows = wanted.indexes();
    if (marks->selectedRows().size() != rows.size() ||
        !std::ranges::all_of(rows, [marks](const QModelIndex& row) { return marks->isSelected(row); })) {
        marks->setCurrentIndex(rows.value(0), QItemSelectionModel::NoUpdate);
        marks->select(wanted, QItemSelectionModel::ClearAndSelect);
    }
    m_compareAll->setVisible(m_matching->rowCount() > 1);
    m_empty->setVisible(m_matching->rowCount() == 0);
    m_empty->setText(m_model->rowCount() == 0 ? tr("Running and opened runs are listed here.")
                                              : tr("No run matches. Try a shorter filter."));
}

void RunList::retranslate() {
    m_filter->setPlaceholderText(tr("Filter runs"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_heading->setText(tr("RUNS"));
    m_compareAll->setText(tr("Compare"));
    m_compareAll->setToolTip(tr("Compares the listed runs. To choose some, click them with Ctrl or Shift."));
    m_view->setAccessibleName(tr("Runs"));
    m_view->viewport()->update();
    setCurrent(m_current);
}

} // namespace tw
