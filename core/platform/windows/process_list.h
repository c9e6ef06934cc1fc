#pragma once

#include "base/process.h"

#include <functional>
#include <map>

// What Windows tells of its processes without a look into their memory.
namespace tw::platform {

/// Anyone may learn this of any process.
struct ListedProcess {
    ProcessId id;      ///< The start time counts microseconds since 1970.
    qint64 parent = 0; ///< Windows keeps this pid after the parent has ended, and may give it to another process.
    QString name;      ///< Of its program's file.
    ProcessUsage usage;
    std::optional<qint64> readBytes;
    std::optional<qint64> writtenBytes;
};
using ProcessList = std::map<qint64, ListedProcess>;

/// Takes a few milliseconds.
[[nodiscard]] ProcessList listProcesses();
/// False for a process that may not be opened.
[[nodiscard]] bool hasEnded(const ProcessId& id);
/// An id for userWithId(), or -1 if it is hidden. Unless this program is elevated too, an elevated process belongs to
/// the group of administrators, since it is then as far out of reach as another user's.
[[nodiscard]] qint64 ownerOfProcess(const ProcessId& id);
/// As Windows spells it. Empty if it is hidden.
[[nodiscard]] QString executableOf(const ProcessId& id);
/// Holds on to the process. The result gives its exit code once it has ended.
[[nodiscard]] std::function<std::optional<int>()> watchExitCode(const ProcessId& id);
/// Ends the process at once, with the exit code kWindowsForcedExit.
[[nodiscard]] Delivery endProcess(const ProcessId& id);

/// The machine's memory in bytes: all of it, and what is available.
[[nodiscard]] std::optional<std::pair<qint64, qint64>> physicalMemory();

} // namespace tw::platform
