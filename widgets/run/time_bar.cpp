#include "run/time_bar.h"

#include "base/format.h"
#include "theme/theme.h"

#include <QPainter>

namespace tw {
namespace {

constexpr int kBarHeight = 14;

} // namespace

TimeBar::TimeBar(QWidget* parent) : QWidget(parent) { setFixedHeight(kBarHeight + 8 + fontMetrics().height()); }

void TimeBar::setTimeUse(const TimeUse& use) {
    m_use = use;
    update();
}

void TimeBar::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const std::array<std::pair<QString, QColor>, TimeUse::PartCount> parts{{{tr("training"), theme.good},
                                                                            {tr("validation"), theme.evalCurve},
                                                                            {tr("saving"), theme.secondCurve},
                                                                            {tr("start-up"), theme.thirdCurve},
                                                                            {tr("lost to restarts"), theme.danger},
                                                                            {tr("down"), theme.matchMark},
                                                                            {tr("other"), theme.mutedText}}};
    QPainter painter(this);
    painter.setFont(uiFont(TextSize::Small));
    painter.setPen(theme.text);
    double barX = 0;
    int legendX = 0;
    for (size_t part = 0; part < parts.size(); ++part) {
        const double seconds = m_use.seconds[part];
        if (seconds <= 0)
            continue;
        const auto& [name, colour] = parts[part];
        const double length = seconds / m_use.total() * width();
        painter.fillRect(QRectF(std::exchange(barX, barX + length), 0, qMax(1.0, length - 1), kBarHeight), colour);
        const QString text =
            name + u' ' + (seconds < 10 ? tr("%1 s").arg(formatValue(seconds, 2)) : formatDuration(seconds));
        const QRect legend(legendX + 12, kBarHeight + 6, width(), height() - kBarHeight - 6);
        painter.fillRect(legendX, legend.center().y() - 3, 8, 8, colour);
        painter.drawText(legend, Qt::AlignVCenter, text);
        legendX += painter.fontMetrics().horizontalAdvance(text) + 28;
    }
}

} // namespace tw
