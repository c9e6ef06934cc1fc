#include "platform/windows/process_handles.h"

#include "platform/windows/file_names.h"
#include "platform/windows/opened_process.h"

#include <array>
#include <span>

#include <winioctl.h>

namespace tw::platform {
namespace {

/// PROCESS_HANDLE_TABLE_ENTRY_INFO
struct HandleOfProcess {
    quint64 value;
    std::array<quint64, 2> counts;
    quint32 access;
    std::array<quint32, 3> rest;
};

/// SYSTEM_HANDLE_TABLE_ENTRY_INFO_EX
struct HandleOfSystem {
    quint64 object;
    qint64 pid;
    quint64 value;
    quint32 access;
    std::array<quint32, 3> rest;
};

/// Both lists begin with the number of their entries and one unused word.
template <typename Entry>
std::span<const Entry> handleEntriesIn(const std::vector<char>& answer) {
    if (answer.empty())
        return {};
    return {reinterpret_cast<const Entry*>(&answer[2 * sizeof(quint64)]),
            *reinterpret_cast<const quint64*>(answer.data())};
}

/// Events, locks and most other objects have no rights with these bits.
bool allowsWriting(quint32 access) {
    constexpr quint32 kWriting = FILE_APPEND_DATA | FILE_WRITE_ATTRIBUTES | SYNCHRONIZE;
    return (access & kWriting) == kWriting && access != PROCESS_ALL_ACCESS; // A thread's full rights are the same.
}

/// Keeps other threads from interrupting this one.
class UrgentScope {
public:
    UrgentScope() { ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL); }
    ~UrgentScope() { ::SetThreadPriority(::GetCurrentThread(), m_usual); }
    Q_DISABLE_COPY_MOVE(UrgentScope)

private:
    int m_usual = ::GetThreadPriority(::GetCurrentThread());
};

/// The kind of the handle's target. For a file, also a handle of our own, which blocks neither deleting nor renaming.
std::pair<Output::Kind, Handle> reopenHandle(const Handle& process, quint64 value) {
    const UrgentScope urgent;
    Handle copy;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle of the other process
    if (!::DuplicateHandle(process.get(), reinterpret_cast<HANDLE>(value), ::GetCurrentProcess(), copy.receive(), 0,
                           FALSE, DUPLICATE_SAME_ACCESS))
        return {};
    // Any other question would queue behind the process's own reads and writes, for ever in the case of a full pipe.
    IO_STATUS_BLOCK outcome{};
    FILE_FS_DEVICE_INFORMATION device{};
    if (!NT_SUCCESS(
            ::NtQueryVolumeInformationFile(copy.get(), &outcome, &device, sizeof(device), FileFsDeviceInformation)))
        return {};
    switch (device.DeviceType) {
    case FILE_DEVICE_NAMED_PIPE:
        return {Output::Pipe, Handle()};
    case FILE_DEVICE_CONSOLE:
        return {Output::Terminal, Handle()};
    case FILE_DEVICE_NULL:
        return {Output::Discarded, Handle()};
    case FILE_DEVICE_DISK:
    case FILE_DEVICE_DISK_FILE_SYSTEM:
    case FILE_DEVICE_VIRTUAL_DISK:
    case FILE_DEVICE_NETWORK_FILE_SYSTEM:
        return {Output::File, Handle(::ReOpenFile(copy.get(), FILE_READ_ATTRIBUTES,
                                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, 0))};
    default:
        return {};
    }
}

} // namespace

std::set<quint64> writableHandlesOf(const ProcessId& id) {
    constexpr auto kHandlesOfProcess = PROCESSINFOCLASS(51);
    constexpr auto kHandlesOfSystem = SYSTEM_INFORMATION_CLASS(64);
    std::set<quint64> handles;
    const Handle process = openProcess(id, PROCESS_QUERY_INFORMATION);
    if (!process)
        return handles;
    const std::vector<char> own = askNtdll(64 << 10, [&](void* buffer, ULONG size, ULONG* needed) {
        return ::NtQueryInformationProcess(process.get(), kHandlesOfProcess, buffer, size, needed);
    });
    for (const HandleOfProcess& entry : handleEntriesIn<HandleOfProcess>(own)) {
        if (allowsWriting(entry.access))
            handles.insert(entry.value);
    }
    if (!own.empty())
        return handles;
    // Wine has only the list of the whole system, which on Windows takes a hundred times longer.
    const std::vector<char> all = askNtdll(256 << 10, [](void* buffer, ULONG size, ULONG* needed) {
        return ::NtQuerySystemInformation(kHandlesOfSystem, buffer, size, needed);
    });
    for (const HandleOfSystem& entry : handleEntriesIn<HandleOfSystem>(all)) {
        if (entry.pid == id.pid && allowsWriting(entry.access))
            handles.insert(entry.value);
    }
    return handles;
}

Output targetOfHandle(const ProcessId& id, quint64 handle) {
    const Handle process = openProcess(id, PROCESS_DUP_HANDLE);
    if (!process || handle == 0)
        return {};
    const auto [kind, file] = reopenHandle(process, handle);
    if (kind != Output::File)
        return {kind, {}};
    const std::optional<QString> path = file ? realPathOf(file.get()) : std::nullopt;
    return path ? Output{Output::File, *path} : Output();
}

} // namespace tw::platform
