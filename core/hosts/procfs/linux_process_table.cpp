#include "hosts/procfs/linux_process_table.h"

#include "base/clock.h"
#include "base/lists.h"
#include "hosts/procfs/wait_text.h"

namespace tw {
namespace {

/// The number after `name` in a file of names and numbers.
std::optional<qint64> figureAfter(const QByteArray& text, const QByteArray& name) {
    const QList<QByteArray> words = text.simplified().split(' ');
    const qsizetype index = words.indexOf(name);
    return index < 0 ? std::nullopt : std::optional(words.value(index + 1).toLongLong());
}

/// Reduces `memory` to the limit of a control group. `files` hold the group's limit, its use, and its statistics, whose
/// names start with `prefix`. The group's file cache counts as available, as the machine's does.
HostMemory withinGroupLimit(const HostMemory& memory, const QList<QByteArray>& files, const QByteArray& prefix) {
    const qint64 limit = files[0].trimmed().toLongLong(); // No limit reads as `max`, or as a huge number.
    if (limit <= 0 || limit >= memory.totalBytes)
        return memory;
    const qint64 used = files[1].trimmed().toLongLong() - figureAfter(files[2], prefix + "active_file").value_or(0) -
                        figureAfter(files[2], prefix + "inactive_file").value_or(0);
    return {limit, std::max<qint64>(0, std::min({limit - used, limit, memory.availableBytes})),
            memory.isLimitedByGroup || limit - used < memory.availableBytes};
}

} // namespace

ProcessDetails LinuxProcessTable::inspect(const Process& process) const {
    const qint64 pid = process.id.pid;
    const QStringList names = u"root ns/mnt ns/uts cwd exe fd/2"_s.split(u' ');
    QStringList paths = mapped(names, [pid](const QString& name) { return proc::pathOf(pid, name); });
    for (const QString& name : names.first(3))
        paths += "/proc/self/"_L1 + name;
    const QStringList links = readLinks(paths);
    const auto link = [&](const QString& name) { return links[names.indexOf(name)]; };
    const auto differs = [&](const QString& name) {
        return !link(name).isEmpty() && link(name) != links[names.size() + names.indexOf(name)];
    };
    const QList<QByteArray> files = readProcFiles({proc::pathOf(pid, u"status"_s), proc::pathOf(pid, u"environ"_s)});

    ProcessDetails details;
    details.owner = process.userId == m_host.currentUser().id ? m_host.currentUser() : userWithId(process.userId);
    const auto pids = proc::statusLine(files[0], "NSpid");
    details.ownPid = pids.isEmpty() ? pid : pids.last().toLongLong();
    details.isContained = pids.size() > 1 || differs(u"ns/mnt"_s) || differs(u"root"_s);
    details.workingFolder = proc::insideRoot(link(u"cwd"_s), link(u"root"_s));
    details.isReadable = !details.workingFolder.isEmpty();
    details.executable = link(u"exe"_s);
    details.outputKey = link(u"fd/2"_s);
    for (const QString& entry : proc::splitAtNul(files[1])) {
        if (const qsizetype equals = entry.indexOf(u'='); equals > 0)
            details.environment.insert(entry.left(equals), entry.mid(equals + 1));
    }
    const bool hasOwnName = details.isReadable ? differs(u"ns/uts"_s) : details.isContained;
    const std::optional<QString> name = hasOwnName ? machineNameOf(pid) : m_host.machineName();
    details.machineName = {name.value_or(details.environment.value(u"HOSTNAME"_s)), name.has_value()};
    return details;
}

QSet<QString> LinuxProcessTable::filesOpenForWriting(std::chrono::seconds mostAge) const {
    const auto now = Clock::now();
    if (const std::scoped_lock lock(m_openFilesMutex); m_openFilesTime && now - *m_openFilesTime < mostAge)
        return m_openFiles;
    const QStringList paths = allWrittenFiles();
    const std::scoped_lock lock(m_openFilesMutex);
    m_openFilesTime = now;
    return m_openFiles = {paths.begin(), paths.end()};
}

std::optional<bool> LinuxProcessTable::handlesSignal(const ProcessId& id, int number) const {
    const auto mask = proc::statusLine(readProcFiles({proc::pathOf(id.pid, u"status"_s)}).first(), "SigCgt");
    const int bit = 1 << (number - 1);
    return mask.isEmpty() ? std::nullopt : std::optional((mask.first().right(4).toInt(nullptr, 16) & bit) != 0);
}

std::optional<bool> LinuxProcessTable::handlesPoliteSignal(const ProcessId& id) const {
    constexpr int kSigterm = 15;
    return handlesSignal(id, kSigterm);
}

std::optional<bool> LinuxProcessTable::handlesInterrupt(const ProcessId& id) const {
    constexpr int kSigint = 2;
    return handlesSignal(id, kSigint);
}

std::optional<ProcessExit> LinuxProcessTable::exitOfZombie(const ProcessId& id) const {
    const QByteArray stat = readProcFiles({proc::pathOf(id.pid, u"stat"_s)}).first();
    const std::optional<int> status = proc::waitStatusOfZombie(stat, id.startTicks);
    return status ? std::optional(exitOfWaitStatus(*status)) : std::nullopt;
}

QList<std::optional<ProcessUsage>> LinuxProcessTable::usageOfAll(const QList<ProcessId>& ids) const {
    const QStringList paths = mapped(ids, [](const ProcessId& id) { return proc::pathOf(id.pid, u"stat"_s); });
    QList<std::optional<ProcessUsage>> usages;
    for (const QByteArray& text : readProcFiles(paths)) {
        if (const auto stat = proc::parseStat(text); stat && stat->startTicks == ids[usages.size()].startTicks)
            usages += ProcessUsage{stat->activity, stat->cpuTicks / double(units().ticksPerSecond),
                                   stat->residentPages * units().pageBytes};
        else
            usages += std::nullopt;
    }
    return usages;
}

std::optional<TerminalUse> LinuxProcessTable::terminalOf(const ProcessId& id) const {
    const QStringList outputs = readLinks({proc::pathOf(id.pid, u"fd/1"_s), proc::pathOf(id.pid, u"fd/2"_s)});
    const auto stat = proc::parseStat(readProcFiles({proc::pathOf(id.pid, u"stat"_s)}).first());
    if (!stat || stat->startTicks != id.startTicks)
        return std::nullopt;
    return TerminalUse{outputs, stat->group, stat->group == stat->foregroundGroup};
}

QList<std::optional<ProcessCounters>> LinuxProcessTable::countersOf(const QList<ProcessId>& ids) const {
    QStringList paths;
    for (const ProcessId& id : ids)
        paths << proc::pathOf(id.pid, u"stat"_s) << proc::pathOf(id.pid, u"wchan"_s) << proc::pathOf(id.pid, u"io"_s);
    const QList<QByteArray> files = readProcFiles(paths);
    QList<std::optional<ProcessCounters>> counters;
    for (const ProcessId& id : ids) {
        const qsizetype first = 3 * counters.size();
        counters += proc::parseCounters(files.value(first), files.value(first + 1), files.value(first + 2),
                                        id.startTicks, units().ticksPerSecond);
    }
    return counters;
}

std::optional<WakeSources> LinuxProcessTable::wakeSourcesOf(const ProcessId& id) const {
    const QStringList command{u"sh"_s, u"-c"_s, proc::wakeSourcesScript(), u"sh"_s, QString::number(id.pid)};
    return proc::parseWakeSources(m_host.commands()->run(command, std::chrono::seconds(10)).output);
}

std::optional<HostMemory> LinuxProcessTable::memory() const {
    // A container sees its own control group at the top of /sys/fs/cgroup: in the layout of version 2, or of 1.
    QStringList paths{u"/proc/meminfo"_s};
    for (const auto name : {"memory.max"_L1, "memory.current"_L1, "memory.stat"_L1, "memory/memory.limit_in_bytes"_L1,
                            "memory/memory.usage_in_bytes"_L1, "memory/memory.stat"_L1})
        paths += "/sys/fs/cgroup/"_L1 + name;
    const QList<QByteArray> files = readProcFiles(paths);
    const auto total = figureAfter(files[0], "MemTotal:");
    const auto available = figureAfter(files[0], "MemAvailable:");
    if (!total || !available)
        return std::nullopt;
    const HostMemory machine{*total * kKiB, *available * kKiB};
    return files[1].isEmpty() ? withinGroupLimit(machine, files.mid(4), "total_")
                              : withinGroupLimit(machine, files.mid(1), {});
}

std::optional<HostMemory> LinuxProcessTable::memoryFor(const ProcessId& id) const {
    std::optional<HostMemory> within = LinuxProcessTable::memory();
    const auto groups = proc::parseMemoryGroups(readProcFiles({proc::pathOf(id.pid, u"cgroup"_s)}).first());
    const QStringList names =
        groups.isVersion1 ? u"limit_in_bytes usage_in_bytes stat"_s.split(u' ') : u"max current stat"_s.split(u' ');
    QStringList paths;
    for (const QString& folder : groups.folders)
        paths += mapped(names, [&](const QString& name) { return QString(folder + "/memory."_L1 + name); });
    const QList<QByteArray> files = readProcFiles(paths);
    for (qsizetype first = 0; within && first + names.size() <= files.size(); first += names.size())
        within = withinGroupLimit(*within, files.mid(first), groups.isVersion1 ? "total_" : "");
    return within;
}

} // namespace tw
