#pragma once

#include "hosts/host.h"
#include "model/device.h"
#include "model/task.h"

#include <functional>
#include <mutex>

namespace tw {

/// Empty on a machine with no accelerator.
struct DeviceReport {
    QList<Device> devices;
    QList<DriverTrouble> troubles;
};

/// Reads the devices of every vendor. Threads take turns. Nothing is touched before the first reading.
/// Reading and destroying may both block indefinitely.
class DeviceReader {
public:
    explicit DeviceReader(HostPtr host);

    /// Gives the previous report again if it is younger than `mostAge`, so that several users share their readings.
    [[nodiscard]] DeviceReport read(std::chrono::milliseconds mostAge = {});

private:
    [[nodiscard]] DeviceReport askDrivers();

    HostPtr m_host;
    std::mutex m_mutex; ///< For all that follows.
    DeviceReport m_report;
    std::optional<std::chrono::milliseconds> m_reportedAt; ///< By Clock::now().
    std::function<DeviceReport()> m_readNvml;
    QStringList m_npuPrograms{u"npu-smi"_s, u"/usr/local/sbin/npu-smi"_s}; ///< An ordinary user's PATH may lack sbin.
};

/// Tells who uses each of the host's devices, given the host's tasks.
[[nodiscard]] QList<Device> withUsers(QList<Device> devices, const Host& host, const QList<Task>& tasks);

} // namespace tw
