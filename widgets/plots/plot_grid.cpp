#include "plots/plot_grid.h"

#include "theme/theme.h"

#include <QPainter>
#include <QScrollBar>

namespace tw {
namespace {

constexpr int kGap = 16;
constexpr int kRowGap = 8;

} // namespace

PlotGrid::PlotGrid(Steps steps, QWidget* parent) : Translated(parent), m_steps(steps) {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(2 * fontMetrics().height());
}

void PlotGrid::setPlots(const QList<Plot>& plots, const SnapshotPtr& run) {
    m_plots = plots;
    m_run = run;
    arrange(true);
}

void PlotGrid::setSmoothing(double weight) {
    m_smoothing = weight;
    arrange(true);
}

void PlotGrid::setEmptyText(const QString& text) {
    m_emptyText = text;
    viewport()->update();
}

PlotCard* PlotGrid::makeCard() {
    auto* card = new PlotCard(viewport());
    connect(card->chart(), &ChartView::pointerMoved, this, [this](std::optional<double> step) {
        for (PlotCard* other : std::as_const(m_cards))
            other->setCursorStep(step);
    });
    connect(card, &PlotCard::smoothingToggled, this, [this, card](bool isSmoothed) {
        m_smoothingByTitle[card->plot().title] = isSmoothed;
        arrange(true);
    });
    return card;
}

void PlotGrid::arrange(bool isDataNew) {
    if (!isVisible())
        return;
    const int em = QFontMetrics(uiFont(TextSize::Normal)).averageCharWidth() * 2;
    const auto count = int(m_plots.size());
    // From the outer width, so that the scroll bar's coming and going cannot change the shape.
    const auto fitting = [this](int least) { return (width() + kGap) / (least + kGap); };
    int columns = qMax(qBound(1, fitting(qMax(230, 16 * em)), 3), qMin(fitting(28 * em), 5));
    if (count <= 2 * columns)
        columns = qBound(1, count <= 2 ? count : (count + 1) / 2, columns);
    const int rows = (count + columns - 1) / columns;
    const int fitted =
        rows > 2 ? height() * 10 / 22 : height() / qMax(1, rows); // A sliver of a third row says "scroll".
    const int rowHeight = qBound(qMax(140, 10 * em), fitted, 440);
    verticalScrollBar()->setRange(0, qMax(0, rows * rowHeight - height()));
    verticalScrollBar()->setPageStep(height());
    const int columnWidth = (viewport()->width() + kGap) / columns;

    const int top = verticalScrollBar()->value();
    const int begin = top / rowHeight * columns;
    const int end = qMin(count, ((top + height() - 1) / rowHeight + 1) * columns);
    m_cards.removeIf([&](const auto& card) {
        const bool isOut = card.key() < begin || card.key() >= end;
        if (isOut) {
            card.value()->hide();
            card.value()->deleteLater();
        }
        return isOut;
    });
    std::optional<StepRange> shared;
    for (const Plot& plot : m_steps == Steps::Shared ? m_plots : QList<Plot>()) {
        for (const Trace& trace : plot.isTitleATag ? QList<Trace>() : plot.traces)
            StepRange::cover(shared, m_run->curves.value(trace.tag));
    }
    for (int index = begin; index < end; ++index) {
        const bool isNew = !m_cards.contains(index);
        PlotCard* card = isNew ? m_cards[index] = makeCard() : m_cards[index];
        card->setGeometry(index % columns * columnWidth, index / columns * rowHeight - top, columnWidth - kGap,
                          rowHeight - kRowGap);
        if (isNew || isDataNew) {
            Plot plot = m_plots[index];
            for (Trace& trace : plot.traces)
                trace.isSmoothed = m_smoothingByTitle.value(plot.title, trace.isSmoothed);
            card->setPlot(plot, m_run, m_smoothing, plot.isTitleATag ? std::nullopt : shared);
        }
        card->show();
    }
    viewport()->update();
}

void PlotGrid::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(
            this, [this] { arrange(true); }, Qt::QueuedConnection);
    Translated::changeEvent(event);
}

void PlotGrid::showEvent(QShowEvent* /*event*/) { arrange(true); }

void PlotGrid::resizeEvent(QResizeEvent* /*event*/) { arrange(false); }

void PlotGrid::scrollContentsBy(int /*dx*/, int /*dy*/) { arrange(false); }

void PlotGrid::paintEvent(QPaintEvent* /*event*/) {
    if (!m_plots.isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(Theme::current().mutedText);
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

} // namespace tw
