#pragma once

#include "hosts/host.h"

#include <QMap>

namespace tw {

/// Makes the host for each name once, so that each has one connection, and ends them all. For one thread.
class HostPool {
public:
    /// `asker` is the program that shows ssh's questions, if they are not for a terminal.
    explicit HostPool(HostPtr local, QString askpassProgram = {}) : m_askpassProgram(std::move(askpassProgram)) {
        m_hosts[{}] = std::move(local);
    }
    ~HostPool();
    Q_DISABLE_COPY_MOVE(HostPool)

    /// For the name of a HostSpec, the address of a Ray dashboard, or an empty name. It does not block.
    /// Only pass names that the user gave: a dashboard can ask for their token. See RayHost.
    Result<HostPtr> get(const QString& name, const QString& token = {});
    /// It must no longer be in use, unless as the outside of a container, for which it is kept.
    void drop(const QString& name);

private:
    QString m_askpassProgram;
    QMap<QString, HostPtr> m_hosts;
};

[[nodiscard]] inline bool isDashboard(const QString& name) { return name.contains("://"_L1); }

} // namespace tw
