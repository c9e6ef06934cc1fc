#pragma once

#include <QString>

namespace tw::platform {

/// The full path at which NVIDIA's driver installs its library. By its bare name, Windows would also search the
/// current folder and PATH.
[[nodiscard]] QString nvmlPath();

} // namespace tw::platform
