#pragma once

#include "runs/run_context.h"
#include "sources/run_sources.h"

#include <QDeadlineTimer>

namespace tw {

/// Chooses a run's console log: the one that was named, else its task's, else the one in its folder.
class LogChoice {
public:
    /// The folder's listing, with that log and its companions.
    [[nodiscard]] RunListing addTo(RunListing listing, const Host& host, const RunContext& context);

private:
    QString m_accompanied; ///< The log that m_companions were sought for.
    QStringList m_companions;
    QDeadlineTimer m_companionsDue{0};
};

} // namespace tw
