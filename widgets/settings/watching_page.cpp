#include "settings/watching_page.h"

#include "base/format.h"
#include "engine/watching/watcher_launch.h"
#include "theme/box_layout.h"

namespace tw {

WatchingPage::WatchingPage(Engine* engine, WatchOnClose onClose, QString watcherProgram)
    : m_engine(engine), m_watcherProgram(std::move(watcherProgram)) {
    m_switch = named("switchWatcher", makeButton({}, this, [this] {
                         m_engine->send(m_engine->watcher().isRunning() ? Command(command::EndWatcher{})
                                                                        : command::StartWatcher{});
                     }));
    const QString whenClosed = tr("When I close the window while jobs run");
    m_onClose->addItems({tr("Ask me"), tr("Go on watching"), tr("Stop watching")}); // In the order of WatchOnClose.
    m_onClose->setCurrentIndex(int(onClose));
    m_onClose->setAccessibleName(whenClosed);
    m_onClose->setMinimumWidth(22 * fontMetrics().horizontalAdvance(u'0'));
    m_atLogin->setChecked(watchesAtLogin());
    m_atLogin->setEnabled(!m_watcherProgram.isEmpty());
    QLabel* onServer = makeParagraph(
        Tone::Muted, tr("A laptop that is asleep watches nothing. To hear overnight, run this where the jobs run:") +
                         "\ntrainwatch-cli watch --background"_L1);
    onServer->setTextInteractionFlags(Qt::TextSelectableByMouse);
    installLayout(
        this, {},
        makeColumn(8, {m_banner, makeTitle(TextSize::Figure, tr("In the background")),
                       makeParagraph(Tone::Muted, tr("The watcher is Trainwatch without a window. It sends your "
                                                     "notifications, carries out your guards and records history.")),
                       makeRow(16, {{m_status, 1}, m_switch}), spacingItem(12),
                       makeTitle(TextSize::Figure, tr("When to start it")),
                       makeRow(16, {{makeLabel(Tone::Normal, whenClosed), 1}, m_onClose}), m_atLogin, stretchItem(1),
                       onServer}));
    connect(engine, &Engine::watcherChanged, this, &WatchingPage::showWatcher);
    showWatcher();
}

void WatchingPage::showWatcher() {
    const WatcherStatus& watcher = m_engine->watcher();
    setTone(m_status, watcher.isRunning() ? Tone::Good : Tone::Normal);
    m_status->setText(watcher.isRunning() ? tr("A watcher has been running since %1 (pid %2).")
                                                .arg(formatClock(QDateTime::fromMSecsSinceEpoch(watcher.startedMs)),
                                                     QString::number(watcher.pid))
                                          : tr("No watcher is running, so watching ends with this window."));
    m_switch->setText(watcher.isRunning() ? tr("End it") : tr("Start it now"));
}

bool WatchingPage::save() {
    if (!m_atLogin->isEnabled() || m_atLogin->isChecked() == watchesAtLogin())
        return true;
    const std::optional<Problem> problem =
        setWatchAtLogin(m_atLogin->isChecked() ? watcherCommand(m_watcherProgram) : QStringList());
    m_banner->setLines(Banner::Warning, {problem ? describe(*problem) : QString()});
    return !problem;
}

} // namespace tw
