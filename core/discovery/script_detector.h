#pragma once

#include "discovery/process_trees.h"
#include "discovery/process_watch.h"
#include "model/run_catalog.h"

#include <future>

namespace tw {

/// Finds the Python scripts that train although their command lines do not say so. The proof is a new event
/// file with the script's pid in its name, or a run's record of a start that fits this script alone. Use it from one
/// thread.
class ScriptDetector {
public:
    explicit ScriptDetector(Reasons reasons) : m_reasons(std::move(reasons)) {}

    /// A later call picks up the searches that do not end within `timeLimit`. The pids in `taken` belong to known jobs.
    [[nodiscard]] QList<ProvenScript> look(const HostPtr& host, const QList<Process>& everyone,
                                           const QSet<qint64>& taken, const ProcessWatch& watch,
                                           const RunCatalog& catalog, std::chrono::milliseconds timeLimit);

private:
    struct Script {
        std::optional<ProvenScript> proof;
        bool isDisputed = false; ///< Its proof has fitted another process too.
        bool isPython = true;    ///< False for a process that only looked as if it had changed its title.
        std::future<std::optional<ProvenScript>> search;
    };

    Reasons m_reasons;
    std::map<ProcessId, Script> m_scripts;
};

/// Searches near the processes' working folder for a run with an event file that has one of their pids. Empty if none.
[[nodiscard]] QString runWrittenBy(const Host& host, const QList<Process>& processes);

} // namespace tw
