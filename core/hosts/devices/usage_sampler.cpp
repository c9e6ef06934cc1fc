#include "hosts/devices/usage_sampler.h"

#include "base/clock.h"
#include "base/lists.h"

#include <QHash>

#include <numeric>

namespace tw {
namespace {

void addDeviceFigures(UsageSample& sample, const ProcessId& task, const QList<Device>& devices) {
    auto& figures = sample.figures;
    QList<double> loads;
    for (const Device& device : devices) {
        if (!device.isUsedBy(task))
            continue;
        if (device.loadPercent)
            loads += *device.loadPercent;
        if (device.watts)
            figures[UsageSample::DevicePower] = figures[UsageSample::DevicePower].value_or(0) + qRound(*device.watts);
        if (device.usedBytes && *device.usedBytes / kMiB > figures[UsageSample::DeviceMemory]) {
            figures[UsageSample::DeviceMemory] = *device.usedBytes / kMiB;
            figures[UsageSample::DeviceCapacity] =
                device.totalBytes ? std::optional(*device.totalBytes / kMiB) : std::nullopt;
        }
    }
    if (!loads.isEmpty())
        figures[UsageSample::DeviceLoad] =
            qRound(std::accumulate(loads.begin(), loads.end(), 0.0) / double(loads.size()));
    if (loads.size() > 1)
        figures[UsageSample::LeastDeviceLoad] = qRound(std::ranges::min(loads));
}

/// A forked worker shares most of its pages with its parent, so it counts only with what it has beyond the parent's
/// size. Nothing if every process has gone.
std::optional<qint64> residentMiBOf(const Task& task, const QMap<ProcessId, ProcessUsage>& usages) {
    QHash<qint64, qint64> bytesByPid;
    qint64 total = 0;
    for (const Process& process : task.processes) {
        if (!usages.contains(process.id))
            continue;
        const qint64 bytes = bytesByPid[process.id.pid] = usages[process.id].residentBytes;
        total += qMax<qint64>(0, bytes - (process.isFork ? bytesByPid.value(process.parent) : 0));
    }
    return bytesByPid.isEmpty() ? std::nullopt : std::optional(total / kMiB);
}

} // namespace

QMap<ProcessId, UsageSample> UsageSampler::sample(const QList<Task>& tasks, const QList<Device>& devices) {
    QList<ProcessId> ids;
    for (const Task& task : tasks)
        ids += mapped(task.processes, &Process::id);
    const std::optional<HostMemory> memory = m_host->processes()->memory();
    QMap<ProcessId, ProcessUsage> usages;
    for (qsizetype index = 0; const std::optional<ProcessUsage>& usage : m_host->processes()->usageOfAll(ids)) {
        if (usage)
            usages.insert(ids[index], *usage);
        ++index;
    }
    const QMap<ProcessId, ProcessUsage> before = std::exchange(m_before, usages);
    const auto now = Clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(m_beforeAt, now);

    QMap<ProcessId, UsageSample> samples;
    for (const Task& task : tasks) {
        UsageSample sample{m_host->nowMs()};
        sample.figures[UsageSample::TaskMemory] = residentMiBOf(task, usages);
        if (!sample.figures[UsageSample::TaskMemory])
            continue;
        if (memory)
            sample.figures[UsageSample::MachineMemory] = (memory->totalBytes - memory->availableBytes) / kMiB;
        std::optional<double> seconds;
        for (const Process& process : task.processes) {
            if (usages.contains(process.id) && before.contains(process.id))
                seconds = seconds.value_or(0) + usages[process.id].cpuSeconds - before[process.id].cpuSeconds;
        }
        if (seconds && elapsed.count() > 0)
            sample.figures[UsageSample::Processor] = qRound64(100 * *seconds / elapsed.count());
        addDeviceFigures(sample, task.id, devices);
        samples.insert(task.id, sample);
    }
    return samples;
}

} // namespace tw
