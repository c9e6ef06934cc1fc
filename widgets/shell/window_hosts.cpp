// How the window keeps its hosts.
#include "settings/hosts_dialog.h"
#include "shell/main_window.h"

#include <QAction>

namespace tw {

void MainWindow::connectHosts() {
    for (const QString& name : std::as_const(m_setup.preferences.hosts))
        m_engine->addHost(name);
    connect(m_engine, &Engine::hostsChanged, this, &MainWindow::showHosts);
    connect(m_actions->hosts, &QAction::triggered, this, [this] {
        auto* dialog = new HostsDialog(m_engine, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &HostsDialog::openRequested, this, &MainWindow::open);
        dialog->open();
    });
}

void MainWindow::showHosts() {
    QStringList names = m_engine->hostNames();
    QStringList lost = names;
    lost.removeIf([this](const QString& name) { return !m_engine->host(name)->outage(); });
    m_topBar->setLostHosts(lost);
    // A name that has never answered is most likely a slip of the fingers.
    names.removeIf([this](const QString& name) {
        return !m_setup.preferences.hosts.contains(name) && !m_engine->hasHeardFrom(name);
    });
    if (std::exchange(m_setup.preferences.hosts, names) != names)
        savePreferences();
}

} // namespace tw
