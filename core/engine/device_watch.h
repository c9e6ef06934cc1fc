#pragma once

#include "base/clock.h"
#include "engine/engine.h"
#include "hosts/devices/device.h"

#include <QTimer>

#include <map>

namespace tw {

/// The usual time between two samples of a host that has tasks.
[[nodiscard]] std::chrono::seconds samplePauseOf(const Host& host);

/// Reads the GPUs and NPUs of every host again and again. Each reading is a separate piece of work for the executor, so
/// a driver that hangs delays only its own host's devices.
class DeviceWatch : public QObject {
    Q_OBJECT
public:
    explicit DeviceWatch(Engine* engine);
    ~DeviceWatch() override;
    Q_DISABLE_COPY_MOVE(DeviceWatch)

    void addHost(const HostPtr& host);
    void removeHost(const QString& name);
    void refresh();
    /// For whoever else reads that host's devices, so that one reading serves both. Null if the host is not watched.
    [[nodiscard]] std::shared_ptr<DeviceReader> readerOf(const QString& name) const;

signals:
    /// What Engine::devices() should give from now on.
    void changed(const QMap<QString, tw::HostDevices>& devices);

private:
    struct Watched {
        HostPtr host;
        std::shared_ptr<DeviceReader> reader;
        Deadline due = {};
        std::optional<Deadline> inFlight = {}; ///< Once this expires, the driver counts as hanging.
        QList<ProcessId> tasks = {};           ///< As of the last reading.
    };

    void tick();
    void read(Watched& watched, const QList<Task>& tasks);
    void take(Watched& watched, const DeviceReport& report);

    Engine* m_engine;
    std::map<QString, Watched> m_hosts;
    QTimer m_timer{this};
};

} // namespace tw
