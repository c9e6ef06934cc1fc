#pragma once

#include "hosts/host.h"
#include "model/device.h"
#include "model/task.h"

#include <functional>

namespace tw {

/// Empty on a machine with no accelerator.
struct DeviceReport {
    QList<Device> devices;
    QList<DriverTrouble> troubles;
};

/// Reads the devices of every vendor, for one thread at a time. Nothing is touched before the first reading.
/// Reading and destroying may both block indefinitely.
class DeviceReader {
public:
    explicit DeviceReader(HostPtr host);

    [[nodiscard]] DeviceReport read();

private:
    HostPtr m_host;
    std::function<DeviceReport()> m_readNvml;
    QStringList m_npuPrograms{u"npu-smi"_s, u"/usr/local/sbin/npu-smi"_s}; ///< An ordinary user's PATH may lack sbin.
};

/// Tells who uses each of the host's devices, given the host's tasks.
[[nodiscard]] QList<Device> withUsers(QList<Device> devices, const Host& host, const QList<Task>& tasks);

} // namespace tw
