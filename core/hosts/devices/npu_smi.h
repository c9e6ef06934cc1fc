#pragma once

#include "hosts/devices/device.h"

namespace tw {

/// The chips in the output of `npu-smi info`, one device each. Lines of any other shape are passed over.
[[nodiscard]] QList<Device> parseNpuSmi(const QString& output);

/// Huawei's Ascend NPUs, through that command.
[[nodiscard]] std::unique_ptr<DeviceSource> openNpuSmi(HostPtr host);

} // namespace tw
