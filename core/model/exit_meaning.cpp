#include "model/exit_meaning.h"

#include "base/language.h"
#include "base/literals.h"

#include <algorithm>
#include <array>

namespace tw {
namespace {

struct WindowsStatus {
    quint32 code;
    const char* name; ///< As in Microsoft's documentation, so that it can be searched for.
    const char* signature = "";
    ExitMeaning::Kind kind = ExitMeaning::Failure;
};

constexpr std::array kWindowsStatuses{
    WindowsStatus{kWindowsForcedExit, "DBG_TERMINATE_PROCESS", "", ExitMeaning::Killed},
    WindowsStatus{0x80000003, "STATUS_BREAKPOINT", "segfault"},
    WindowsStatus{0xC0000005, "STATUS_ACCESS_VIOLATION", "segfault"},
    WindowsStatus{0xC0000006, "STATUS_IN_PAGE_ERROR", "storage"},
    WindowsStatus{0xC0000017, "STATUS_NO_MEMORY", "host_oom"},
    WindowsStatus{0xC000001D, "STATUS_ILLEGAL_INSTRUCTION", "segfault"},
    WindowsStatus{0xC000007B, "STATUS_INVALID_IMAGE_FORMAT", "dll"},
    WindowsStatus{0xC0000094, "STATUS_INTEGER_DIVIDE_BY_ZERO", "segfault"},
    WindowsStatus{0xC00000FD, "STATUS_STACK_OVERFLOW", "stack_overflow"},
    WindowsStatus{0xC000012D, "STATUS_COMMITMENT_LIMIT", "paging_file"},
    WindowsStatus{0xC0000135, "STATUS_DLL_NOT_FOUND", "dll"},
    WindowsStatus{0xC0000139, "STATUS_ENTRYPOINT_NOT_FOUND", "dll"},
    WindowsStatus{0xC000013A, "STATUS_CONTROL_C_EXIT", "", ExitMeaning::Interrupted},
    WindowsStatus{0xC0000142, "STATUS_DLL_INIT_FAILED", "dll"},
    WindowsStatus{0xC0000374, "STATUS_HEAP_CORRUPTION", "segfault"},
    WindowsStatus{0xC0000409, "STATUS_STACK_BUFFER_OVERRUN", "segfault"}, // Also how abort() ends a program.
    WindowsStatus{0xC06D007E, "ERROR_MOD_NOT_FOUND", "dll"},              // Of a library that is loaded on first use.
    WindowsStatus{0xC06D007F, "ERROR_PROC_NOT_FOUND", "dll"},
};

const WindowsStatus* windowsStatusOf(const ProcessExit& exit) {
    const auto* found = std::ranges::find(kWindowsStatuses, quint32(exit.code), &WindowsStatus::code);
    return exit.isOfWindows && found != kWindowsStatuses.end() ? found : nullptr;
}

} // namespace

ExitMeaning meaningOf(const ProcessExit& exit) {
    // The same on Linux and macOS. A shell, and a program that handles such a signal, exits with 128 more.
    enum SignalNumber : quint8 { HangUp = 1, Interrupt = 2, Kill = 9, SegmentationFault = 11, Terminate = 15 };
    if (exit.code == 0 && exit.signal == 0)
        return {ExitMeaning::Success};
    if (const WindowsStatus* status = windowsStatusOf(exit))
        return {status->kind, QLatin1StringView(status->signature)};
    if (exit.isOfWindows)
        return {};
    switch (exit.signal > 0 ? exit.signal : exit.code - 128) {
    case HangUp:
        return {ExitMeaning::Failure, u"hangup"_s};
    case SegmentationFault:
        return {ExitMeaning::Failure, u"segfault"_s};
    case Interrupt:
    case Terminate:
        return {ExitMeaning::Interrupted};
    case Kill:
        return {ExitMeaning::Killed};
    default:
        return {};
    }
}

QString describe(const ProcessExit& exit) {
    constexpr int kLargestPlainCode = 0xFFFF;
    if (exit.signal > 0)
        return Tr::tr("Its process was ended by signal %1.").arg(exit.signal);
    QString code = QString::number(exit.code);
    if (exit.isOfWindows && (exit.code > kLargestPlainCode || exit.code < -kLargestPlainCode))
        code = "0x"_L1 + QString::number(quint32(exit.code), 16).toUpper();
    if (const WindowsStatus* status = windowsStatusOf(exit))
        code += u" (%1)"_s.arg(QLatin1StringView(status->name));
    return Tr::tr("Its process exited with status %1.").arg(code);
}

} // namespace tw
