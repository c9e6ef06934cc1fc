#include "model/device.h"

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"

#include <algorithm>

namespace tw {

bool Device::isOccupied() const {
    if (drawsDesktop)
        return usedBytes > std::clamp(totalBytes.value_or(0) / 3, kGiB, 4 * kGiB);
    // An idle Ascend chip shows up to a tenth of its memory as used.
    return usedBytes > (kind == Ascend ? totalBytes.value_or(0) / 8 : kGiB);
}

bool Device::isUsedBy(const std::optional<ProcessId>& task) const {
    return task && std::ranges::count(users, task, &DeviceUser::task) > 0;
}

bool Device::isAssumedFor(const ProcessId& task) const {
    return std::ranges::any_of(
        users, [&](const DeviceUser& user) { return user.task == task && user.basis == DeviceUser::Assumed; });
}

QList<Device> idleAmongBusy(QList<Device> devices) {
    constexpr double kMostIdlePercent = 5;
    constexpr double kLeastBusyPercent = 50;
    if (std::ranges::none_of(devices, [&](const Device& device) { return device.loadPercent >= kLeastBusyPercent; }))
        return {};
    devices.removeIf(
        [&](const Device& device) { return !device.loadPercent || device.loadPercent > kMostIdlePercent; });
    return devices;
}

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

QString visibilityVariable(Device::Kind kind) {
    return kind == Device::Ascend ? u"ASCEND_RT_VISIBLE_DEVICES"_s : u"CUDA_VISIBLE_DEVICES"_s;
}

} // namespace tw
