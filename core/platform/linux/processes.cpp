#include "platform/processes.h"

#include "platform/linux/proc_fs.h"
#include "platform/posix/descriptor.h"

#include <QProcess>

#include <array>
#include <cerrno>
#include <csignal>
#include <memory>

#include <fcntl.h>
#include <malloc.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

// The headers of kernels before 5.3 lack these. A newer kernel may still run the program, and an older one says ENOSYS.
#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif
#ifndef SYS_pidfd_send_signal
#define SYS_pidfd_send_signal 424
#endif

namespace tw::platform {

Delivery signalProcess(qint64 pid, Signal signal, const std::function<bool()>& isIntended) {
    if (pid <= 1) // Zero and below would mean whole groups, and 1 is the machine's init.
        return Delivery::Refused;
    const Descriptor handle(int(::syscall(SYS_pidfd_open, pid_t(pid), 0)));
    if (!isIntended())
        return Delivery::Gone;
    const auto send = [&](int number) {
        return handle ? ::syscall(SYS_pidfd_send_signal, handle.number(), number, nullptr, 0)
                      : ::kill(pid_t(pid), number);
    };
    if (send(signal == Signal::Force ? SIGKILL : SIGTERM) != 0)
        return errno == ESRCH ? Delivery::Gone : Delivery::Refused;
    if (signal == Signal::Polite)
        send(SIGCONT); // A job suspended with Ctrl-Z handles no signal until it runs again.
    return Delivery::Sent;
}

std::function<std::optional<int>()> watchWaitStatus(qint64 pid) {
    return [handle = std::make_shared<Descriptor>(int(::syscall(SYS_pidfd_open, pid_t(pid), 0)))] {
        // The kernel's `struct pidfd_info`, which the headers of most distributions still lack.
        struct Info {
            quint64 mask = 0;
            std::array<quint32, 13> ids{};
            qint32 waitStatus = 0;
        };
        constexpr quint64 kExitInfo = 1 << 3;
        Info info{.mask = kExitInfo};
        const bool isKnown =
            ::ioctl(handle->number(), _IOWR(0xFF, 11, Info), &info) == 0 && (info.mask & kExitInfo) != 0;
        return isKnown ? std::optional<int>(info.waitStatus) : std::nullopt;
    };
}

void prepareForLargeOutput(QProcess& child) {
#ifdef M_TRIM_THRESHOLD
    // Otherwise glibc gives the buffers of each reply back to the kernel, and getting them again costs more than the
    // copy.
    ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
    child.setChildProcessModifier([earlier = child.childProcessModifier()] {
        constexpr int kPipeBytes = 1 << 20; // The most that an ordinary user may ask for by default.
        ::fcntl(STDOUT_FILENO, F_SETPIPE_SZ, kPipeBytes);
        if (earlier)
            earlier();
    });
}

} // namespace tw::platform
