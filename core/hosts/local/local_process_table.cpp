#include "hosts/local/local_process_table.h"

#include "base/lists.h"
#include "platform/linux/proc_fs.h"
#include "platform/processes.h"

namespace tw {
namespace {

/// Unlike the command line, /proc/PID/stat can be read while the process is blocked with its memory locked.
std::optional<proc::Stat> statOf(qint64 pid) {
    return proc::parseStat(platform::readProcFile(proc::pathOf(pid, u"stat"_s)));
}

} // namespace

QList<qint64> LocalProcessTable::pids() const { return platform::listPids(); }

std::optional<Process> LocalProcessTable::process(qint64 pid) const {
    const auto stat = statOf(pid);
    if (!stat)
        return std::nullopt;
    const auto userIds = proc::statusLine(platform::readProcFile(proc::pathOf(pid, u"status"_s)), "Uid");
    if (userIds.isEmpty()) // The process has just ended.
        return std::nullopt;
    return Process{.id = {pid, stat->startTicks},
                   .parent = stat->parent,
                   .startedMs = platform::bootTimeMs() + qint64(stat->startTicks) * 1000 / platform::ticksPerSecond(),
                   .userId = userIds.first().toLongLong(),
                   .isFork = stat->isFork,
                   .argv = proc::splitAtNul(platform::readProcFile(proc::pathOf(pid, u"cmdline"_s)))};
}

Delivery LocalProcessTable::signal(const ProcessId& id, Signal signal) const {
    if (id.host != 0)
        return Delivery::Refused;
    return platform::signalProcess(id.pid, signal, [&] {
        const auto stat = statOf(id.pid);
        return stat && stat->startTicks == id.startTicks;
    });
}

QList<QByteArray> LocalProcessTable::readProcFiles(const QStringList& paths) const {
    return mapped(paths, platform::readProcFile);
}

QStringList LocalProcessTable::readLinks(const QStringList& paths) const { return mapped(paths, platform::readLink); }

User LocalProcessTable::userWithId(qint64 id) const { return platform::userWithId(id); }

KernelUnits LocalProcessTable::units() const { return {platform::ticksPerSecond(), platform::pageBytes()}; }

std::optional<QString> LocalProcessTable::machineNameOf(qint64 pid) const {
    return platform::machineNameIn(proc::pathOf(pid, u"ns/uts"_s));
}

} // namespace tw
