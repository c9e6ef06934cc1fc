#pragma once

#include "engine/engine.h"
#include "settings/preference_store.h"

#include <QWidget>

namespace tw {

/// When the window is closed while the user's jobs run and no watcher does, this starts one if the user wants that. It
/// asks the first time, and remembers the answer.
class CloseQuestion : public QObject {
    Q_OBJECT
public:
    CloseQuestion(QWidget* window, Engine* engine, PreferenceStore* preferences);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool mayClose();
    /// False if the engine reported a problem, which the window then stays open to show.
    [[nodiscard]] bool startWatcher();
    void ask(int jobs, int guarded);

    QWidget* m_window;
    Engine* m_engine;
    PreferenceStore* m_preferences;
    bool m_hasFailedToStart = false;
};

} // namespace tw
