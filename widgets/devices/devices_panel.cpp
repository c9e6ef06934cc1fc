#include "devices/devices_panel.h"

#include "engine/engine.h"
#include "theme/box_layout.h"

#include <QPainter>

namespace tw {
namespace {

/// The scroll bar lies in the panel's right margin.
constexpr int kScrollBarRoom = 12;
constexpr int kPanelMargin = 24;

} // namespace

DevicesPanel::DevicesPanel(Engine* engine, QWidget* parent) : Translated(parent), m_engine(engine) {
    m_fold->setProperty("quiet", true);
    m_fold->setCheckable(true);
    m_fold->setFocusPolicy(Qt::TabFocus);
    for (QToolButton* button : {m_fold, m_addHost})
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_fold->setMinimumWidth(1); // A long line must not widen the window.
    m_headline->setWordWrap(true);
    m_column->setSpacing(0);
    m_body = makeScrollArea({0, 0, kScrollBarRoom, 0},
                            makeColumn(10, {m_column, {m_addHost, 0, Qt::AlignLeft}, stretchItem(1)}));
    m_body->setFocusPolicy(Qt::NoFocus);
    m_body->widget()->setMaximumWidth(fullWidth() + 2 * kPanelMargin);
    installLayout(this, {}, makeColumn(4, {{m_fold, 0, Qt::AlignLeft}, m_headline, m_places, {m_body, 1}, m_legend}));

    m_pause.setSingleShot(true);
    m_pause.setInterval(250);
    m_pause.callOnTimeout(this, &DevicesPanel::retranslate);
    const auto updateSoon = [this] {
        if (!m_pause.isActive())
            m_pause.start();
    };
    for (const auto signal : {&Engine::devicesChanged, &Engine::hostsChanged, &Engine::tasksChanged})
        connect(engine, signal, this, updateSoon);
    connect(engine, &Engine::runChanged, this, [this, updateSoon] {
        if (isVisible() && hasHosts())
            updateSoon();
    });
    connect(m_fold, &QToolButton::toggled, this, &DevicesPanel::retranslate);
    connect(m_addHost, &QToolButton::clicked, this, &DevicesPanel::addHostWanted);
    retranslate();
}

int DevicesPanel::fullWidth() { return 2 * kPanelMargin + 17 * QFontMetrics(uiFont(TextSize::Normal)).height(); }

void DevicesPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(0, 0, m_isCompact ? width() : 1, m_isCompact ? 1 : height(), Theme::current().grid);
}

void DevicesPanel::setCompact(bool isCompact) {
    if (std::exchange(m_isCompact, isCompact) != isCompact)
        retranslate();
}

void DevicesPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) // For the icons.
        m_pause.start();
    Translated::changeEvent(event);
}

void DevicesPanel::retranslate() {
    const QList<HostOverview> hosts = overviewsOf(*m_engine);
    const bool isOpen = !m_isCompact || m_fold->isChecked();
    const QString headline = freeHeadline(hosts);
    const QString places = hosts.isEmpty() ? tr("No GPU or NPU was found.") : freePlaces(hosts);
    QStringList line{hosts.isEmpty() ? QString() : headline, places};
    if (const auto lost =
            std::ranges::count_if(hosts, [](const HostOverview& host) { return !host.retryText.isEmpty(); }))
        line += tr("%n host(s) unreachable", nullptr, int(lost));
    line.removeAll(QString());

    layout()->setContentsMargins(kPanelMargin, m_isCompact ? 6 : 20, kPanelMargin - kScrollBarRoom,
                                 m_isCompact ? 6 : 10);
    setMinimumWidth(m_isCompact ? 0 : fullWidth());
    setMaximumWidth(m_isCompact ? QWIDGETSIZE_MAX : fullWidth());
    setAccessibleName(tr("GPUs and hosts"));
    m_fold->setText(line.join(u" · "_s).replace(u'&', u"&&"_s));
    m_fold->setIcon(themedIcon(isOpen ? u"down"_s : u"right"_s));
    m_fold->setVisible(m_isCompact);
    setTextOrHide(m_headline, m_isCompact ? QString() : headline);
    setTextOrHide(m_places, m_isCompact ? QString() : places);
    m_addHost->setText(tr("Add a host"));
    m_addHost->setIcon(themedIcon(u"plus"_s, true));
    m_body->setVisible(isOpen);
    m_legend->setVisible(isOpen && !m_engine->devices().isEmpty());
    m_legend->update();
    showCards(hosts);
    // Expanded, a compact panel leaves most of the page to the jobs.
    const int compactHeight = qMin(m_body->widget()->sizeHint().height(), 13 * fontMetrics().height());
    m_body->setMinimumHeight(m_isCompact ? compactHeight : 0);
    m_body->setMaximumHeight(m_isCompact ? compactHeight : QWIDGETSIZE_MAX);
}

void DevicesPanel::showCards(const QList<HostOverview>& hosts) {
    QMap<QString, HostCard*> before = std::exchange(m_cards, {});
    const bool hadHosts = !before.isEmpty();
    QList<QWidget*> order{m_fold};
    m_lacksRun = false;
    for (const HostOverview& host : hosts) {
        HostCard* card = before.take(host.host);
        if (!card) {
            card = new HostCard;
            m_column->insertWidget(m_cards.isEmpty() ? 0 : m_column->indexOf(m_cards.last()) + 1, card);
            card->show();
            connect(card, &HostCard::runChosen, this, &DevicesPanel::runChosen);
            connect(card, &HostCard::retryWanted, this,
                    [this](const QString& name) { m_engine->send(command::Reconnect{name}); });
        }
        card->setHost(host);
        m_lacksRun |= std::ranges::any_of(host.holders, [](const HostOverview::Holder& holder) {
            return holder.use == HostOverview::Tile::Own && holder.run.isEmpty();
        });
        m_cards.insert(host.host, card);
        order += card->buttons();
    }
    qDeleteAll(before);
    order += m_addHost;
    order.removeIf([](const QWidget* button) { return button->focusPolicy() == Qt::NoFocus; });
    if (std::exchange(m_tabOrder, order) != order) {
        for (qsizetype index = 1; index < order.size(); ++index)
            setTabOrder(order[index - 1], order[index]);
    }
    if (hadHosts != hasHosts())
        emit hasHostsChanged();
}

} // namespace tw
