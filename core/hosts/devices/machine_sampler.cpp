#include "hosts/devices/machine_sampler.h"

#include "base/clock.h"
#include "base/lists.h"
#include "model/program.h"

#include <QDateTime>
#include <QHash>

namespace tw {
namespace {

/// One rank often works alone for a moment, to log or to gather.
constexpr int kReportsUntilOutlier = 5;
constexpr int kMissesUntilNoAnswer = 4;

template <typename Number>
void recordShare(DeviceSample::History& history, std::optional<Number> part, std::optional<Number> whole) {
    history +=
        part && whole && *whole > 0 ? std::optional(qBound(0.0, double(*part) / double(*whole), 1.0)) : std::nullopt;
    if (history.size() > kDeviceHistoryLength)
        history.removeFirst();
}

} // namespace

MachineSampler::MachineSampler(HostPtr host, std::chrono::milliseconds timeout, std::shared_ptr<DeviceReader> reader)
    : m_host(std::move(host)), m_timeout(timeout),
      m_reader(reader ? std::move(reader) : std::make_shared<DeviceReader>(m_host)) {}

MachineSamplePtr MachineSampler::sample(const SampleSubject& subject) {
    MachineSample sample{.memory = m_host->processes() ? m_host->processes()->memory() : std::nullopt,
                         .folder = subject.folder};
    if (subject.task)
        sample.task = subject.task->id;
    sample.processes = sampleProcesses(subject.task ? subject.task->processes : QList<Process>());
    markRanks(sample.processes);
    sampleDisk(sample);
    const bool isFresh = readDevices();
    sample.hasDeviceReport = m_reportedMs.has_value();
    sample.staleSinceMs = m_missedReports >= kMissesUntilNoAnswer ? m_reportedMs : std::nullopt;
    sample.devices = m_devices;
    sample.troubles = m_troubles;
    linkDevices(sample, subject);
    markOutlier(sample, isFresh);
    return std::make_shared<const MachineSample>(std::move(sample));
}

QList<ProcessSample> MachineSampler::sampleRanks(const QList<Process>& processes) {
    QList<ProcessSample> samples = sampleProcesses(processes);
    markRanks(samples);
    samples.removeIf([](const ProcessSample& each) { return !each.rank; });
    return samples;
}

QList<ProcessSample> MachineSampler::sampleProcesses(const QList<Process>& processes) {
    QList<ProcessSample> samples;
    QMap<ProcessId, Seen> living;
    if (processes.isEmpty()) // The host may have no table of processes.
        return samples;
    const auto usages = m_host->processes()->usageOfAll(mapped(processes, &Process::id));
    for (qsizetype index = 0; const Process& process : processes) {
        const std::optional<ProcessUsage>& usage = usages[index++];
        if (!usage)
            continue;
        const qint64 nowMs = Clock::now().count();
        ProcessSample sample{.process = process, .activity = usage->activity, .residentBytes = usage->residentBytes};
        Seen seen = m_seen.value(process.id);
        if (!m_seen.contains(process.id)) {
            const ProcessDetails details = m_host->processes()->inspect(process);
            seen = {details.owner.name, details.environment.value(u"RANK"_s),
                    details.environment.value(u"LOCAL_RANK"_s), details.environment.value(u"WORLD_SIZE"_s).toInt()};
        } else if (nowMs > seen.atMs) {
            sample.cpuPercent = 100 * (usage->cpuSeconds - seen.usage.cpuSeconds) * 1000 / double(nowMs - seen.atMs);
        }
        if (usage->activity == ProcessUsage::InDiskSleep && seen.usage.activity != ProcessUsage::InDiskSleep)
            sample.activity = ProcessUsage::Normal;
        sample.owner = seen.owner;
        seen.usage = *usage;
        seen.atMs = nowMs;
        living[process.id] = seen;
        samples += sample;
    }
    m_seen = std::move(living);
    return samples;
}

// A rank's children inherit its variables, and a cluster may set RANK for the launcher too. So a rank is a process
// whose variables differ from its parent's, with no other such process below it.
void MachineSampler::markRanks(QList<ProcessSample>& processes) const {
    QHash<qint64, ProcessSample*> above;
    for (ProcessSample& each : processes) {
        const Seen own = m_seen.value(each.process.id);
        ProcessSample* parent = above.value(each.process.parent);
        const Seen inherited = parent ? m_seen.value(parent->process.id) : Seen();
        bool isNumber = false;
        const int rank = own.rank.toInt(&isNumber);
        const bool isRunByRank = parent && parent->rank && m_host->processes()->isWindows() &&
                                 isSameCommand(parent->process.argv, each.process.argv);
        if (isNumber && !each.process.isFork &&
            (isRunByRank || own.rank != inherited.rank || own.localRank != inherited.localRank)) {
            each.rank = rank;
            each.worldSize = own.worldSize > 0 ? std::optional(own.worldSize) : std::nullopt;
            for (; parent; parent = above.value(parent->process.parent))
                parent->rank.reset();
        }
        above[each.process.id.pid] = &each;
    }
}

void MachineSampler::sampleDisk(MachineSample& sample) {
    if (sample.folder.isEmpty())
        return;
    const auto answer = executor().runWithin(
        m_disk, [host = m_host, folder = sample.folder] { return std::pair(folder, host->freeBytes(folder)); },
        m_timeout);
    if (answer && answer->first == sample.folder)
        sample.freeDiskBytes = answer->second;
}

bool MachineSampler::readDevices() {
    const auto report = executor().runWithin(
        m_driver, [reader = m_reader] { return reader->read(); }, m_timeout);
    m_missedReports = report ? 0 : m_missedReports + 1;
    if (m_missedReports >= kMissesUntilNoAnswer)
        m_troubles = {{DriverTrouble::NoAnswer}};
    if (!report)
        return false;
    m_reportedMs = QDateTime::currentMSecsSinceEpoch();
    m_troubles = report->troubles;
    const QList<DeviceSample> before = std::exchange(m_devices, {});
    for (const Device& device : report->devices) {
        const auto old =
            std::ranges::find_if(before, [&](const DeviceSample& each) { return each.device.key == device.key; });
        DeviceSample& sample = m_devices.emplaceBack(old == before.end() ? DeviceSample() : *old);
        sample.device = device;
        recordShare(sample.load, device.loadPercent, std::optional(100.0));
        recordShare(sample.memory, device.usedBytes, device.totalBytes);
        recordShare(sample.power, device.watts, device.limitWatts);
    }
    return true;
}

void MachineSampler::linkDevices(MachineSample& sample, const SampleSubject& subject) const {
    QList<Task> tasks = subject.tasks;
    tasks.removeIf([this](const Task& task) { return task.id.host != m_host->serial() || task.processes.isEmpty(); });
    if (subject.task && !subject.task->processes.isEmpty()) {
        tasks.removeIf([&](const Task& other) { return other.id == sample.task; });
        tasks += *subject.task;
    }
    const QList<Device> devices = withUsers(mapped(m_devices, &DeviceSample::device), *m_host, tasks);
    for (qsizetype index = 0; index < devices.size(); ++index) {
        sample.devices[index].device = devices[index];
        for (const Device::Holder& holder : devices[index].holders) {
            const auto process = std::ranges::find(sample.processes, holder.pid,
                                                   [](const ProcessSample& each) { return each.process.id.pid; });
            if (process == sample.processes.end())
                continue;
            process->holdsDevice = true;
            if (holder.bytes)
                process->deviceBytes = process->deviceBytes.value_or(0) + *holder.bytes;
            if (const std::optional<int> rank = process->rank)
                sample.devices[index].ranks += *rank;
        }
    }
}

void MachineSampler::markOutlier(MachineSample& sample, bool isFresh) {
    QList<DeviceSample*> held;
    QList<Device> devices;
    for (DeviceSample& each : sample.devices) {
        if (each.device.isUsedBy(sample.task)) {
            held += &each;
            devices += each.device;
        }
    }
    const auto outlier = findOutlier(devices);
    const QString key = outlier ? devices[outlier->place].key : QString();
    if (std::exchange(m_outlierKey, key) != key)
        m_outlierReports = 0;
    m_outlierReports += isFresh ? 1 : 0;
    if (outlier && m_outlierReports >= kReportsUntilOutlier)
        held[outlier->place]->outlier = outlier;
}

} // namespace tw
