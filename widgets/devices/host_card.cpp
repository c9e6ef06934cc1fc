#include "devices/host_card.h"

#include "theme/box_layout.h"

#include <QPainter>

namespace tw {
namespace {

constexpr int kTilesInRow = 8;

} // namespace

HostCard::HostCard() {
    m_title->setFont(uiFont(TextSize::Normal, true));
    for (QWidget* small : std::initializer_list<QWidget*>{m_equipment, m_note, m_retry})
        small->setFont(uiFont(TextSize::Small));
    m_equipment->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_grid->setSpacing(4);
    for (int column = 0; column < kTilesInRow; ++column)
        m_grid->setColumnStretch(column, 1);
    m_column->setSpacing(0);
    installLayout(this, {0, 12, 0, 14},
                  makeColumn(6, {makeRow(8, {m_title, {m_equipment, 1}, m_status}), m_grid, m_column,
                                 makeRow(8, {{m_note, 1}, m_retry})}));
    connect(m_retry, &QToolButton::clicked, this, [this] { emit retryWanted(m_host.host); });
}

void HostCard::setHost(const HostOverview& host) {
    if (std::exchange(m_host, host) == host)
        return;
    setAccessibleName(host.title);
    m_title->setText(host.title);
    m_equipment->setText(host.equipment);
    m_status->setText(host.status);
    m_status->setFont(uiFont(TextSize::Small, host.statusTone == Tone::Good));
    setTone(m_status, host.statusTone);
    setTextOrHide(m_note, host.note);
    m_note->setToolTip(host.noteDetail.isEmpty() ? QString() : plainToolTip(host.noteDetail));
    m_retry->setText(host.retryText);
    m_retry->setAccessibleName(host.retryText + u' ' + host.title);
    m_retry->setVisible(!host.retryText.isEmpty());
    showTiles();
    showHolders();
}

void HostCard::showTiles() {
    while (m_tiles.size() > m_host.tiles.size())
        delete m_tiles.takeLast();
    for (auto index = int(m_tiles.size()); index < m_host.tiles.size(); ++index) {
        DeviceTile* tile = m_tiles.emplaceBack(new DeviceTile);
        m_grid->addWidget(tile, index / kTilesInRow, index % kTilesInRow);
        connect(tile, &DeviceTile::clicked, this, [this, tile] { choose(tile->tile().run); });
    }
    for (qsizetype index = 0; index < m_tiles.size(); ++index)
        m_tiles[index]->setTile(m_host.tiles[index]);
}

void HostCard::showHolders() {
    while (m_holders.size() > m_host.holders.size())
        delete m_holders.takeLast();
    while (m_holders.size() < m_host.holders.size()) {
        HolderRow* row = m_holders.emplaceBack(new HolderRow);
        m_column->addWidget(row);
        connect(row, &HolderRow::clicked, this, [this, row] { choose(row->holder().run); });
    }
    const QFontMetrics metrics(uiFont(TextSize::Small));
    int indent = m_tiles.isEmpty() ? 0 : metrics.horizontalAdvance(u"0–0"_s) + 10;
    for (const HostOverview::Holder& holder : std::as_const(m_host.holders))
        indent = qMax(indent, holder.devices.isEmpty() ? 0 : metrics.horizontalAdvance(holder.devices) + 10);
    for (qsizetype index = 0; index < m_holders.size(); ++index)
        m_holders[index]->setHolder(m_host.holders[index], indent);
}

void HostCard::choose(const RunId& id) {
    if (!id.isEmpty())
        emit runChosen(RunId(id)); // A copy, since a receiver may change this card.
}

QList<QWidget*> HostCard::buttons() const {
    QList<QWidget*> all(m_holders.begin(), m_holders.end());
    return all << m_retry;
}

void HostCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(0, height() - 1, width(), 1, Theme::current().grid);
}

} // namespace tw
