#pragma once

#include "base/process.h"

#include <set>

// The files that another process has open.
namespace tw::platform {

/// The process's handles that may be those of files open for writing. It touches none of them.
[[nodiscard]] std::set<quint64> writableHandlesOf(const ProcessId& id);

/// Where one of the process's handles leads. It never reads from a pipe or waits for one.
///
/// This takes a copy of the handle for some microseconds. If the process closes the file and renames it within that
/// time, the rename fails. So ask only about handles that stay open.
[[nodiscard]] Output targetOfHandle(const ProcessId& id, quint64 handle);

} // namespace tw::platform
