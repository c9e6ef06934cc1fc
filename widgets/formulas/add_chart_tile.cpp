#include "formulas/add_chart_tile.h"

#include "plots/grid_layout.h"
#include "plots/plot_view_state.h"

#include <QPainter>

namespace tw {

AddChartTile::AddChartTile(PlotViewState* viewState, QWidget* parent) : Translated(parent) {
    setObjectName("addChartTile");
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    connect(this, &QToolButton::clicked, viewState, [viewState] { emit viewState->chartEditWanted({}); });
    retranslate();
}

QSize AddChartTile::sizeHint() const { return {qMax(84, fontMetrics().horizontalAdvance(text()) + 24), 84}; }

void AddChartTile::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kRadius = 14;
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(hasFocus() || underMouse() ? theme.accent : theme.hairline, 1, Qt::DashLine));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5 - GridLayout::kRowGap), 6, 6);
    const QPoint centre = rect().center() - QPoint(0, kRadius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.selection);
    painter.drawEllipse(centre, kRadius, kRadius);
    themedIcon(u"plus"_s, true).paint(&painter, QRect(centre - QPoint(8, 8), QSize(16, 16)));
    painter.setPen(theme.accent);
    painter.drawText(QRect(0, centre.y() + kRadius + 6, width(), fontMetrics().height()), Qt::AlignCenter, text());
}

} // namespace tw
