#include "hosts/devices/device.h"

#include "base/clock.h"
#include "hosts/devices/vendors.h"

namespace tw {

DeviceReader::DeviceReader(HostPtr host) : m_host(std::move(host)), m_readNvml(nvmlReader(m_host)) {}

DeviceReport DeviceReader::read(std::chrono::milliseconds mostAge) {
    const std::scoped_lock lock(m_mutex);
    if (!m_reportedAt || Clock::now() - *m_reportedAt >= mostAge) {
        m_report = askDrivers();
        m_reportedAt = Clock::now();
    }
    return m_report;
}

DeviceReport DeviceReader::askDrivers() {
    if (!m_host->commands())
        return {};
    DeviceReport nvidia = m_host->isRemote() ? readNvidiaSmi(*m_host->commands()) : m_readNvml();
    for (; !m_npuPrograms.isEmpty(); m_npuPrograms.removeFirst()) {
        if (const auto ascend = readNpuSmi(*m_host->commands(), m_npuPrograms.first()))
            return {nvidia.devices + ascend->devices, nvidia.troubles + ascend->troubles};
    }
    return nvidia;
}

std::optional<double> printedFigure(const QString& text) {
    bool isNumber = false;
    const double figure = text.toDouble(&isNumber);
    return isNumber && figure >= 0 && figure < 1e9 ? std::optional(figure) : std::nullopt;
}

} // namespace tw
