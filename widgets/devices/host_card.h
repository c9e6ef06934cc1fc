#pragma once

#include "devices/device_buttons.h"

#include <QGridLayout>

namespace tw {

/// One host in the panel of devices. Its buttons are reused, so that an update keeps the keyboard's focus.
class HostCard final : public QWidget {
    Q_OBJECT
public:
    HostCard();

    void setHost(const HostOverview& host);
    /// Those that the keyboard may reach, in order.
    [[nodiscard]] QList<QWidget*> buttons() const;

signals:
    void runChosen(const tw::RunId& id);
    void retryWanted(const QString& host);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showTiles();
    void showHolders();
    void choose(const RunId& id);

    HostOverview m_host;
    ElidedLabel* m_title = named("hostTitle", new ElidedLabel);
    ElidedLabel* m_equipment = named("hostEquipment", new ElidedLabel(Tone::Muted));
    QLabel* m_status = named("hostStatus", makeLabel());
    QGridLayout* m_grid = new QGridLayout;
    QBoxLayout* m_column = new QVBoxLayout;
    QLabel* m_note = named("hostNote", makeParagraph(Tone::Muted));
    QToolButton* m_retry = named("retryHost", makeLink());
    QList<DeviceTile*> m_tiles;
    QList<HolderRow*> m_holders;
};

} // namespace tw
