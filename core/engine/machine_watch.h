#pragma once

#include "engine/device_watch.h"
#include "hosts/devices/machine_sampler.h"

#include <QTimer>

namespace tw {

/// Samples the machine of one run again and again, and reports through Engine::machineSampled().
class MachineWatch : public QObject {
    Q_OBJECT
public:
    /// It shares its readings of the devices with `devices`, if that is given.
    explicit MachineWatch(Engine* engine, const DeviceWatch* devices = nullptr)
        : QObject(engine), m_engine(engine), m_devices(devices) {}
    ~MachineWatch() override { dropSampler(); }
    Q_DISABLE_COPY_MOVE(MachineWatch)

    /// Null ends the sampling.
    void setRun(const SummaryPtr& run);

private:
    void sample();
    void dropSampler();

    Engine* m_engine;
    const DeviceWatch* m_devices;
    HostPtr m_host;
    SampleSubject m_subject;
    std::shared_ptr<MachineSampler> m_sampler; ///< In use on another thread unless m_pause is running.
    std::unique_ptr<QTimer> m_pause;           ///< It goes with the sampler, and so does a sample that is under way.
};

} // namespace tw
