#include "plots/plot_card.h"

#include "text/format.h"
#include "theme/controls.h"
#include "theme/theme.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace tw {
namespace {

QColor colourOf(const Trace& trace) {
    const Theme& theme = Theme::current();
    if (trace.isEval)
        return theme.evalCurve;
    return trace.colour == Trace::First    ? theme.firstCurve
           : trace.colour == Trace::Second ? theme.secondCurve
                                           : theme.thirdCurve;
}

} // namespace

PlotCard::PlotCard(QWidget* parent) : QWidget(parent), m_chart(new ChartView(this)) {}

int PlotCard::headerHeight() { return QFontMetrics(uiFont(TextSize::Normal)).height() + 6; }

void PlotCard::setPlot(const Plot& plot, const SnapshotPtr& run, double smoothing,
                       const std::optional<StepRange>& sharedSteps) {
    m_plot = plot;
    m_run = run;
    m_lines.clear();
    QStringList tags;
    for (const Trace& trace : plot.traces) {
        ChartLine line{layoutText(trace.label), colourOf(trace), run->curves.value(trace.tag), std::nullopt,
                       trace.isEval};
        if (trace.isSmoothed && smoothing > 0)
            line.smoothed = m_smoothers[trace.tag].update(line.curve.line, smoothing);
        m_lines += line;
        tags += trace.tag;
    }
    std::erase_if(m_smoothers, [&](const auto& entry) { return !tags.contains(entry.first); });
    m_chart->setVisible(!m_lines.isEmpty());
    m_chart->setLines(m_lines, sharedSteps);
    setToolTip(plainToolTip(tags.join(u'\n')));
    setAccessibleName(plot.displayTitle());
    update();
}

void PlotCard::setCursorStep(std::optional<double> step) {
    m_cursor = step;
    m_chart->setCursorStep(step);
    update(0, 0, width(), headerHeight());
}

QString PlotCard::absence() const {
    if (!m_run)
        return {};
    if (m_plot.traces.isEmpty())
        return isLive(m_run->state()) && !m_run->loss ? tr("Waiting for the first point")
                                                      : tr("This run does not log it");
    if (!m_plot.lacksEval)
        return {};
    if (m_run->hasValidationSet == false)
        return tr("no validation set");
    return isLive(m_run->state()) && !m_run->evalLoss ? tr("no evaluation yet") : tr("not evaluated");
}

int PlotCard::paintLegend(QPainter& painter, int leftmost) const {
    constexpr int kSwatch = 14;
    constexpr int kGap = 10;
    painter.setFont(uiFont(TextSize::Small));
    QList<std::pair<QString, QColor>> entries;
    // Labels give way before values do, and a note on what is missing before either.
    for (const int detail : {2, 1, 0}) {
        entries.clear();
        int needed = 0;
        for (const ChartLine& line : m_lines) {
            const Series& series = line.curve.line;
            if (series.isEmpty())
                continue;
            const QString value = formatSteady((m_cursor ? series.at(series.nearest(*m_cursor)) : series.last()).value);
            const bool isLabelled = detail > 0 && m_lines.size() > 1;
            entries.append(
                {isLabelled ? QString(line.label + u' ' + value) : value, m_lines.size() > 1 ? line.colour : QColor()});
        }
        if (detail == 2 && !m_lines.isEmpty() && !absence().isEmpty())
            entries.append({u"· "_s + absence(), QColor()});
        for (const auto& [text, colour] : entries)
            needed += painter.fontMetrics().horizontalAdvance(text) + kGap + (colour.isValid() ? kSwatch : 0);
        if (needed <= width() - leftmost)
            break;
    }
    int x = width() - 6;
    for (auto entry = entries.crbegin(); entry != entries.crend(); ++entry) {
        const int textWidth = painter.fontMetrics().horizontalAdvance(entry->first);
        x -= textWidth;
        painter.setPen(Theme::current().mutedText);
        painter.drawText(QRect(x, 0, textWidth + 2, headerHeight()), Qt::AlignVCenter, entry->first);
        if (entry->second.isValid()) {
            x -= kSwatch;
            painter.fillRect(x, headerHeight() / 2 - 1, kSwatch - 4, 3, entry->second);
        }
        x -= entry->second.isValid() ? kGap : kGap / 2;
    }
    return x;
}

void PlotCard::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    const QFontMetrics metrics(uiFont(TextSize::Normal, true));
    const QString title = withoutControls(m_plot.displayTitle());
    const int room = paintLegend(painter, qMin(metrics.horizontalAdvance(title) + 8, width() * 2 / 3));
    painter.setFont(uiFont(TextSize::Normal, true));
    painter.setPen(theme.text);
    painter.drawText(QRect(0, 0, room, headerHeight()), Qt::AlignVCenter,
                     metrics.elidedText(title, Qt::ElideMiddle, room));
    if (!m_lines.isEmpty())
        return;
    const QRect body = rect().adjusted(0, headerHeight() + 4, -6, -8);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.panel);
    painter.drawRoundedRect(body, 6, 6);
    painter.setFont(uiFont(TextSize::Normal));
    painter.setPen(theme.mutedText);
    painter.drawText(body, Qt::AlignCenter | Qt::TextWordWrap, absence());
}

void PlotCard::resizeEvent(QResizeEvent* /*event*/) { m_chart->setGeometry(rect().adjusted(0, headerHeight(), 0, 0)); }

void PlotCard::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QAction* smooth = menu->addAction(tr("Smooth this chart"), this, &PlotCard::smoothingToggled);
    smooth->setCheckable(true);
    smooth->setChecked(std::ranges::any_of(m_plot.traces, &Trace::isSmoothed));
    menu->popup(event->globalPos());
}

} // namespace tw
