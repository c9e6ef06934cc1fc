// How the window keeps its hosts.
#include "settings/hosts_dialog.h"
#include "shell/main_window.h"

#include <QAction>

namespace tw {

void MainWindow::connectHosts() {
    for (const QString& name : std::as_const(m_setup.preferences.hosts))
        m_engine->send(command::AddHost{name});
    connect(m_engine, &Engine::hostsChanged, this, &MainWindow::showHosts);
    connect(m_actions->hosts, &QAction::triggered, this, [this] {
        auto* dialog = new HostsDialog(m_engine, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &HostsDialog::openRequested, this, &MainWindow::open);
        dialog->open();
    });
}

void MainWindow::showHosts() {
    QStringList names;
    QStringList lost;
    for (const auto hosts = m_engine->hosts(); const auto& [name, host] : hosts.asKeyValueRange()) {
        if (host.outage)
            lost += name;
        if (host.hasAnswered || m_setup.preferences.hosts.contains(name)) // Any other name is most likely a typo.
            names += name;
    }
    m_topBar->setLostHosts(lost);
    if (std::exchange(m_setup.preferences.hosts, names) != names)
        savePreferences();
}

} // namespace tw
