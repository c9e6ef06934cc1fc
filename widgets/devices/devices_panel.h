#pragma once

#include "devices/host_card.h"

#include <QMap>
#include <QScrollArea>
#include <QTimer>

namespace tw {

/// The GPUs and NPUs of every host: who holds each, and which are free.
class DevicesPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit DevicesPanel(Engine* engine, QWidget* parent = nullptr);

    /// A compact panel is one line with the free counts, which the user can expand.
    void setCompact(bool isCompact);
    /// Unless it is compact.
    [[nodiscard]] static int fullWidth();
    /// False while there is no device and no other host to show.
    [[nodiscard]] bool hasHosts() const { return !m_cards.isEmpty(); }
    /// False while an update is due that may give a holder its run's name.
    [[nodiscard]] bool isIdle() const { return !m_pause.isActive() || !m_lacksRun; }

signals:
    void runChosen(const tw::RunId& id);
    void addHostWanted();
    void hasHostsChanged();

protected:
    void retranslate() override;
    void showEvent(QShowEvent* /*event*/) override { retranslate(); }
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void showCards(const QList<HostOverview>& hosts);

    Engine* m_engine;
    bool m_isCompact = false;
    bool m_lacksRun = false;
    QTimer m_pause{this}; ///< Gathers the engine's many signals into one update.
    QLabel* m_headline = named("freeHeadline", makeTitle(TextSize::Figure));
    QLabel* m_places = named("freePlaces", makeParagraph(Tone::Muted));
    QToolButton* m_fold = named("freeLine", new QToolButton);
    QBoxLayout* m_column = new QVBoxLayout;
    QToolButton* m_addHost = named("addHostLink", makeLink());
    QScrollArea* m_body = nullptr;
    TileLegend* m_legend = new TileLegend;
    QMap<QString, HostCard*> m_cards;
    QList<QWidget*> m_tabOrder;
};

} // namespace tw
