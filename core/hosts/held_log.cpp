#include "hosts/held_log.h"

namespace tw {

void HeldLog::append(const QByteArray& bytes, qint64 atMs) {
    m_bytes += bytes;
    m_modifiedMs = bytes.isEmpty() ? m_modifiedMs : atMs;
    if (m_bytes.size() > kLargest) {
        m_bytes = m_bytes.right(kLargest / 2);
        ++m_identity;
    }
}

void HeldLog::replace(const QByteArray& bytes, qint64 atMs) {
    m_identity += bytes.startsWith(m_bytes) ? 0 : 1;
    if (std::exchange(m_bytes, bytes) != bytes)
        m_modifiedMs = atMs;
}

FileInfo HeldLog::info(const QString& path) const {
    return {
        .path = path, .kind = FileInfo::File, .size = m_bytes.size(), .modifiedMs = m_modifiedMs, .inode = m_identity};
}

qint64 HeldLog::read(qint64 offset, std::span<char> into) const {
    const std::string_view part = view(m_bytes).substr(size_t(qMin(offset, m_bytes.size())), into.size());
    std::ranges::copy(part, into.begin());
    return qint64(part.size());
}

} // namespace tw
