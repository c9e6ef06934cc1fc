#include "platform/windows/process_list.h"

#include "platform/windows/opened_process.h"

#include <algorithm>
#include <memory>
#include <span>

namespace tw::platform {
namespace {

constexpr qint64 kFileTimeTicksPerSecond = 10'000'000;

static_assert(sizeof(SYSTEM_PROCESS_INFORMATION) == 256 && sizeof(SYSTEM_THREADS) == 80);

ListedProcess listedProcessFrom(const SYSTEM_PROCESS_INFORMATION& entry) {
    constexpr int kWaiting = 5;
    constexpr int kSuspended = 5;
    const std::span threads(reinterpret_cast<const SYSTEM_THREADS*>(&entry + 1), entry.NumberOfThreads);
    const bool isSuspended = std::ranges::all_of(threads, [](const SYSTEM_THREADS& thread) {
        return int(thread.State) == kWaiting && int(thread.WaitReason) == kSuspended;
    });
    ListedProcess process{
        .id = {reinterpret_cast<qint64>(entry.UniqueProcessId), startTicksFrom(entry.CreateTime.QuadPart)},
        .parent = reinterpret_cast<qint64>(entry.InheritedFromUniqueProcessId),
        .name = QString::fromWCharArray(entry.ImageName.Buffer, entry.ImageName.Length / 2),
        .usage = {isSuspended ? ProcessUsage::Suspended : ProcessUsage::Normal,
                  double(entry.UserTime.QuadPart + entry.KernelTime.QuadPart) / kFileTimeTicksPerSecond,
                  qint64(entry.VirtualMemoryCounters.WorkingSetSize)}};
    // Every process has opened something. Where none is counted, as under Wine, zero bytes would be a false figure.
    if (const IO_COUNTERS& counters = entry.IoCounters; counters.OtherOperationCount > 0) {
        process.readBytes = qint64(counters.ReadTransferCount);
        process.writtenBytes = qint64(counters.WriteTransferCount);
    }
    return process;
}

bool isSignalled(const Handle& process) { return ::WaitForSingleObject(process.get(), 0) == WAIT_OBJECT_0; }

} // namespace

quint64 startTicksFrom(qint64 fileTime) {
    constexpr qint64 kUnixEpoch = 11'644'473'600 * kFileTimeTicksPerSecond;
    return quint64(qMax<qint64>(0, fileTime - kUnixEpoch) / 10);
}

Handle openProcess(const ProcessId& id, DWORD access) {
    Handle process(::OpenProcess(access | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, DWORD(id.pid)));
    FILETIME start{};
    FILETIME other{};
    if (!process || (::GetProcessTimes(process.get(), &start, &other, &other, &other) &&
                     startTicksFrom(qint64(start.dwHighDateTime) << 32 | start.dwLowDateTime) == id.startTicks))
        return process;
    process.close();
    ::SetLastError(ERROR_INVALID_PARAMETER);
    return process;
}

ProcessList listProcesses() {
    const std::vector<char> answer = askNtdll(1 << 20, [](void* buffer, ULONG size, ULONG* needed) {
        return ::NtQuerySystemInformation(SystemProcessInformation, buffer, size, needed);
    });
    ProcessList processes;
    for (size_t offset = 0; !answer.empty();) {
        const auto& entry = *reinterpret_cast<const SYSTEM_PROCESS_INFORMATION*>(&answer[offset]);
        if (entry.UniqueProcessId && entry.NumberOfThreads > 0) // Without threads it has ended.
            processes[reinterpret_cast<qint64>(entry.UniqueProcessId)] = listedProcessFrom(entry);
        if (entry.NextEntryOffset == 0)
            break;
        offset += entry.NextEntryOffset;
    }
    return processes;
}

bool hasEnded(const ProcessId& id) {
    const Handle process = openProcess(id, SYNCHRONIZE);
    return process ? isSignalled(process) : ::GetLastError() != ERROR_ACCESS_DENIED;
}

QString executableOf(const ProcessId& id) {
    std::vector<wchar_t> path(UNICODE_STRING_MAX_CHARS);
    auto length = DWORD(path.size());
    const Handle process = openProcess(id, 0);
    return process && ::QueryFullProcessImageNameW(process.get(), 0, path.data(), &length)
               ? QString::fromWCharArray(path.data(), length)
               : QString();
}

std::function<std::optional<int>()> watchExitCode(const ProcessId& id) {
    return [process = std::make_shared<Handle>(openProcess(id, SYNCHRONIZE))] {
        DWORD code = 0;
        const bool isKnown = *process && isSignalled(*process) && ::GetExitCodeProcess(process->get(), &code);
        return isKnown ? std::optional(int(code)) : std::nullopt;
    };
}

Delivery endProcess(const ProcessId& id) {
    const Handle process = openProcess(id, PROCESS_TERMINATE | SYNCHRONIZE);
    if (!process)
        return hasEnded(id) ? Delivery::Gone : Delivery::Refused;
    if (isSignalled(process))
        return Delivery::Gone;
    // With the right to end it, the call fails only for a process that is ending already.
    ::TerminateProcess(process.get(), kWindowsForcedExit);
    return Delivery::Sent;
}

std::optional<std::pair<qint64, qint64>> physicalMemory() {
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    if (!::GlobalMemoryStatusEx(&status))
        return std::nullopt;
    return std::pair(qint64(status.ullTotalPhys), qint64(status.ullAvailPhys));
}

} // namespace tw::platform
