#pragma once

#include "base/process.h"
#include "platform/windows/handle.h"

#include <vector>

#include <winternl.h>

namespace tw::platform {

/// Microseconds since 1970, from Windows' tenths of them since 1601. Unlike those, they fit a number in JSON exactly.
[[nodiscard]] quint64 startTicksFrom(qint64 fileTime);

/// Opens the process only if the pid still has that start time. After a failure, GetLastError() gives
/// ERROR_ACCESS_DENIED if the process may still be there.
[[nodiscard]] Handle openProcess(const ProcessId& id, DWORD access);

/// The answer of a function of ntdll that takes a buffer, its size, and where to put the size that it needs. Empty if
/// it fails.
template <typename Ask>
[[nodiscard]] std::vector<char> askNtdll(ULONG likelySize, Ask ask) {
    constexpr auto kLengthMismatch = NTSTATUS(0xC0000004);
    constexpr ULONG kLargestAnswer = 256 << 20;
    for (ULONG size = likelySize, needed = 0; size <= kLargestAnswer; size = qMax(2 * size, needed + needed / 4)) {
        std::vector<char> answer(size);
        if (const NTSTATUS status = ask(answer.data(), size, &needed); status != kLengthMismatch)
            return NT_SUCCESS(status) ? std::move(answer) : std::vector<char>();
    }
    return {};
}

} // namespace tw::platform
