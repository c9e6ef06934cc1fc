#pragma once

#include "base/clock.h"
#include "hosts/host.h"
#include "model/run_snapshot.h"

namespace tw {

class RunReader;

/// Joins a run that was resumed into a new folder to the run whose checkpoint its arguments name.
class ResumeChain {
public:
    ResumeChain();
    ~ResumeChain();
    ResumeChain(ResumeChain&&) noexcept;
    ResumeChain& operator=(ResumeChain&&) noexcept;
    Q_DISABLE_COPY(ResumeChain)

    /// `descendants` are the runs that are being read for this one's sake, itself last. True if the earlier run has
    /// changed.
    bool poll(const HostPtr& host, const QStringList& descendants, const QVariantMap& settings,
              const QString& workingFolder);
    /// Puts the earlier run's points before these. Returns that run's address, or nothing if they do not go on from it.
    /// `firstStep` is that of this run's first launch.
    QString joinTo(Curves& curves, std::optional<qint64> firstStep) const;

private:
    QString m_named;
    QString m_folder;
    qint64 m_step = 0;
    std::unique_ptr<RunReader> m_reader;
    DetailPtr m_earlier;
    Deadline m_due;
};

} // namespace tw
