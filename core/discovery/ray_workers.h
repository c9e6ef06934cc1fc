#pragma once

#include "discovery/process_trees.h"
#include "hosts/host.h"

#include <map>

namespace tw {

/// Gives Ray's workers to the job of their driver, though they are children of Ray's own daemon and have replaced their
/// command lines. The proof is in the names of Ray's logs: a worker's has the job's id, and so has the driver's.
class RayWorkers {
public:
    void addToJobs(const Host& host, const QList<Process>& everyone, QList<JobTree>& jobs, const Reasons& reasons);

private:
    std::map<ProcessId, qint64> m_drivers; ///< The pid of each worker's driver, or 0.
};

} // namespace tw
