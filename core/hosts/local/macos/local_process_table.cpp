#include "hosts/local/macos/local_process_table.h"

#include "base/clock.h"
#include "base/lists.h"
#include "hosts/local/argument_area.h"
#include "hosts/output_trace.h"
#include "platform/macos/process_info.h"
#include "platform/processes.h"

namespace tw {
namespace {

/// Nothing once the process has gone, even if another has its pid.
std::optional<platform::ProcessEntry> entryOfProcess(const ProcessId& id) {
    const auto entry = platform::processEntry(id.pid);
    return entry && entry->startMicroseconds == id.startTicks ? entry : std::nullopt;
}

std::optional<ProcessUsage> usageOfProcess(const ProcessId& id) {
    ProcessUsage usage = platform::resourcesUsedBy(id.pid).value_or(ProcessUsage());
    const auto entry = entryOfProcess(id);
    if (!entry)
        return std::nullopt;
    usage.activity = entry->isSuspended ? ProcessUsage::Suspended : ProcessUsage::Normal;
    return usage;
}

std::optional<ProcessCounters> countersOfProcess(const ProcessId& id) {
    const double cpuSeconds = platform::resourcesUsedBy(id.pid).value_or(ProcessUsage()).cpuSeconds;
    const auto entry = entryOfProcess(id);
    if (!entry)
        return std::nullopt;
    return ProcessCounters{.name = entry->name,
                           .cpuSeconds = cpuSeconds,
                           .wait = entry->isSuspended ? KernelWait::Suspended : KernelWait::Unknown};
}

} // namespace

QList<qint64> LocalProcessTable::pids() const { return platform::allPids(); }

std::optional<Process> LocalProcessTable::process(qint64 pid) const {
    const auto entry = platform::processEntry(pid);
    if (!entry)
        return std::nullopt;
    QStringList argv = parseArgumentArea(platform::argumentArea(pid)).argv;
    if (argv.isEmpty() && entry->userId != platform::currentUser().id)
        argv += entry->name;
    return Process{.id = {pid, entry->startMicroseconds},
                   .parent = entry->parent,
                   .startedMs = qint64(entry->startMicroseconds / 1000),
                   .userId = entry->userId,
                   .isFork = entry->isFork,
                   .argv = argv};
}

ProcessDetails LocalProcessTable::inspect(const Process& process) const {
    const qint64 pid = process.id.pid;
    const ArgumentArea area = parseArgumentArea(platform::argumentArea(pid));
    ProcessDetails details;
    details.owner =
        process.userId == m_host.currentUser().id ? m_host.currentUser() : platform::userWithId(process.userId);
    details.machineName = {m_host.machineName()};
    details.ownPid = pid;
    details.workingFolder = platform::workingFolderOf(pid);
    details.isReadable = !details.workingFolder.isEmpty();
    details.executable = area.pythonLauncher.isEmpty() ? platform::executableOf(pid) : area.pythonLauncher;
    details.outputKey = platform::descriptorTarget(pid, 2);
    details.environment = area.environment;
    return details;
}

bool LocalProcessTable::hasLoaded(const Process& process, const QStringList& libraries) const {
    return platform::hasMapped(process.id.pid, libraries);
}

ProcessActivity LocalProcessTable::activityOf(const Process& process) const {
    return {.threadNames = platform::threadNamesOf(process.id.pid),
            .writtenFiles = platform::filesWrittenBy(process.id.pid)};
}

ExitWatch LocalProcessTable::watchExit(const ProcessId& id) const {
    const auto waitStatus = platform::watchWaitStatus(id.pid);
    if (!entryOfProcess(id)) // Asked after the watch has begun, so that the pid is surely that process's.
        return [] { return std::nullopt; };
    return [waitStatus] {
        const std::optional<int> status = waitStatus();
        return status ? std::optional(exitOfWaitStatus(*status)) : std::nullopt;
    };
}

Output LocalProcessTable::outputOf(const Process& process, const QList<Process>& everyone) const {
    const auto targetOf = [](const Process& each, int number) {
        return platform::descriptorTarget(each.id.pid, number);
    };
    const auto inputOf = [&](const Process& each) { return targetOf(each, 0); };
    return traceOutput(process, everyone,
                       {.host = m_host,
                        .table = *this,
                        .targetOf = targetOf,
                        .inputsOf = [&](const QList<Process>& all) { return mapped(all, inputOf); },
                        .workingFolderOf = [](const Process& each) { return platform::workingFolderOf(each.id.pid); }});
}

std::optional<TerminalUse> LocalProcessTable::terminalOf(const ProcessId& id) const {
    const QStringList outputs{platform::descriptorTarget(id.pid, 1), platform::descriptorTarget(id.pid, 2)};
    const auto entry = entryOfProcess(id);
    if (!entry)
        return std::nullopt;
    return TerminalUse{outputs, entry->group, entry->group == entry->foregroundGroup};
}

// realpath() follows /tmp and /var into /private, and gives each name the letter case that it has on the disk.
QString LocalProcessTable::pathOf(const Process& /*process*/, const QString& path) const {
    return m_host.canonical(path);
}

QSet<QString> LocalProcessTable::filesOpenForWriting(std::chrono::seconds mostAge) const {
    const auto now = Clock::now();
    if (const std::scoped_lock lock(m_openFilesMutex); m_openFilesTime && now - *m_openFilesTime < mostAge)
        return m_openFiles;
    QStringList paths;
    for (const qint64 pid : platform::allPids())
        paths += platform::filesWrittenBy(pid);
    const std::scoped_lock lock(m_openFilesMutex);
    m_openFilesTime = now;
    return m_openFiles = {paths.begin(), paths.end()};
}

Delivery LocalProcessTable::signal(const ProcessId& id, Signal signal) const {
    if (id.host != 0)
        return Delivery::Refused;
    return platform::signalProcess(id.pid, signal, [&] { return entryOfProcess(id).has_value(); });
}

std::optional<bool> LocalProcessTable::handlesPoliteSignal(const ProcessId& id) const {
    const auto entry = entryOfProcess(id);
    return entry ? std::optional(entry->handlesPoliteSignal) : std::nullopt;
}

std::optional<bool> LocalProcessTable::handlesInterrupt(const ProcessId& id) const {
    const auto entry = entryOfProcess(id);
    return entry ? std::optional(entry->handlesInterrupt) : std::nullopt;
}

QList<std::optional<ProcessUsage>> LocalProcessTable::usageOfAll(const QList<ProcessId>& ids) const {
    return mapped(ids, usageOfProcess);
}

QList<std::optional<ProcessCounters>> LocalProcessTable::countersOf(const QList<ProcessId>& ids) const {
    return mapped(ids, countersOfProcess);
}

std::optional<HostMemory> LocalProcessTable::memory() const {
    const std::optional<platform::MemoryUse> use = platform::memoryUse();
    return use ? std::optional(HostMemory{use->totalBytes, use->totalBytes - use->usedBytes}) : std::nullopt;
}

std::optional<HostMemory> LocalProcessTable::memoryFor(const ProcessId& /*id*/) const {
    return LocalProcessTable::memory();
}

} // namespace tw
