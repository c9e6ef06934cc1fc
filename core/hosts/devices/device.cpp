#include "hosts/devices/device.h"

#include "base/format.h"
#include "base/language.h"
#include "hosts/devices/vendors.h"

#include <array>

namespace tw {
namespace {

class EveryVendor final : public DeviceSource {
public:
    explicit EveryVendor(const HostPtr& host) {
        if (!host->commands())
            return;
        m_sources.push_back(host->isRemote() ? openNvidiaSmi(host) : openNvml(host));
        m_sources.push_back(openNpuSmi(host));
    }

    DeviceReport read() override {
        DeviceReport all;
        for (const auto& source : m_sources) {
            const DeviceReport report = source->read();
            all.devices += report.devices;
            all.troubles += report.troubles;
        }
        return all;
    }

private:
    std::vector<std::unique_ptr<DeviceSource>> m_sources;
};

} // namespace

bool Device::isOccupied() const {
    // An idle Ascend chip shows up to a tenth of its memory as used.
    return usedBytes > (kind == Ascend ? totalBytes.value_or(0) / 8 : kGiB);
}

std::unique_ptr<DeviceSource> openDevices(const HostPtr& host) { return std::make_unique<EveryVendor>(host); }

QString describe(const DriverTrouble& trouble) {
    switch (trouble.kind) {
    case DriverTrouble::NotLoaded:
        return Tr::tr("NVIDIA's library is installed, but its driver is not loaded.");
    case DriverTrouble::Mismatch:
        return Tr::tr("NVIDIA's driver and its library differ in version. After an update, a reboot mends that.");
    case DriverTrouble::Denied:
        return Tr::tr("NVIDIA's driver does not let this user read the GPUs.");
    case DriverTrouble::NvmlFailed:
        return Tr::tr("NVIDIA's driver failed with NVML error %1. nvidia-smi may say more.").arg(trouble.detail);
    case DriverTrouble::NvidiaSmiFailed:
        return Tr::tr("nvidia-smi listed no GPU. It said: %1").arg(trouble.detail);
    case DriverTrouble::NpuSmiFailed:
        return trouble.detail.isEmpty() ? Tr::tr("npu-smi listed no NPU.")
                                        : Tr::tr("npu-smi listed no NPU. It said: %1").arg(trouble.detail);
    case DriverTrouble::NoAnswer:
        break;
    }
    return Tr::tr("The device driver is not answering.");
}

QString nameDevices(const QList<Device>& devices) {
    std::set<int> numbers;
    for (const Device& device : devices)
        numbers.insert(device.number);
    const bool isNpu = devices.value(0).kind == Device::Ascend;
    if (devices.size() == 1)
        return (isNpu ? u"NPU "_s : u"GPU "_s) + formatRanges(numbers);
    return (isNpu ? Tr::tr("NPUs %1") : Tr::tr("GPUs %1")).arg(formatRanges(numbers));
}

QString formatMemory(qint64 bytes) {
    const double gibibytes = double(bytes) / kGiB;
    if (gibibytes < 1)
        return QString::number(bytes / kMiB) + " MiB"_L1;
    return gibibytes < 1024 ? QString(QString::number(gibibytes, 'f', 1) + " GiB"_L1)
                            : QString(QString::number(gibibytes / 1024, 'f', 1) + " TiB"_L1);
}

} // namespace tw
