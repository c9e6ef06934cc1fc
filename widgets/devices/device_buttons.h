#pragma once

#include "devices/host_overview.h"

#include <QAbstractButton>

namespace tw {

/// The ground and the outline of a tile.
void paintTileGround(QPainter& painter, const QRectF& box, HostOverview::Tile::Use use, double radius);

/// One device: its number, the colour of its use and a bar for its load. The keyboard reaches its run through the
/// HolderRow.
class DeviceTile final : public QAbstractButton {
    Q_OBJECT
public:
    DeviceTile();

    void setTile(const HostOverview::Tile& tile);
    [[nodiscard]] const HostOverview::Tile& tile() const { return m_tile; }
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    HostOverview::Tile m_tile;
};

/// One line on who holds some devices.
class HolderRow final : public QAbstractButton {
    Q_OBJECT
public:
    HolderRow();

    /// `indent` is where the name begins.
    void setHolder(const HostOverview::Holder& holder, int indent);
    [[nodiscard]] const HostOverview::Holder& holder() const { return m_holder; }
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    HostOverview::Holder m_holder;
    int m_indent = 0;
};

/// Says what the tiles' colours and bars mean.
class TileLegend final : public QWidget {
    Q_OBJECT
public:
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace tw
