#pragma once

#include "engine/engine.h"
#include "settings/preferences.h"
#include "theme/banner.h"

#include <QCheckBox>
#include <QComboBox>

namespace tw {

/// Shows whether a watcher is running, starts or ends it at once, and edits when one is started.
class WatchingPage final : public QWidget {
    Q_OBJECT
public:
    /// `watcherProgram` is what the system is to start at login. If it is empty, that cannot be chosen.
    WatchingPage(Engine* engine, WatchOnClose onClose, QString watcherProgram);

    [[nodiscard]] WatchOnClose onClose() const { return WatchOnClose(m_onClose->currentIndex()); }
    /// Stores the switch for starting at login. If that fails, the page says why.
    [[nodiscard]] bool save();

private:
    void showWatcher();

    Engine* m_engine;
    QString m_watcherProgram;
    Banner* m_banner = new Banner;
    QLabel* m_status = named("watcherStatus", makeParagraph());
    QPushButton* m_switch = nullptr;
    QComboBox* m_onClose = named("settingOnClose", new QComboBox);
    QCheckBox* m_atLogin = named("settingAtLogin", new QCheckBox(tr("Start watching in the background when I log in")));
};

} // namespace tw
