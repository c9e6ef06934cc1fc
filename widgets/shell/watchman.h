#pragma once

#include "engine/engine.h"
#include "engine/guard.h"
#include "engine/notices/notice_detector.h"
#include "engine/notices/notifier.h"

namespace tw {

/// Acts while the user looks elsewhere: it sends the news of their runs, and stops those that they set a guard on.
class Watchman : public QObject {
    Q_OBJECT
public:
    Watchman(Engine* engine, Notifier* notifier, std::chrono::seconds grace, QObject* parent);

    [[nodiscard]] bool isGuarded(const Task& task) const;
    void setGuarded(const Task& task, bool isGuarded);
    [[nodiscard]] bool awaitsCheckpoint(const Task& task) const;
    void setAwaitsCheckpoint(const Task& task, bool awaits);

signals:
    /// Plain sentences on what is left of a task that it stopped, and on its devices. Empty if there is nothing to say.
    void stopped(const QString& outcome);

private:
    void checkGuards();
    void stop(const Task& task, const QString& reason, std::chrono::seconds grace);

    Engine* m_engine;
    std::chrono::seconds m_grace;
    QHash<QString, NoticeDetector> m_detectors;
    std::map<ProcessId, Guard> m_guards;
    QTimer m_timer;
};

} // namespace tw
