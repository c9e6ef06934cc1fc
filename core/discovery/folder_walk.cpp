#include "discovery/folder_walk.h"

namespace tw {

std::optional<FolderWalk::Visit> FolderWalk::next() {
    constexpr qsizetype kRemoteBatch = 64;
    if (m_waiting.isEmpty())
        return std::nullopt;
    if (m_listings.isEmpty()) {
        QStringList folders;
        for (const auto& [folder, depth] : m_waiting.mid(0, m_host.isRemote() ? kRemoteBatch : 1))
            folders += folder;
        m_listings = m_host.listAll(folders);
    }
    const auto [folder, depth] = m_waiting.takeFirst();
    return Visit{folder, depth, m_listings.takeFirst()};
}

} // namespace tw
