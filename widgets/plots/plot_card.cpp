#include "plots/plot_card.h"

#include "base/encoding.h"
#include "base/format.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace tw {
namespace {

constexpr int kSwatch = 14;
constexpr int kLegendGap = 10;

int legendWidth(const QList<std::pair<QString, QColor>>& entries) {
    const QFontMetrics metrics(uiFont(TextSize::Small));
    int width = 6;
    for (const auto& [text, colour] : entries)
        width += metrics.horizontalAdvance(text) + (colour.isValid() ? kLegendGap + kSwatch : kLegendGap / 2);
    return width;
}

} // namespace

PlotCard::PlotCard(PlotViewState* viewState, QWidget* parent) : QWidget(parent), m_viewState(viewState) {
    for (IconButton* button : {m_pin, m_enlarge})
        button->setFocusPolicy(Qt::NoFocus); // Both have keyboard shortcuts on the chart.
    m_chart->installEventFilter(this);
    connect(m_pin, &QToolButton::clicked, this, &PlotCard::togglePin);
    connect(m_enlarge, &QToolButton::clicked, this, [this] { emit enlargeToggled(!m_isEnlarged); });
    connect(viewState, &PlotViewState::cursorMoved, this, &PlotCard::layOutHeader);
}

int PlotCard::headerHeight() { return QFontMetrics(uiFont(TextSize::Normal)).height() + 6; }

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
    m_pin->setLabel(isPinned() ? tr("Unpin from Overview") : tr("Pin to Overview"));
    m_enlarge->setPicture(m_isEnlarged ? u"shrink"_s : u"enlarge"_s);
    m_enlarge->setLabel(m_isEnlarged ? tr("Back to all charts") : tr("Enlarge"));
    layOutHeader();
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
    if (m_plot.traces.isEmpty())
        return isLive(run->state()) && !run->loss ? tr("Waiting for the first point") : tr("This run does not log it");
    if (!m_plot.lacksEval)
        return {};
    if (run->hasValidationSet == false)
        return tr("no validation set");
    return isLive(run->state()) && !run->evalLoss ? tr("no evaluation yet") : tr("not evaluated");
}

QList<std::pair<QString, QColor>> PlotCard::legend(int room) const {
    const QList<ChartLine>& lines = m_chart->lines();
    const std::optional<double> cursor = m_viewState->cursor();
    QList<std::pair<QString, QColor>> entries;
    // If space is short, drop the note about a missing curve first, and then the labels.
    for (const int detail : {2, 1, 0}) {
        entries.clear();
        for (const ChartLine& line : lines) {
            const Series& series = line.curve.line;
            if (series.isEmpty() || line.isMember) // A comparison's table is its legend.
                continue;
            const QString value = formatSteady((cursor ? line.pointNear(*cursor) : series.last()).value);
            const bool isLabelled = detail > 0 && lines.size() > 1;
            entries.append(
                {isLabelled ? QString(line.label + u' ' + value) : value, lines.size() > 1 ? line.colour : QColor()});
        }
        if (detail == 2 && !lines.isEmpty() && !absence().isEmpty())
            entries.append({u"· "_s + absence(), QColor()});
        if (legendWidth(entries) <= room)
            break;
    }
    while (entries.size() > 1 && legendWidth(entries) > room)
        entries.removeLast();
    return entries;
}

void PlotCard::layOutHeader() {
    const bool isActive = (underMouse() || m_chart->hasFocus()) && !m_chart->lines().isEmpty();
    m_pin->setVisible(m_plot.isTitleATag && (isActive || isPinned()));
    m_enlarge->setVisible(isActive || m_isEnlarged);
    const int side = headerHeight();
    const int buttons = (m_pin->isHidden() ? 0 : side) + (m_enlarge->isHidden() ? 0 : side);
    const int title =
        QFontMetrics(uiFont(TextSize::Normal, true)).horizontalAdvance(withoutControls(m_plot.displayTitle())) + 4;
    m_legend = legend(width() - buttons - qMin(title, width() * 2 / 3));
    m_titleWidth = qBound(0, width() - buttons - legendWidth(m_legend), title);
    m_pin->setGeometry(m_titleWidth, 0, side, side);
    m_enlarge->setGeometry(m_titleWidth + buttons - side, 0, side, side);
    update(0, 0, width(), side);
}

bool PlotCard::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        layOutHeader();
    return false;
}

void PlotCard::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setFont(uiFont(TextSize::Small));
    painter.setPen(theme.mutedText);
    int x = width() - legendWidth(m_legend);
    for (const auto& [text, colour] : std::as_const(m_legend)) {
        x += colour.isValid() ? kLegendGap + kSwatch : kLegendGap / 2;
        if (colour.isValid())
            painter.fillRect(x - kSwatch, headerHeight() / 2 - 1, kSwatch - 4, 3, colour);
        painter.drawText(QRect(x, 0, width(), headerHeight()), Qt::AlignVCenter, text);
        x += painter.fontMetrics().horizontalAdvance(text);
    }
    painter.setFont(uiFont(TextSize::Normal, true));
    painter.setPen(m_chart->hasFocus() ? theme.accent : theme.text);
    painter.drawText(
        QRect(0, 0, m_titleWidth, headerHeight()), Qt::AlignVCenter,
        painter.fontMetrics().elidedText(withoutControls(m_plot.displayTitle()), Qt::ElideMiddle, m_titleWidth));
    if (!m_chart->lines().isEmpty())
        return;
    const QRect body = rect().adjusted(0, headerHeight() + 4, -6, -8);
    paintPanel(painter, body);
    painter.setFont(uiFont(TextSize::Normal));
    painter.setPen(theme.mutedText);
    painter.drawText(body, Qt::AlignCenter | Qt::TextWordWrap, absence());
}

void PlotCard::resizeEvent(QResizeEvent* /*event*/) {
    m_chart->setGeometry(rect().adjusted(0, headerHeight(), 0, 0));
    layOutHeader();
}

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

void PlotCard::contextMenuEvent(QContextMenuEvent* event) {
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
    menu->popup(event->globalPos());
}

} // namespace tw
