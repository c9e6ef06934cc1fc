#include "base/threads.h"
#include "hosts/linux/proc_text.h"
#include "hosts/local/local_host.h"
#include "platform/posix.h"

#include <QSysInfo>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>

#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

// The headers of kernels before 5.3 lack these. A newer kernel may still run the program, and an older one says ENOSYS.
#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif
#ifndef SYS_pidfd_send_signal
#define SYS_pidfd_send_signal 424
#endif

namespace tw {
namespace {

using posix::readProcFile;

qint64 bootTimeMs() {
    const auto millis = [](clockid_t clock) {
        timespec now{};
        ::clock_gettime(clock, &now);
        return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
    };
    // Follows a change of the clock, but not the jitter between the two readings: start times must hold still.
    static std::atomic<qint64> known = 0;
    if (const qint64 measured = millis(CLOCK_REALTIME) - millis(CLOCK_BOOTTIME); qAbs(measured - known) > 500)
        known = measured;
    return known;
}

/// It reads /proc/PID/stat alone, which never waits for the process's memory.
std::optional<proc::Stat> statOf(qint64 pid) { return proc::parseStat(readProcFile(proc::pathOf(pid, u"stat"_s))); }

} // namespace

QList<QByteArray> LocalHost::readProcFiles(const QStringList& paths) const {
    QList<QByteArray> texts;
    std::ranges::transform(paths, std::back_inserter(texts), readProcFile);
    return texts;
}

QStringList LocalHost::readLinks(const QStringList& paths) const {
    QStringList targets;
    std::ranges::transform(paths, std::back_inserter(targets), posix::readLink);
    return targets;
}

KernelUnits LocalHost::units() const { return {::sysconf(_SC_CLK_TCK), ::sysconf(_SC_PAGESIZE)}; }

User LocalHost::userWithId(qint64 id) const {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 16384> buffer{};
    ::getpwuid_r(uid_t(id), &entry, buffer.data(), buffer.size(), &found);
    return {id, found ? posix::fromNative(found->pw_name) : QString::number(id), id == 0};
}

std::optional<QString> LocalHost::machineNameOf(qint64 pid) const {
    std::optional<QString> name;
    // Joining a namespace affects only the thread that does it. That has ended by the next statement.
    (void)tryStartThread([&] {
        const posix::Descriptor space(
            ::open(proc::pathOf(pid, u"ns/uts"_s).toUtf8().constData(), O_RDONLY | O_CLOEXEC));
        if (space && ::setns(space.number(), CLONE_NEWUTS) == 0)
            name = QSysInfo::machineHostName();
    });
    return name;
}

QString LocalHost::machineName() const { return QSysInfo::machineHostName(); }

User LocalHost::currentUser() const {
    static const User user = userWithId(::geteuid());
    return user;
}

std::optional<Process> LocalHost::process(qint64 pid) const {
    const auto stat = statOf(pid);
    if (!stat)
        return std::nullopt;
    const auto userIds = proc::statusLine(readProcFile(proc::pathOf(pid, u"status"_s)), "Uid");
    if (userIds.isEmpty()) // It ended meanwhile.
        return std::nullopt;
    return Process{.id = {pid, stat->startTicks},
                   .parent = stat->parent,
                   .startedMs = bootTimeMs() + qint64(stat->startTicks) * 1000 / units().ticksPerSecond,
                   .userId = userIds.first().toLongLong(),
                   .isFork = stat->isFork,
                   .argv = proc::splitAtNul(readProcFile(proc::pathOf(pid, u"cmdline"_s)))};
}

QList<qint64> LocalHost::pids() const {
    QList<qint64> found;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir("/proc"), ::closedir);
    while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr) {
        if (const qint64 pid = QByteArrayView(entry->d_name).toLongLong(); pid > 0)
            found += pid;
    }
    return found;
}

Delivery LocalHost::signal(const ProcessId& id, Signal signal) const {
    if (id.pid <= 1 || id.host != 0) // Zero and below would mean whole groups, and 1 is the machine's init.
        return Delivery::Refused;
    // The descriptor pins the process first, so that the pid cannot change hands after the check.
    const posix::Descriptor handle(int(::syscall(SYS_pidfd_open, pid_t(id.pid), 0)));
    if (const auto now = statOf(id.pid); !now || now->startTicks != id.startTicks)
        return Delivery::Gone;
    const auto send = [&](int number) {
        return handle ? ::syscall(SYS_pidfd_send_signal, handle.number(), number, nullptr, 0)
                      : ::kill(pid_t(id.pid), number);
    };
    if (send(signal == Signal::Force ? SIGKILL : SIGTERM) != 0)
        return errno == ESRCH ? Delivery::Gone : Delivery::Refused;
    if (signal == Signal::Polite)
        send(SIGCONT); // A job suspended with Ctrl-Z handles no signal until it runs again.
    return Delivery::Sent;
}

} // namespace tw
