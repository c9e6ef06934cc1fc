#include "plots/plot_card.h"

#include "base/encoding.h"
#include "base/format.h"
#include "plots/value_text.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace tw {

PlotCard::PlotCard(PlotViewState* viewState, QWidget* parent) : QWidget(parent), m_viewState(viewState) {
    for (IconButton* button : {m_pin, m_more, m_enlarge})
        button->setFocusPolicy(Qt::NoFocus); // They have keyboard shortcuts on the chart.
    m_chart->installEventFilter(this);
    connect(m_pin, &QToolButton::clicked, this, &PlotCard::togglePin);
    connect(m_enlarge, &QToolButton::clicked, this, [this] { emit enlargeToggled(!m_isEnlarged); });
    connect(m_more, &QToolButton::clicked, this, [this] { showMenu(mapToGlobal(m_more->geometry().bottomLeft())); });
    connect(viewState, &PlotViewState::cursorMoved, this, [this] {
        m_legend.setEntries(legendEntries(m_viewState->cursor()));
        update(0, titleHeight(), width(), m_legend.height());
    });
}

int PlotCard::titleHeight() { return QFontMetrics(uiFont(TextSize::Normal)).height() + 5; }

void PlotCard::setPlot(const Plot& plot, const PlottedRuns& runs, const std::optional<Range>& shared, bool isEnlarged) {
    m_isEnlarged = isEnlarged;
    m_plot = plot;
    m_runs = runs;
    const QList<ChartLine> lines = linesOf(plot, runs, *m_viewState, m_smoothers);
    QStringList tags;
    for (const Trace& trace : plot.traces)
        tags += trace.tag;
    m_chart->setVisible(!lines.isEmpty());
    m_chart->setLines(lines, shared);
    m_chart->setAccessibleName(plot.displayTitle());
    setToolTip(plainToolTip(tags.join(u'\n')));
    setAccessibleName(plot.displayTitle());
    m_pin->setPicture(u"pin"_s, isPinned());
    m_pin->setLabel(isPinned() ? tr("Unpin from the key charts") : tr("Pin to the key charts"));
    m_more->setLabel(tr("This chart's menu"));
    m_enlarge->setPicture(m_isEnlarged ? u"shrink"_s : u"enlarge"_s);
    m_enlarge->setLabel(m_isEnlarged ? tr("Back to all charts") : tr("Enlarge"));
    placeLegendAndChart();
    m_chart->setAccessibleDescription(m_legend.texts().join(", "_L1));
}

void PlotCard::retire() {
    hide();
    m_smoothers.clear();
    m_chart->setLines({}, std::nullopt);
    deleteLater();
}

void PlotCard::togglePin() {
    if (m_plot.isTitleATag)
        m_viewState->setPinned(m_plot.title, !isPinned());
}

QString PlotCard::absence() const {
    const DetailPtr& run = m_runs.single();
    if (!run)
        return m_chart->lines().isEmpty() ? tr("No run that is shown logs it") : QString();
    if (!m_plot.lacksEval)
        return {};
    if (run->hasValidationSet == false)
        return tr("No validation set");
    return isLive(run->state()) && !run->evalLoss ? tr("No evaluation yet") : tr("Not evaluated");
}

QList<LegendEntry> PlotCard::legendEntries(std::optional<double> cursor) const {
    QList<LegendEntry> entries;
    if (!m_runs.single()) // A comparison's table is its legend.
        return entries;
    for (const ChartLine& line : m_chart->lines()) {
        if (line.curve.line.isEmpty())
            continue;
        const Point point = cursor ? line.pointNear(*cursor) : line.curve.line.last();
        const QString name = !line.label.isEmpty()              ? line.label
                             : cursor                           ? tr("step %1").arg(formatCount(point.step))
                             : isLive(m_runs.single()->state()) ? tr("now")
                                                                : tr("last");
        entries += LegendEntry{line.showsPoints ? LegendEntry::Ring : LegendEntry::Line, line.colour, name,
                               steadyValueText(point.value, line.isShare)};
    }
    if (const QString missing = absence(); !missing.isEmpty())
        entries += LegendEntry{.name = missing};
    const auto isMarked = [this](StepMarker::Kind kind) {
        return std::ranges::count(m_chart->picture().landmarks, kind, &std::pair<double, StepMarker::Kind>::second) > 0;
    };
    if (isMarked(StepMarker::Saved))
        entries += LegendEntry{LegendEntry::Diamond, Theme::current().mutedText, tr("checkpoint")};
    if (isMarked(StepMarker::Best))
        entries += LegendEntry{LegendEntry::Diamond, Theme::current().good, tr("best")};
    return entries;
}

void PlotCard::placeLegendAndChart() {
    m_legend.layOut(legendEntries(std::nullopt), width());
    m_legend.setEntries(legendEntries(m_viewState->cursor()));
    m_chart->setGeometry(rect().adjusted(0, titleHeight() + m_legend.height(), 0, 0));
    placeButtons();
    update();
}

void PlotCard::placeButtons() {
    const bool isActive = (underMouse() || m_chart->hasFocus()) && !m_chart->lines().isEmpty();
    m_pin->setVisible(m_plot.isTitleATag && (isActive || isPinned()));
    m_more->setVisible(isActive);
    m_enlarge->setVisible(isActive || m_isEnlarged);
    const int side = titleHeight();
    m_titleWidth = width();
    for (IconButton* button : {m_enlarge, m_more, m_pin}) {
        if (!button->isHidden())
            button->setGeometry(m_titleWidth -= side + 2, 0, side, side);
    }
    update(0, 0, width(), side);
}

bool PlotCard::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        placeButtons();
    return false;
}

void PlotCard::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    m_legend.paint(painter, titleHeight());
    painter.setFont(uiFont(TextSize::Normal, true));
    painter.setPen(m_chart->hasFocus() ? theme.accent : theme.text);
    painter.drawText(
        QRect(0, 0, m_titleWidth, titleHeight()), Qt::AlignVCenter,
        painter.fontMetrics().elidedText(withoutControls(m_plot.displayTitle()), Qt::ElideMiddle, m_titleWidth));
    if (!m_chart->lines().isEmpty())
        return;
    const QRect body = rect().adjusted(0, titleHeight() + 4, -6, -8);
    paintPanel(painter, body);
    painter.setFont(uiFont(TextSize::Normal));
    painter.setPen(theme.mutedText);
    painter.drawText(body, Qt::AlignCenter | Qt::TextWordWrap, absence());
}

void PlotCard::resizeEvent(QResizeEvent* /*event*/) { placeLegendAndChart(); }

void PlotCard::keyPressEvent(QKeyEvent* event) {
    const int key = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ? 0 : event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down)
        emit neighbourWanted(key == Qt::Key_Up ? -1 : 1);
    else if (key == Qt::Key_Space || (key == Qt::Key_Escape && m_isEnlarged))
        emit enlargeToggled(!m_isEnlarged);
    else if (key == Qt::Key_Escape)
        m_viewState->setCursor(std::nullopt);
    else if (key == Qt::Key_P)
        togglePin();
    else if (key == Qt::Key_S && canSmooth())
        emit smoothingToggled(!isSmoothed());
    else
        event->ignore();
}

void PlotCard::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    if (!m_chart->lines().isEmpty())
        emit enlargeToggled(!m_isEnlarged);
}

void PlotCard::contextMenuEvent(QContextMenuEvent* event) { showMenu(event->globalPos()); }

void PlotCard::showMenu(const QPoint& globalPlace) {
    if (m_chart->lines().isEmpty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](const QString& text, Qt::Key key, auto command) {
        QAction* action = menu->addAction(text, key, this, command);
        action->setShortcutVisibleInContextMenu(true);
        return action;
    };
    add(tr("Show the log at this step"), Qt::Key_Return, [this] { m_chart->choosePoint(); });
    menu->addSeparator();
    add(tr("Zoom in"), Qt::Key_Plus, [this] { m_chart->zoomBy(0.5); });
    add(tr("Zoom out"), Qt::Key_Minus, [this] { m_chart->zoomBy(2); })->setEnabled(m_viewState->zoom().has_value());
    add(tr("Reset zoom"), Qt::Key_0, [this] {
        m_viewState->setZoom(std::nullopt);
    })->setEnabled(m_viewState->zoom().has_value());
    menu->addSeparator();
    menu->addAction(tr("Copy as a picture"), this, [this] { emit m_viewState->exportWanted(m_plot, true); });
    menu->addAction(tr("Export as a picture…"), this, [this] { emit m_viewState->exportWanted(m_plot, false); });
    menu->addSeparator();
    add(m_enlarge->accessibleName(), Qt::Key_Space, [this] { emit enlargeToggled(!m_isEnlarged); });
    if (m_plot.isTitleATag)
        add(m_pin->accessibleName(), Qt::Key_P, &PlotCard::togglePin);
    QAction* smooth = add(tr("Smooth this chart"), Qt::Key_S, &PlotCard::smoothingToggled);
    smooth->setCheckable(true);
    smooth->setChecked(isSmoothed());
    smooth->setEnabled(canSmooth());
    menu->popup(globalPlace);
}

} // namespace tw
