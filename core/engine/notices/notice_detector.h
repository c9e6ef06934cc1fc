#pragma once

#include "engine/notices/notice.h"
#include "model/run_snapshot.h"

#include <QSet>

namespace tw {

/// Decides what is news about one run, so that each thing is told once.
class NoticeDetector {
public:
    /// With `tellsWhatItFinds`, the faults in the first snapshot are news too, if the run is live.
    explicit NoticeDetector(bool tellsWhatItFinds = false) : m_tellsWhatItFinds(tellsWhatItFinds) {}

    [[nodiscard]] QList<Notice> observe(const QString& id, const RunSummary& run);

private:
    bool m_tellsWhatItFinds;
    bool m_wasLive = false;
    bool m_wasQueued = false; ///< A job can start and die between two looks at its queue.
    QSet<QString> m_told;
};

/// `Since 23:10: 1 failed, 2 finished.` Empty if none of the runs has ended or stalled since then.
[[nodiscard]] QString newsSince(qint64 lookedMs, const QList<SummaryPtr>& runs);
[[nodiscard]] bool isNews(qint64 lookedMs, const RunSummary& run);

} // namespace tw
