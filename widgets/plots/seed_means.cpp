#include "plots/seed_means.h"

#include "base/executor.h"
#include "base/lists.h"

namespace tw {

std::optional<SeedMean> SeedMeans::meanOf(const QString& key, const QList<Series>& seeds) {
    constexpr qint64 kMostPointsAtOnce = 5000;
    std::shared_ptr<Entry>& entry = m_entries[key];
    if (!entry)
        entry = std::make_shared<Entry>();
    entry->isUsed = true;
    if (entry->isQueued)
        return entry->mean;
    if (entry->averager.costOf(seeds) <= kMostPointsAtOnce)
        return entry->mean = entry->averager.update(seeds);
    entry->isQueued = true;
    m_queue.append({entry, seeds});
    // Queued, so that all the means of a chart share one thread and arrive together.
    QMetaObject::invokeMethod(this, &SeedMeans::workOnQueue, Qt::QueuedConnection);
    return entry->mean;
}

void SeedMeans::forgetUnused() {
    std::erase_if(m_entries, [](const auto& entry) { return !entry.second->isUsed; });
    for (const auto& [key, entry] : m_entries)
        entry->isUsed = false;
}

void SeedMeans::workOnQueue() {
    if (m_isWorking || m_queue.isEmpty())
        return;
    m_isWorking = true;
    const QList<Job> jobs = std::exchange(m_queue, {});
    executor().submit(
        this, [jobs] { return mapped(jobs, [](const Job& job) { return job.first->averager.update(job.second); }); },
        [this, jobs](const QList<SeedMean>& means) {
            for (qsizetype index = 0; index < jobs.size(); ++index) {
                jobs[index].first->mean = means[index];
                jobs[index].first->isQueued = false;
            }
            m_isWorking = false;
            workOnQueue();
            emit updated();
        });
}

} // namespace tw
