#pragma once

#include "base/clock.h"
#include "runs/run_context.h"
#include "runs/sources/run_sources.h"

namespace tw {

/// Chooses a run's console log: the one that was named, else its task's, else the one in its folder, else the one
/// nearby that has its figures. Its problems name the choices where several logs, or several folders, fit.
class LogChoice {
public:
    /// The folder's listing, with that log and its companions.
    [[nodiscard]] RunListing addTo(RunListing listing, const Host& host, const RunContext& context);
    [[nodiscard]] Problems problems() const;

private:
    [[nodiscard]] QString nearbyLog(const RunListing& listing, const Host& host, const QString& folder);

    QString m_searchedState; ///< The state file that m_nearbyLogs were sought for.
    QStringList m_nearbyLogs;
    QString m_bareLog; ///< The log with no folder that m_fittingFolders were sought for.
    QStringList m_fittingFolders;
    QString m_accompanied; ///< The log that m_companions were sought for.
    QStringList m_companions;
    Deadline m_companionsDue;
};

} // namespace tw
