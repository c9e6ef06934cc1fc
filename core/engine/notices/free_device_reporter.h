#pragma once

#include "engine/engine.h"
#include "engine/watching/watch_sync.h"

namespace tw {

/// Enters a notice into the shared state when a host comes to have as many free devices as a rule of the user asks for.
/// Only the acting program does, since two would disagree while a device changes hands.
class FreeDeviceReporter : public QObject {
    Q_OBJECT
public:
    FreeDeviceReporter(const Engine* engine, WatchSync* sync);

private:
    void examine();

    const Engine* m_engine;
    WatchSync* m_sync;
    /// For each rule and host on which the stored answer is no longer true: since which reading that has been so.
    QHash<QString, qint64> m_changedSinceMs;
};

} // namespace tw
