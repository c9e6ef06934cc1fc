#pragma once

#include "base/process.h"

#include <functional>
#include <optional>

// What a table of this machine's processes needs from macOS. Of another user's process, only root learns more than
// its ProcessEntry.
namespace tw::platform {

struct ProcessEntry {
    quint64 startMicroseconds = 0; ///< Since 1970. Neither exec() nor a change of the clock alters it.
    qint64 parent = 0;
    qint64 userId = -1;
    qint64 group = 0;
    qint64 foregroundGroup = 0; ///< Of its terminal.
    bool isFork = false;
    bool isSuspended = false;
    bool handlesPoliteSignal = false;
    bool handlesInterrupt = false;
    QString name; ///< Of its program, cut to 16 bytes.
};

[[nodiscard]] QList<qint64> allPids();
/// Nothing for a zombie and for the kernel.
[[nodiscard]] std::optional<ProcessEntry> processEntry(qint64 pid);
/// As the sysctl KERN_PROCARGS2 gives it. Empty if it is hidden.
[[nodiscard]] QByteArray argumentArea(qint64 pid);
[[nodiscard]] QString executableOf(qint64 pid);
[[nodiscard]] QString workingFolderOf(qint64 pid);
/// A path, or `pipe:N` or `socket:N`. The two ends of a pipe have the same N. Empty for anything else.
[[nodiscard]] QString descriptorTarget(qint64 pid, int descriptor);
[[nodiscard]] QStringList filesWrittenBy(qint64 pid);
/// True if the path of a file that the process has mapped holds one of the texts.
[[nodiscard]] bool hasMapped(qint64 pid, const QStringList& texts);
[[nodiscard]] QStringList threadNamesOf(qint64 pid);
/// The memory is the footprint, which Activity Monitor shows too. It includes what the process holds for the GPU.
[[nodiscard]] std::optional<ProcessUsage> resourcesUsedBy(qint64 pid);
/// The result gives the process's wait status once it has ended.
[[nodiscard]] std::function<std::optional<int>()> watchWaitStatus(qint64 pid);

struct MemoryUse {
    qint64 totalBytes = 0;
    qint64 usedBytes = 0; ///< Without the caches that the system would give up.
};

[[nodiscard]] std::optional<MemoryUse> memoryUse();

} // namespace tw::platform
