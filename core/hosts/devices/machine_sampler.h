#pragma once

#include "base/executor.h"
#include "hosts/devices/device.h"
#include "model/machine_sample.h"

namespace tw {

struct SampleSubject {
    std::optional<Task> task = {};
    QString folder = {};
    QList<Task> tasks = {}; ///< All tasks on the host, to name the users of the other devices.
};

/// Takes one sample after another, for one thread at a time. Sampling and destroying both block.
class MachineSampler {
public:
    static constexpr std::chrono::milliseconds kUsualTimeout{1500};

    /// A sample waits for the drivers and for the disk for `timeout` each, and then does without them.
    /// `reader` is one that others use too. Without it, the sampler has its own.
    explicit MachineSampler(HostPtr host, std::chrono::milliseconds timeout = kUsualTimeout,
                            std::shared_ptr<DeviceReader> reader = {});

    [[nodiscard]] MachineSamplePtr sample(const SampleSubject& subject);
    /// Only the ranks among the processes. It asks no driver.
    [[nodiscard]] QList<ProcessSample> sampleRanks(const QList<Process>& processes);

private:
    struct Seen {
        QString owner;
        QString rank;
        QString localRank;
        int worldSize = 0;
        ProcessUsage usage;
        qint64 atMs = 0;
    };

    [[nodiscard]] QList<ProcessSample> sampleProcesses(const QList<Process>& processes);
    void markRanks(QList<ProcessSample>& processes) const;
    void sampleDisk(MachineSample& sample);
    /// False if the drivers did not answer in time.
    bool readDevices();
    void linkDevices(MachineSample& sample, const SampleSubject& subject) const;
    void markOutlier(MachineSample& sample, bool isFresh);

    HostPtr m_host;
    std::chrono::milliseconds m_timeout;
    QMap<ProcessId, Seen> m_seen;
    std::future<std::pair<QString, std::optional<qint64>>> m_disk;

    std::shared_ptr<DeviceReader> m_reader;
    std::future<DeviceReport> m_driver;
    int m_missedReports = 0;
    std::optional<qint64> m_reportedMs;
    QList<DeviceSample> m_devices; ///< Only figures and history.
    QList<DriverTrouble> m_troubles;
    QString m_outlierKey;
    int m_outlierReports = 0; ///< In how many reports in a row that device was the outlier.
};

} // namespace tw
