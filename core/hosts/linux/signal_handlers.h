#pragma once

#include "hosts/host.h"

namespace tw {

/// True if the process has a handler for the polite signal. Nothing if that cannot be read.
[[nodiscard]] std::optional<bool> handlesPoliteSignal(const Host& host, const ProcessId& id);

} // namespace tw
