#include "hosts/local/linux/local_process_table.h"

#include "base/lists.h"
#include "platform/linux/proc_fs.h"
#include "platform/processes.h"

namespace tw {
namespace {

/// Unlike the command line, /proc/PID/stat can be read while the process is blocked with its memory locked.
std::optional<proc::Stat> statOf(qint64 pid) {
    return proc::parseStat(platform::readProcFile(proc::pathOf(pid, u"stat"_s)));
}

QStringList filesWrittenBy(qint64 pid) {
    QStringList files;
    for (const qint64 descriptor : platform::listNumbers(proc::pathOf(pid, u"fd"_s))) {
        const QString link = proc::pathOf(pid, u"fd/%1"_s.arg(descriptor));
        if (const QString file = platform::readLink(link); file.startsWith(u'/') && platform::isOpenForWriting(link))
            files += file;
    }
    return files;
}

} // namespace

QList<qint64> LocalProcessTable::pids() const { return platform::listNumbers(u"/proc"_s); }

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

bool LocalProcessTable::hasLoaded(const Process& process, const QStringList& libraries) const {
    const QByteArray maps = platform::readProcFile(proc::pathOf(process.id.pid, u"maps"_s));
    return std::ranges::any_of(libraries, [&](const QString& library) { return maps.contains(library.toUtf8()); });
}

ProcessActivity LocalProcessTable::activityOf(const Process& process) const {
    const qint64 pid = process.id.pid;
    ProcessActivity activity;
    for (const qint64 thread : platform::listNumbers(proc::pathOf(pid, u"task"_s))) {
        const QByteArray name = platform::readProcFile(proc::pathOf(pid, u"task/%1/comm"_s.arg(thread)));
        activity.threadNames += QString::fromUtf8(name.trimmed());
    }
    activity.writtenFiles = filesWrittenBy(pid);
    activity.writtenBytes = proc::writtenBytesIn(platform::readProcFile(proc::pathOf(pid, u"io"_s)));
    return activity;
}

ExitWatch LocalProcessTable::watchExit(const ProcessId& id) const {
    const auto statusOnceReaped = platform::watchWaitStatus(id.pid);
    const auto stat = statOf(id.pid); // Read after the watch has begun, so that the pid is surely that process's.
    if (!stat || stat->startTicks != id.startTicks)
        return [] { return std::nullopt; };
    return [this, id, statusOnceReaped] {
        if (const std::optional<ProcessExit> exit = exitOfZombie(id))
            return exit;
        const std::optional<int> status = statusOnceReaped();
        return status ? std::optional(exitOfWaitStatus(*status)) : std::nullopt;
    };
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

QStringList LocalProcessTable::allWrittenFiles() const {
    QStringList files;
    for (const qint64 pid : LocalProcessTable::pids())
        files += filesWrittenBy(pid);
    return files;
}

User LocalProcessTable::userWithId(qint64 id) const { return platform::userWithId(id); }

KernelUnits LocalProcessTable::units() const { return {platform::ticksPerSecond(), platform::pageBytes()}; }

std::optional<QString> LocalProcessTable::machineNameOf(qint64 pid) const {
    return platform::machineNameIn(proc::pathOf(pid, u"ns/uts"_s));
}

} // namespace tw
