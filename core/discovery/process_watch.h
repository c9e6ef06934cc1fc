#pragma once

#include "hosts/host.h"

#include <QSet>

#include <map>

namespace tw {

/// Keeps the list of a host's processes fresh at little cost, since a shared machine has thousands.
class ProcessWatch {
public:
    /// Every process is read again at least once in this many calls of look().
    static constexpr int kRotation = 8;

    /// Notices every process that has come or gone. Of the others it reads again only the `watched` ones, those so new
    /// that they may still exec another program, the children of any that changed, and a share of the rest in turn.
    [[nodiscard]] QList<Process> look(const Host& host, const QSet<qint64>& watched);
    /// Whether this pid was in the share that the latest look() read again.
    [[nodiscard]] bool isTurnOf(qint64 pid) const { return (pid + m_looks) % kRotation == 0; }

private:
    std::map<qint64, std::optional<Process>> m_known; ///< Nothing for a kernel thread or a zombie.
    qint64 m_looks = 0;
};

} // namespace tw
