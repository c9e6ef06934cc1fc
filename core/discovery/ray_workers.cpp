#include "discovery/ray_workers.h"

#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

qint64 driverOf(const Host& host, const Process& worker) {
    static const QRegularExpression ownLog(uR"(/worker-[\da-f]+-([\da-f]{8})-\d+\.err$)"_s);
    const QString log = host.processes()->inspect(worker).outputKey;
    const QString job = ownLog.match(log).captured(1);
    const QRegularExpression driversLog(uR"(/python-core-driver-%1f+_(\d+)\.log$)"_s.arg(job));
    for (const FileInfo& entry :
         job.isEmpty() ? QList<FileInfo>() : valueOrLog(host.list(host.processes()->pathOf(worker, parentOf(log))))) {
        if (const auto match = driversLog.match(entry.path); match.hasMatch())
            return match.captured(1).toLongLong();
    }
    return 0;
}

} // namespace

void RayWorkers::addToJobs(const Host& host, const QList<Process>& everyone, QList<JobTree>& jobs,
                           const Reasons& reasons) {
    const auto before = std::exchange(m_drivers, {});
    for (const Process& process : jobs.isEmpty() ? QList<Process>() : everyone) {
        const QString title = process.argv.value(0);
        if (!title.startsWith("ray::"_L1) || title.startsWith("ray::IDLE"_L1))
            continue;
        const qint64 driver = m_drivers[process.id] =
            before.contains(process.id) ? before.at(process.id) : driverOf(host, process);
        const bool isTaken =
            std::ranges::any_of(jobs, [&](const JobTree& job) { return job.processes.contains(process); });
        for (JobTree& job : jobs) {
            const Process& top = job.top.process;
            if (!isTaken && top.id.pid == driver && top.userId == process.userId &&
                top.startedMs <= process.startedMs) {
                reasons.onProcess(process.id.pid,
                                  "It is a worker of Ray, and Ray's logs name process %1 as its driver.", driver);
                job.processes += process;
            }
        }
    }
}

} // namespace tw
