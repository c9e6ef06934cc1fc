#pragma once

#include "hosts/devices/device.h"

// The ways of reading a vendor's devices. DeviceReader chooses among them.
namespace tw {

/// NVIDIA's GPUs, through the library that comes with the driver. The library is loaded at the first call, and
/// shut down when the function is destroyed.
[[nodiscard]] std::function<DeviceReport()> nvmlReader(HostPtr host);

/// NVIDIA's GPUs on a remote host, where that library cannot be loaded.
[[nodiscard]] DeviceReport readNvidiaSmi(const CommandRunner& commands);
/// Parses the two CSV tables that are asked of `nvidia-smi`: one with a line a GPU, and one with a line a process.
[[nodiscard]] QList<Device> parseNvidiaSmi(const QString& gpus, const QString& processes);

/// Huawei's Ascend NPUs, through `npu-smi info`. Nothing if there is no such program.
[[nodiscard]] std::optional<DeviceReport> readNpuSmi(const CommandRunner& commands, const QString& program);
/// Each chip in that command's output is one device. Lines of an unknown shape are skipped.
[[nodiscard]] QList<Device> parseNpuSmi(const QString& output);

/// A figure in the output of such a tool. Nothing for `[N/A]`, `NA`, `-` and the like.
[[nodiscard]] std::optional<double> printedFigure(const QString& text);

} // namespace tw
