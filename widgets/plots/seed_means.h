#pragma once

#include "analysis/compare/seed_mean.h"

#include <QObject>

#include <map>
#include <memory>

namespace tw {

/// The means of seeds that one chart shows. A few new points are averaged at once, and many on another thread.
class SeedMeans final : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// While another thread works on it, this is the last mean that had the same key, or nothing.
    [[nodiscard]] std::optional<SeedMean> meanOf(const QString& key, const QList<Series>& seeds);
    /// Frees the means that have not been asked for since the last call.
    void forgetUnused();
    [[nodiscard]] bool isWorking() const { return m_isWorking || !m_queue.isEmpty(); }

signals:
    /// meanOf() has newer results to give.
    void updated();

private:
    struct Entry {
        SeedAverager averager; ///< Only the other thread touches it while `isQueued`.
        std::optional<SeedMean> mean;
        bool isQueued = false;
        bool isUsed = false;
    };
    using Job = std::pair<std::shared_ptr<Entry>, QList<Series>>;

    void workOnQueue();

    std::map<QString, std::shared_ptr<Entry>> m_entries;
    QList<Job> m_queue;
    bool m_isWorking = false;
};

} // namespace tw
