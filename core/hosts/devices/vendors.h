#pragma once

#include "hosts/devices/device.h"

// A source for each way of reading a vendor's devices. openDevices() chooses among them.
namespace tw {

/// NVIDIA's GPUs, through the library that comes with the driver. The library is loaded at the first reading.
[[nodiscard]] std::unique_ptr<DeviceSource> openNvml(HostPtr host);

/// NVIDIA's GPUs on a remote host, where that library cannot be loaded.
[[nodiscard]] std::unique_ptr<DeviceSource> openNvidiaSmi(HostPtr host);
/// Parses the two CSV tables that are asked of `nvidia-smi`: one with a line a GPU, and one with a line a process.
[[nodiscard]] QList<Device> parseNvidiaSmi(const QString& gpus, const QString& processes);

/// Huawei's Ascend NPUs, through `npu-smi info`.
[[nodiscard]] std::unique_ptr<DeviceSource> openNpuSmi(HostPtr host);
/// Each chip in that command's output is one device. Lines of an unknown shape are skipped.
[[nodiscard]] QList<Device> parseNpuSmi(const QString& output);

} // namespace tw
