#pragma once

#include "hosts/host.h"

namespace tw {

/// Goes through folders breadth first. Queued folders are listed together, since each listing on a remote host would
/// otherwise cost a round trip.
class FolderWalk {
public:
    struct Visit {
        QString folder;
        int depth = 0;
        Result<QList<FileInfo>> entries;
    };

    FolderWalk(const Host& host, const QString& root) : m_host(host), m_waiting{{root, 0}} {}

    void add(const QString& folder, int depth) { m_waiting.append({folder, depth}); }
    [[nodiscard]] std::optional<Visit> next();

private:
    const Host& m_host;
    QList<std::pair<QString, int>> m_waiting;
    QList<Result<QList<FileInfo>>> m_listings; ///< Fetched ahead, for the first folders in m_waiting.
};

} // namespace tw
