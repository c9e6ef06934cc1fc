#pragma once

#include "hosts/devices/device.h"

namespace tw {

/// NVIDIA's GPUs, through the library that comes with the driver. It is loaded at the first reading.
[[nodiscard]] std::unique_ptr<DeviceSource> openNvml(HostPtr host);

} // namespace tw
