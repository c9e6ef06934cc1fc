#include "devices/device_buttons.h"

#include "base/encoding.h"

#include <QPainter>

namespace tw {
namespace {

using TileUse = HostOverview::Tile::Use;

QColor colourOfUse(TileUse use) {
    const Theme& theme = Theme::current();
    return std::array{theme.danger, theme.warning, theme.accent, theme.mutedText, theme.good, theme.mutedText}[use];
}

QColor withOpacity(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

int smallLineHeight() { return QFontMetrics(uiFont(TextSize::Small)).height(); }

} // namespace

void paintTileGround(QPainter& painter, const QRectF& box, TileUse use, double radius) {
    painter.setPen(use == TileUse::Free ? QPen(withOpacity(colourOfUse(use), 0.75F)) : Qt::NoPen);
    painter.setBrush(withOpacity(colourOfUse(use), use == TileUse::Free ? 0 : use == TileUse::Unknown ? 0.06F : 0.14F));
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

DeviceTile::DeviceTile() {
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void DeviceTile::setTile(const HostOverview::Tile& tile) {
    m_tile = tile;
    setAccessibleName(QString(tile.description).replace(u'\n', ", "_L1));
    setToolTip(plainToolTip(tile.description));
    setCursor(tile.run.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    update();
}

QSize DeviceTile::sizeHint() const { return {smallLineHeight() + 13, smallLineHeight() + 13}; }

void DeviceTile::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintTileGround(painter, rect(), m_tile.use, 5);
    const QColor colour = colourOfUse(m_tile.use);
    painter.setFont(uiFont(TextSize::Small, m_tile.use == TileUse::Free));
    painter.setPen(colour);
    painter.drawText(rect().adjusted(0, 0, 0, m_tile.loadPercent ? -5 : 0), Qt::AlignCenter,
                     QString::number(m_tile.number));
    if (!m_tile.loadPercent)
        return;
    QRectF bar(5, height() - 7, width() - 10, 2);
    painter.fillRect(bar, withOpacity(colour, 0.2F));
    bar.setWidth(bar.width() * qMin(*m_tile.loadPercent, 100.0) / 100);
    painter.fillRect(bar, colour);
}

HolderRow::HolderRow() {
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void HolderRow::setHolder(const HostOverview::Holder& holder, int indent) {
    m_holder = holder;
    m_indent = indent;
    setAccessibleName(QStringList{holder.devices, holder.name, holder.figure}.join(u' ').trimmed());
    setToolTip(plainToolTip(holder.name));
    setFocusPolicy(holder.run.isEmpty() ? Qt::NoFocus : Qt::TabFocus);
    setCursor(holder.run.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    update();
}

QSize HolderRow::sizeHint() const { return {0, smallLineHeight() + 5}; }

void HolderRow::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    QFont font = uiFont(TextSize::Small);
    painter.setFont(font);
    if (hasFocus())
        painter.fillRect(rect(), theme.selection);
    const auto draw = [&](const QString& text, const QColor& colour, int left, int room) {
        painter.setPen(colour);
        painter.drawText(QRect(left, 0, room, height()), Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(withoutControls(text), Qt::ElideRight, room));
    };
    const int figure = qMin(painter.fontMetrics().horizontalAdvance(m_holder.figure) + 1, width() * 2 / 5);
    draw(m_holder.devices, theme.mutedText, 0, m_indent);
    draw(m_holder.figure, m_holder.use < TileUse::Own ? colourOfUse(m_holder.use) : theme.mutedText, width() - figure,
         figure);
    font.setUnderline(underMouse() && !m_holder.run.isEmpty());
    painter.setFont(font);
    draw(m_holder.name, m_holder.use == TileUse::Others ? theme.mutedText : theme.text, m_indent,
         width() - m_indent - figure - 8);
}

QSize TileLegend::sizeHint() const { return {0, smallLineHeight() + 4}; }

void TileLegend::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kSide = 10;
    const QColor muted = Theme::current().mutedText;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(uiFont(TextSize::Small));
    QRectF box(0, (height() - kSide) / 2.0, kSide, kSide);
    for (const auto& [use, text] : {std::pair(TileUse::Own, tr("Yours")),
                                    {TileUse::Others, tr("Others")},
                                    {TileUse::Free, tr("Free")},
                                    {TileUse::Unknown, tr("Load")}}) {
        if (use == TileUse::Unknown)
            painter.fillRect(box.adjusted(0, 4, 0, -4), muted);
        else
            paintTileGround(painter, box, use, 2);
        painter.setPen(muted);
        painter.drawText(QRectF(box.right() + 5, 0, width(), height()), Qt::AlignVCenter, text);
        box.translate(kSide + painter.fontMetrics().horizontalAdvance(text) + 16, 0);
    }
}

} // namespace tw
