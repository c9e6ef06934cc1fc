#include "runs/state/hang_evidence.h"

#include "base/paths.h"
#include "hosts/devices/machine_sampler.h"

#include <algorithm>

namespace tw {
namespace {

/// W&B's service samples the machine and talks to its server, whether or not the job is hung.
bool isTrackerService(const Process& process) {
    const QString program = process.argv.value(0);
    return baseName(program).startsWith("wandb-"_L1) || program.contains("/wandb/bin/"_L1);
}

/// Judges one task at one moment.
class HangSearch {
public:
    HangSearch(const HostPtr& host, const Task& task, const IdleProcesses& idle, qint64 progressMs)
        : m_host(host), m_task(task), m_idle(idle), m_progressMs(progressMs),
          m_ranks(MachineSampler(host).sampleRanks(task.processes)) {}

    std::optional<Hang> find() {
        QList<Process> training = m_ranks.isEmpty() ? m_task.processes : QList<Process>();
        for (const ProcessSample& rank : std::as_const(m_ranks))
            training += treeOf(rank.process);
        if (isSuspended(training))
            return Hang();
        for (const ProcessSample& rank : std::as_const(m_ranks)) {
            const QList<Process> tree = treeOf(rank.process);
            const KernelWait wait = waitOf(rank.process);
            // These waits are not for another rank, so it does not matter if the others spin in NCCL.
            if (wait == KernelWait::Suspended ||
                ((wait == KernelWait::Pipe || hasBlockedWorker(tree)) && isIdle(tree) && cannotWake(tree, rank.rank)))
                return Hang{rank.rank};
        }
        const bool lacksRanks = !m_ranks.isEmpty() && m_ranks.first().worldSize > m_ranks.size();
        const bool isBlocked = (m_ranks.isEmpty() && hasBlockedWorker(training)) || waitsOnlyForItself(training);
        if (!lacksRanks && isBlocked && isIdle(m_task.processes) && cannotWake(training, {}))
            return Hang();
        return std::nullopt;
    }

private:
    [[nodiscard]] QList<Process> treeOf(const Process& top) const {
        return QList<Process>{top} + m_task.descendantsOf(top.id.pid);
    }
    [[nodiscard]] KernelWait waitOf(const Process& process) const { return m_idle.value(process.id.pid).wait; }
    [[nodiscard]] bool isLoaderWorker(const Process& process) const {
        return m_idle.value(process.id.pid).name == "pt_data_worker"_L1;
    }
    [[nodiscard]] static bool holdsForAll(const QList<Process>& processes, const auto& test) {
        return !processes.isEmpty() && std::ranges::all_of(processes, [&](const Process& process) {
            return isTrackerService(process) || test(process);
        });
    }
    [[nodiscard]] bool isSuspended(const QList<Process>& processes) const {
        return holdsForAll(processes, [this](const Process& each) { return waitOf(each) == KernelWait::Suspended; });
    }

    /// A program that was started during the silence may be an upload or a sandbox, whose work is done elsewhere.
    [[nodiscard]] bool isIdle(const QList<Process>& processes) const {
        return holdsForAll(processes, [this](const Process& each) {
            return m_idle.contains(each.id.pid) &&
                   (each.isFork || isLoaderWorker(each) || each.startedMs <= m_progressMs);
        });
    }

    /// A worker with nothing to do polls its queue.
    [[nodiscard]] bool hasBlockedWorker(const QList<Process>& processes) const {
        static const QList blocked{KernelWait::Lock, KernelWait::Pipe, KernelWait::Suspended};
        return std::ranges::any_of(
            processes, [this](const Process& each) { return isLoaderWorker(each) && blocked.contains(waitOf(each)); });
    }

    [[nodiscard]] bool waitsOnlyForItself(const QList<Process>& processes) const {
        static const QList inward{KernelWait::Lock, KernelWait::Pipe, KernelWait::Child, KernelWait::Suspended};
        return holdsForAll(processes, [this](const Process& each) {
            return inward.contains(waitOf(each)) || (isLoaderWorker(each) && waitOf(each) == KernelWait::Poll);
        });
    }

    /// True if no timer, disk, server or device can end the wait of these processes.
    bool cannotWake(const QList<Process>& processes, std::optional<int> rank) {
        bool holdsDevice = false;
        const bool isCutOff = holdsForAll(processes, [&](const Process& each) {
            const std::optional<WakeSources> sources = sourcesOf(each);
            holdsDevice = holdsDevice || (sources && sources->holdsDevice);
            return sources && waitOf(each) != KernelWait::Disk && !sources->threadWaits.contains(KernelWait::Timer) &&
                   !sources->threadWaits.contains(KernelWait::Disk) &&
                   std::ranges::all_of(sources->connections, [this](const auto& ends) { return staysInside(ends); });
        });
        return isCutOff && (!holdsDevice || areDevicesIdle(rank));
    }

    std::optional<WakeSources> sourcesOf(const Process& process) {
        if (!m_sources.contains(process.id.pid))
            m_sources.insert(process.id.pid, m_host->processes()->wakeSourcesOf(process.id));
        return m_sources.value(process.id.pid);
    }

    /// True if the other end is a rank, or a process of the task that is not working on an answer.
    bool staysInside(const std::pair<QString, QString>& ends) {
        return std::ranges::any_of(m_task.processes, [&](const Process& each) {
            const bool isRank = std::ranges::count(m_ranks, each, &ProcessSample::process) > 0;
            return (isRank || isTrackerService(each) || m_idle.contains(each.id.pid)) &&
                   sourcesOf(each).value_or(WakeSources()).connections.contains(std::pair(ends.second, ends.first));
        });
    }

    /// False also for devices whose load cannot be read.
    [[nodiscard]] bool areDevicesIdle(std::optional<int> rank) const {
        const MachineSamplePtr sample = MachineSampler(m_host, std::chrono::seconds(10)).sample({m_task});
        const auto isOfRank = [&](const DeviceSample& each) { return rank && each.ranks.contains(*rank); };
        const bool knowsRanks = std::ranges::any_of(sample->devices, isOfRank);
        QList<DeviceSample> held = sample->devices;
        held.removeIf(
            [&](const DeviceSample& each) { return knowsRanks ? !isOfRank(each) : !each.device.isUsedBy(m_task.id); });
        return !held.isEmpty() &&
               std::ranges::all_of(held, [](const DeviceSample& each) { return each.device.loadPercent == 0.0; });
    }

    const HostPtr& m_host;
    const Task& m_task;
    const IdleProcesses& m_idle;
    qint64 m_progressMs;
    QList<ProcessSample> m_ranks;
    QMap<qint64, std::optional<WakeSources>> m_sources;
};

} // namespace

std::optional<Hang> findHang(const HostPtr& host, const Task& task, const IdleProcesses& idle, qint64 progressMs) {
    return idle.isEmpty() ? std::nullopt : HangSearch(host, task, idle, progressMs).find();
}

} // namespace tw
