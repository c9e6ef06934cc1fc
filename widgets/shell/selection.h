#pragma once

#include "engine/engine.h"

namespace tw {

/// Decides which run is shown. The user's choice stands; without one, it is the user's own newest task.
class Selection : public QObject {
    Q_OBJECT
public:
    /// `fallback` names the run to show when no task is running.
    Selection(Engine* engine, std::function<QString()> fallback, QObject* parent);

    /// In a comparison, the one that commands act on.
    [[nodiscard]] const QString& id() const { return m_id; }
    [[nodiscard]] bool isAwaitingTask() const { return m_awaitedPid != 0; }

    /// All that are shown.
    [[nodiscard]] QStringList ids() const { return m_compared.isEmpty() ? QStringList{m_id} : m_compared; }
    [[nodiscard]] bool isComparing() const { return !m_compared.isEmpty(); }
    void choose(const QString& id);
    /// Several are compared.
    void chooseAll(const QStringList& ids);
    /// One of the compared runs.
    void pointAt(const QString& id) { m_id = m_compared.contains(id) ? id : m_id; }
    /// Chooses the task of that process as soon as it is found.
    void chooseTaskOf(qint64 pid);
    /// Call when tasks or runs have come or gone.
    void review();

signals:
    void changed();

private:
    void set(const QString& id, bool isFirm);

    Engine* m_engine;
    std::function<QString()> m_fallback;
    QString m_id;
    QStringList m_compared;
    bool m_isFirm = false; ///< False for a run that is shown only because there was nothing better.
    qint64 m_awaitedPid = 0;
    QDeadlineTimer m_awaitEnd{std::chrono::seconds(2)}; ///< At first: how long to wait for the newest run to be read.
};

} // namespace tw
