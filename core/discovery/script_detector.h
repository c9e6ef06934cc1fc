#pragma once

#include "discovery/process_trees.h"
#include "discovery/process_watch.h"
#include "discovery/run_finder.h"
#include "model/run_catalog.h"

#include <future>

namespace tw {

/// Finds the Python scripts that train although their command lines do not say so: a fresh event file near one has its
/// pid in its name, or a live record fits it alone. Use it from one thread at a time.
class ScriptDetector {
public:
    /// Searches that do not end within `patience` are picked up by a later call. `taken` belong to known jobs.
    [[nodiscard]] QList<ProvenScript> look(const HostPtr& host, const QList<Process>& everyone,
                                           const QSet<qint64>& taken, const ProcessWatch& watch,
                                           const RunCatalog& catalog, std::chrono::milliseconds patience);

private:
    struct Suspect {
        std::optional<ProvenScript> proof;
        bool isDisputed = false;
        bool isPython = true; ///< False for a process that only looked as if it had changed its title.
        std::future<std::optional<ProvenScript>> search;
    };

    std::map<ProcessId, Suspect> m_suspects;
};

/// The run near their working folder that has an event file with the pid of one of the processes. Empty if none has.
[[nodiscard]] QString runWrittenBy(const Host& host, const QList<Process>& processes);

} // namespace tw
