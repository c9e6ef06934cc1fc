#pragma once

#include "hosts/devices/device.h"

namespace tw {

/// From the CSV that the source below asks for: a line a GPU, and a line a process on one.
[[nodiscard]] QList<Device> parseNvidiaSmi(const QString& gpus, const QString& processes);

/// NVIDIA's GPUs on a host whose driver library is out of reach.
[[nodiscard]] std::unique_ptr<DeviceSource> openNvidiaSmi(HostPtr host);

} // namespace tw
