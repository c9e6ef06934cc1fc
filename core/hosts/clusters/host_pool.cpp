#include "hosts/clusters/host_pool.h"

#include "hosts/clusters/ray_host.h"
#include "hosts/clusters/slurm.h"
#include "hosts/remote/container_host.h"
#include "model/host_spec.h"

namespace tw {

HostPool::~HostPool() {
    for (const HostPtr& host : std::as_const(m_hosts))
        host->close();
}

Result<HostPtr> HostPool::get(const QString& name, const QString& token) {
    if (m_hosts.contains(name))
        return m_hosts[name];
    HostPtr host;
    const std::optional<HostSpec> spec = HostSpec::parse(name);
    if (isDashboard(name) && dashboardName(name) == name)
        host = std::make_shared<RayHost>(name, token);
    else if (spec && spec->engine.isEmpty())
        host = std::make_shared<RemoteHost>(*spec, m_askpassProgram, m_copies);
    else if (spec)
        host = std::make_shared<ContainerHost>(*spec, *get(spec->ssh), m_askpassProgram, m_copies);
    else
        return Problem{Problem::BadHostName, name};
    return m_hosts[name] = host;
}

void HostPool::drop(const QString& name) {
    const bool leadsToContainer = std::ranges::any_of(m_hosts.keys(), [&](const QString& other) {
        return other != name && HostSpec::parse(other).value_or(HostSpec()).ssh == name;
    });
    if (!leadsToContainer && m_hosts.contains(name))
        m_hosts.take(name)->close();
}

std::shared_ptr<const Scheduler> schedulerOf(const HostPtr& host) {
    const auto own = std::dynamic_pointer_cast<const Scheduler>(host);
    return own ? own : std::make_shared<const Slurm>(host);
}

} // namespace tw
