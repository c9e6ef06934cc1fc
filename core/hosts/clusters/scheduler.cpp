#include "hosts/clusters/scheduler.h"

#include "hosts/clusters/slurm.h"

namespace tw {

std::shared_ptr<const Scheduler> schedulerOf(const HostPtr& host) {
    const auto own = std::dynamic_pointer_cast<const Scheduler>(host);
    return own ? own : std::make_shared<const Slurm>(host);
}

} // namespace tw
