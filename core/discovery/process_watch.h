#pragma once

#include "hosts/host.h"

#include <QSet>

#include <map>

namespace tw {

/// Keeps the list of a host's processes fresh at little cost, since a shared machine has thousands.
class ProcessWatch {
public:
    /// What a look does not read anew is at most this many looks old.
    static constexpr int kRotation = 8;

    /// Notices every process that has come or gone. It reads anew those that are `watched`, those so young that they
    /// may still turn into another program, the children of any that changed, and a share of the rest in turn.
    [[nodiscard]] QList<Process> look(const Host& host, const QSet<qint64>& watched);
    /// Whether the latest look was this pid's turn.
    [[nodiscard]] bool isTurnOf(qint64 pid) const { return (pid + m_looks) % kRotation == 0; }

private:
    std::map<qint64, std::optional<Process>> m_known; ///< Nothing for a kernel thread or a zombie.
    qint64 m_looks = 0;
};

} // namespace tw
