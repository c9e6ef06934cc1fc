#pragma once

#include "hosts/host.h"

#include <QMap>

namespace tw {

class FileCopies;

/// Keeps one Host, and so one connection, for each name, and closes them when it is destroyed. Not thread-safe.
class HostPool {
public:
    /// `askpassProgram` shows ssh's questions. Without one, ssh asks on the terminal.
    explicit HostPool(HostPtr local, QString askpassProgram = {}, std::shared_ptr<FileCopies> copies = {})
        : m_askpassProgram(std::move(askpassProgram)), m_copies(std::move(copies)) {
        m_hosts[{}] = std::move(local);
    }
    ~HostPool();
    Q_DISABLE_COPY_MOVE(HostPool)

    /// `name` is that of a HostSpec, the address of a Ray dashboard, or empty for this machine. Never blocks.
    /// Only pass names that the user gave: a dashboard may be sent the user's token.
    Result<HostPtr> get(const QString& name, const QString& token = {});
    /// Closes a host that is no longer in use. A host through which a container is reached is kept.
    void drop(const QString& name);

private:
    QString m_askpassProgram;
    std::shared_ptr<FileCopies> m_copies;
    QMap<QString, HostPtr> m_hosts;
};

} // namespace tw
