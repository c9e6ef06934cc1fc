#include "hosts/local/windows/local_process_table.h"

#include "base/lists.h"
#include "base/paths.h"
#include "hosts/local/windows_commands.h"
#include "model/program.h"
#include "platform/files.h"
#include "platform/processes.h"
#include "platform/windows/ctrl_c.h"
#include "platform/windows/process_handles.h"
#include "platform/windows/process_memory.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace tw {
namespace {

/// A scan asks about hundreds of processes just after it has listed them.
constexpr std::chrono::milliseconds kRecentListing(500);

/// A console's host is the child of the first process on that console, but serves all of them. It is part of no job.
bool isConsoleHost(const platform::ListedProcess& process) {
    const QString name = programNameOf(process.name);
    return name == "conhost"_L1 || name == "openconsole"_L1;
}

const platform::ListedProcess* entryOf(const platform::ProcessList& list, const ProcessId& id) {
    const auto entry = list.find(id.pid);
    return entry != list.end() && entry->second.id == id ? &entry->second : nullptr;
}

/// A parent is older than its child. A younger process has only been given the pid of a parent that has ended.
qint64 livingParentOf(const platform::ProcessList& list, const platform::ListedProcess& child) {
    const auto parent = list.find(child.parent);
    return parent != list.end() && parent->second.id.startTicks <= child.id.startTicks ? child.parent : 0;
}

/// True also if its libraries cannot be read.
bool mayBeRealPython(const ProcessId& id) {
    static const QRegularExpression library(uR"(.*\\python3\w*\.dll)"_s, QRegularExpression::CaseInsensitiveOption);
    const QStringList modules = platform::modulesOf(id);
    return modules.isEmpty() || modules.indexOf(library) >= 0;
}

} // namespace

LocalProcessTable::Listing LocalProcessTable::listing(std::chrono::milliseconds mostAge) const {
    const std::scoped_lock lock(m_cacheMutex);
    if (const auto now = std::chrono::steady_clock::now(); !m_listing || now - m_listingTime >= mostAge) {
        m_listing = std::make_shared<const platform::ProcessList>(platform::listProcesses());
        m_listingTime = now;
        std::erase_if(m_described, [this](const auto& known) { return !entryOf(*m_listing, known.first); });
    }
    return m_listing;
}

QList<qint64> LocalProcessTable::pids() const {
    const Listing list = listing({});
    QList<qint64> pids;
    for (const auto& [pid, entry] : *list) {
        if (!isConsoleHost(entry))
            pids += pid;
    }
    return pids;
}

std::optional<Process> LocalProcessTable::process(qint64 pid) const {
    Listing list = listing(kRecentListing);
    const auto isLiving = [&] { return list->contains(pid) && !platform::hasEnded(list->at(pid).id); };
    if (!isLiving() && (list = listing({}), !isLiving()))
        return std::nullopt;
    const platform::ListedProcess& entry = list->at(pid);
    if (isConsoleHost(entry))
        return std::nullopt;
    std::unique_lock lock(m_cacheMutex);
    Process found = m_described[entry.id];
    lock.unlock();
    if (found.argv.isEmpty()) {
        found = {.id = entry.id,
                 .startedMs = qint64(entry.id.startTicks / 1000),
                 .userId = platform::ownerOfProcess(entry.id),
                 .argv = windows::argvOf(platform::commandLineOf(entry.id))};
        lock.lock();
        m_described[entry.id] = found;
    }
    if (found.argv.isEmpty())
        found.argv = {entry.name.toLower()};
    found.parent = livingParentOf(*list, entry);
    return found;
}

Process LocalProcessTable::behindShims(Process process) const {
    constexpr qint64 kStartingMs = 10'000;
    const bool isStarting = m_host.nowMs() - process.startedMs < kStartingMs;
    const Listing list = listing(isStarting ? std::chrono::milliseconds() : kRecentListing);
    for (const auto& [pid, entry] : *list) {
        if (entry.parent != process.id.pid || entry.id.startTicks < process.id.startTicks || !isPythonName(entry.name))
            continue;
        // A task's copy of the command line has its secrets masked.
        const QStringList argv = LocalProcessTable::process(process.id.pid).value_or(process).argv;
        const std::optional<Process> child = LocalProcessTable::process(pid);
        if (child && isSameCommand(argv, child->argv))
            return mayBeRealPython(process.id) ? process : behindShims(*child);
    }
    return process;
}

ProcessDetails LocalProcessTable::inspect(const Process& process) const {
    const ProcessId worker = behindShims(process).id;
    ProcessDetails details;
    details.owner =
        process.userId == m_host.currentUser().id ? m_host.currentUser() : platform::userWithId(process.userId);
    details.machineName = {m_host.machineName()};
    details.ownPid = worker.pid;
    if (const QString executable = platform::executableOf(process.id); !executable.isEmpty())
        details.executable = platform::fromNativePath(executable);
    const std::optional<platform::ProcessParameters> parameters = platform::parametersOf(worker);
    if (!parameters || parameters->workingFolder.isEmpty())
        return details;
    details.isReadable = true;
    details.workingFolder = m_host.canonical(platform::fromNativePath(parameters->workingFolder));
    details.environment = windows::parseEnvironment(parameters->environment);
    details.outputKey = platform::targetOfHandle(worker, parameters->errorHandle).path;
    return details;
}

bool LocalProcessTable::hasLoaded(const Process& process, const QStringList& libraries) const {
    const QString modules = platform::modulesOf(process.id).join(u'\n').replace(u'\\', u'/');
    return std::ranges::any_of(libraries,
                               [&](const QString& library) { return modules.contains(library, Qt::CaseInsensitive); });
}

ProcessActivity LocalProcessTable::activityOf(const Process& process) const {
    const Listing list = listing({});
    const platform::ListedProcess* entry = entryOf(*list, process.id);
    return {.writtenFiles = m_writtenFiles.of(process.id), .writtenBytes = entry ? entry->writtenBytes : std::nullopt};
}

ExitWatch LocalProcessTable::watchExit(const ProcessId& id) const {
    return [askCode = platform::watchExitCode(id)] {
        const std::optional<int> code = askCode();
        return code ? std::optional(ProcessExit{.code = *code, .isOfWindows = true}) : std::nullopt;
    };
}

std::optional<TerminalUse> LocalProcessTable::terminalOf(const ProcessId& id) const {
    return platform::hasEnded(id) ? std::nullopt : std::optional(TerminalUse());
}

QString LocalProcessTable::pathOf(const Process& process, const QString& path) const {
    // A path such as `/runs` lies on the drive of the working folder.
    const bool lacksDrive = !isWindowsPath(path) && !path.startsWith("//"_L1);
    return m_host.canonical(
        platform::fromNativePath(lacksDrive ? joinPath(inspect(process).workingFolder, path) : path));
}

Delivery LocalProcessTable::signal(const ProcessId& id, Signal signal) const {
    if (id.host != 0 || id.pid <= 0)
        return Delivery::Refused;
    if (signal == Signal::Force)
        return platform::endProcess(id);
    const std::optional<Process> living = LocalProcessTable::process(id.pid);
    if (!living || living->id != id)
        return Delivery::Gone;
    return interrupt({*living}) ? Delivery::Sent : Delivery::Refused;
}

bool LocalProcessTable::interrupt(const QList<Process>& job) const {
    const std::optional<Process> top = job.isEmpty() ? std::nullopt : LocalProcessTable::process(job.first().id.pid);
    if (!top || top->id != job.first().id)
        return false;
    const ProcessId worker = behindShims(*top).id;
    const std::optional<platform::ProcessParameters> parameters = platform::parametersOf(worker);
    if (!parameters || parameters->ignoresCtrlC)
        return false;
    const bool isPiped = platform::targetOfHandle(worker, parameters->outputHandle).kind == Output::Pipe ||
                         platform::targetOfHandle(worker, parameters->errorHandle).kind == Output::Pipe;
    QList<ProcessId> allowed = mapped(job, &Process::id);
    for (Process child = *top; const std::optional<Process> parent = LocalProcessTable::process(child.parent);
         child = *parent) {
        if (!windows::leavesCtrlCToChild(parent->argv, child.argv, isPiped))
            break;
        allowed += parent->id;
    }
    // While a process is held, its pid cannot pass to another.
    const auto held = mapped(allowed, platform::watchExitCode);
    // A job's own code can run this program, which has to live to see the stop through.
    allowed.removeIf(
        [](const ProcessId& id) { return id.pid == QCoreApplication::applicationPid() || platform::hasEnded(id); });
    return allowed.contains(top->id) && platform::sendCtrlC(top->id.pid, mapped(allowed, &ProcessId::pid));
}

QList<std::optional<ProcessUsage>> LocalProcessTable::usageOfAll(const QList<ProcessId>& ids) const {
    const Listing list = listing({});
    return mapped(ids, [&](const ProcessId& id) {
        const platform::ListedProcess* entry = entryOf(*list, id);
        return entry ? std::optional(entry->usage) : std::nullopt;
    });
}

QList<std::optional<ProcessCounters>> LocalProcessTable::countersOf(const QList<ProcessId>& ids) const {
    const Listing list = listing({});
    return mapped(ids, [&](const ProcessId& id) -> std::optional<ProcessCounters> {
        const platform::ListedProcess* entry = entryOf(*list, id);
        if (!entry)
            return std::nullopt;
        ProcessCounters counters{.name = entry->name, .cpuSeconds = entry->usage.cpuSeconds};
        if (entry->readBytes && entry->writtenBytes)
            counters.transferredBytes = *entry->readBytes + *entry->writtenBytes;
        return counters;
    });
}

std::optional<HostMemory> LocalProcessTable::memory() const {
    const auto bytes = platform::physicalMemory();
    return bytes ? std::optional(HostMemory{bytes->first, bytes->second}) : std::nullopt;
}

std::optional<HostMemory> LocalProcessTable::memoryFor(const ProcessId& /*id*/) const {
    return LocalProcessTable::memory();
}

} // namespace tw
