#include "plots/plot_card.h"

#include "base/format.h"
#include "jobs/row_painting.h"
#include "plots/value_text.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace tw {

PlotCard::PlotCard(PlotViewState* viewState, QWidget* parent) : QWidget(parent), m_viewState(viewState) {
    for (IconButton* button : {m_edit, m_pin, m_more, m_enlarge})
        button->setFocusPolicy(Qt::NoFocus); // They have keyboard shortcuts on the chart.
    for (QWidget* focusable : std::initializer_list<QWidget*>{m_chart, m_xyChart, this})
        focusable->installEventFilter(this);
    connect(m_chart, &InteractiveChart::stepChosen, this, &PlotCard::stepChosen);
    connect(m_xyChart, &XyChart::stepChosen, this, &PlotCard::stepChosen);
    connect(m_edit, &QToolButton::clicked, this, &PlotCard::edit);
    connect(m_pin, &QToolButton::clicked, this, &PlotCard::togglePin);
    connect(m_enlarge, &QToolButton::clicked, this, [this] { emit enlargeToggled(!m_isEnlarged); });
    connect(m_more, &QToolButton::clicked, this, [this] { showMenu(mapToGlobal(m_more->geometry().bottomLeft())); });
    connect(m_chart, &ChartView::landmarksChanged, this, &PlotCard::placeLegendAndChart);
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
    const QList<ChartLine> drawn = linesOf(plot, runs, *m_viewState, &m_means);
    m_means.forgetUnused();
    QStringList tags;
    for (const Trace& trace : plot.traces)
        tags += trace.tag;
    m_chart->setVisible(!drawn.isEmpty() && !plot.hasOwnX());
    m_chart->setLines(plot.hasOwnX() ? QList<ChartLine>() : drawn, shared);
    m_chart->setFocusProxy(plot.hasOwnX() ? m_xyChart : nullptr);
    m_xyChart->setVisible(!drawn.isEmpty() && plot.hasOwnX());
    m_xyChart->setLines(plot.hasOwnX() ? drawn : QList<ChartLine>());
    m_xyChart->setAccessibleName(plot.displayTitle());
    // The user's chart must be within the keyboard's reach while it is empty, so that it can be mended.
    setFocusPolicy(drawn.isEmpty() && !plot.ownId.isEmpty() ? Qt::StrongFocus : Qt::NoFocus);
    m_edit->setLabel(tr("Edit this chart"));
    m_chart->setAccessibleName(plot.displayTitle());
    setToolTip(plainToolTip(QStringList(tags << plot.note).join(u'\n').trimmed()));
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
    m_means.forgetUnused();
    m_chart->setLines({}, std::nullopt);
    m_xyChart->setLines({});
    deleteLater();
}

void PlotCard::togglePin() {
    if (m_plot.isTitleATag)
        m_viewState->setPinned(m_plot.title, !isPinned());
}

void PlotCard::edit() {
    if (!m_plot.ownId.isEmpty())
        emit m_viewState->chartEditWanted(m_plot.ownId);
}

void PlotCard::remove() {
    if (!m_plot.ownId.isEmpty())
        emit m_viewState->chartRemovalWanted(m_plot.ownId);
}

QString PlotCard::absence() const {
    if (!m_plot.note.isEmpty())
        return m_plot.note;
    const DetailPtr& run = m_runs.single();
    if (!run)
        return lines().isEmpty() ? tr("No run that is shown logs it") : QString();
    if (!m_plot.lacksEval)
        return {};
    if (run->hasValidationSet == false)
        return tr("No validation set");
    return isLive(run->state()) && !run->evalLoss ? tr("No evaluation yet") : tr("Not evaluated");
}

QList<LegendEntry> PlotCard::legendEntries(std::optional<double> cursor) const {
    QList<LegendEntry> entries;
    if (lines().isEmpty())
        return entries;
    for (const ChartLine& line : m_runs.single() ? lines() : QList<ChartLine>()) { // A comparison has its own legend.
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
        entries +=
            LegendEntry{.name = QFontMetrics(uiFont(TextSize::Small)).elidedText(missing, Qt::ElideRight, width())};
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
    m_xyChart->setGeometry(m_chart->geometry());
    placeButtons();
    update();
}

void PlotCard::placeButtons() {
    const bool isPointedAt = underMouse() || hasFocus() || m_chart->hasFocus();
    const bool isActive = isPointedAt && !lines().isEmpty();
    m_edit->setVisible(isPointedAt && !m_plot.ownId.isEmpty());
    m_pin->setVisible(m_plot.isTitleATag && (isActive || isPinned()));
    m_more->setVisible(isActive);
    m_enlarge->setVisible(isActive || m_isEnlarged);
    const int side = titleHeight();
    m_titleWidth = width();
    for (IconButton* button : {m_enlarge, m_more, m_pin, m_edit}) {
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
    const QString part = m_runs.partOf(m_plot);
    const QFont partFont = uiFont(TextSize::Small);
    const int partWidth =
        part.isEmpty() ? 0 : qMin(m_titleWidth * 2 / 3, QFontMetrics(partFont).horizontalAdvance(part) + 10);
    QRect room(0, 0, m_titleWidth - partWidth, titleHeight());
    paintLine(painter, room, part.isEmpty() ? m_plot.displayTitle() : m_plot.title, uiFont(TextSize::Normal, true),
              hasFocus() || m_chart->hasFocus() ? theme.accent : theme.text, Qt::AlignLeft, Qt::ElideMiddle);
    room.adjust(8, 1, partWidth, 0);
    paintLine(painter, room, part, partFont, theme.mutedText, Qt::AlignLeft, Qt::ElideMiddle);
    if (!lines().isEmpty())
        return;
    const QRect body = rect().adjusted(0, titleHeight() + 4, -6, -8);
    paintPanel(painter, body);
    painter.setFont(uiFont(TextSize::Normal));
    painter.setPen(theme.mutedText);
    painter.drawText(body.adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, absence());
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
    else if (key == Qt::Key_E)
        edit();
    else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) // A Mac has only the second.
        remove();
    else if (key == Qt::Key_S && canSmooth())
        emit smoothingToggled(!isSmoothed());
    else
        event->ignore();
}

void PlotCard::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    if (!lines().isEmpty())
        emit enlargeToggled(!m_isEnlarged);
}

void PlotCard::contextMenuEvent(QContextMenuEvent* event) { showMenu(event->globalPos()); }

void PlotCard::showMenu(const QPoint& globalPlace) {
    if (lines().isEmpty() && m_plot.ownId.isEmpty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](const QString& text, Qt::Key key, auto command) {
        QAction* action = menu->addAction(text, key, this, command);
        action->setShortcutVisibleInContextMenu(true);
        return action;
    };
    if (!m_plot.ownId.isEmpty()) {
        add(tr("Edit or rename…"), Qt::Key_E, &PlotCard::edit);
        add(tr("Remove…"), Qt::Key_Delete, &PlotCard::remove);
        menu->addSeparator();
    }
    if (lines().isEmpty()) {
        menu->popup(globalPlace);
        return;
    }
    if (!m_plot.hasOwnX()) {
        add(tr("Show the log at this step"), Qt::Key_Return, [this] { m_chart->choosePoint(); });
        menu->addSeparator();
        add(tr("Zoom in"), Qt::Key_Plus, [this] { m_chart->zoomBy(0.5); });
        add(tr("Zoom out"), Qt::Key_Minus, [this] { m_chart->zoomBy(2); })->setEnabled(m_viewState->zoom().has_value());
    }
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
