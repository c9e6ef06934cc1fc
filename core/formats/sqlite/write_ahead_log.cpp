#include "formats/sqlite/write_ahead_log.h"

#include <QtEndian>

#include <bit>

namespace tw {
namespace {

quint32 logWordAt(QByteArrayView bytes, qsizetype offset) { return qFromBigEndian<quint32>(bytes.data() + offset); }

} // namespace

WriteAheadLog::Checksum WriteAheadLog::continued(Checksum sum, QByteArrayView bytes) const {
    const bool isBigEndian = (m_header[3] & 1) != 0;
    const auto word = [&](qsizetype offset) {
        return isBigEndian ? logWordAt(bytes, offset) : qFromLittleEndian<quint32>(bytes.data() + offset);
    };
    for (qsizetype offset = 0; offset < bytes.size(); offset += 8) {
        sum[0] += word(offset) + sum[1];
        sum[1] += word(offset + 4) + sum[0];
    }
    return sum;
}

void WriteAheadLog::takeHeader(const QByteArray& header) {
    constexpr quint32 kMagic = 0x377F0682;
    if (header == m_header)
        return;
    *this = {};
    m_header = header;
    if (header.size() != kHeaderSize || (logWordAt(header, 0) & ~1U) != kMagic)
        return;
    m_checksum = continued({}, header.first(24));
    const quint32 size = logWordAt(header, 8);
    if (m_checksum == Checksum{logWordAt(header, 24), logWordAt(header, 28)} && std::has_single_bit(size) &&
        size >= 512 && size <= 65'536)
        m_pageSize = size;
}

bool WriteAheadLog::takeFrames(QByteArrayView bytes) {
    constexpr qsizetype kFrameHeaderSize = 24;
    if (m_pageSize == 0)
        return false;
    const qsizetype frameSize = kFrameHeaderSize + m_pageSize;
    const qint64 start = m_position;
    Checksum sum = m_checksum;
    QHash<qint64, QByteArray> uncommitted;
    for (qsizetype offset = 0; offset + frameSize <= bytes.size(); offset += frameSize) {
        const QByteArrayView frame = bytes.sliced(offset, frameSize);
        const QByteArrayView page = frame.sliced(kFrameHeaderSize);
        sum = continued(continued(sum, frame.first(8)), page);
        const bool hasSameSalt = frame.sliced(8, 8) == QByteArrayView(m_header).sliced(16, 8);
        if (!hasSameSalt || sum != Checksum{logWordAt(frame, 16), logWordAt(frame, 20)})
            return false;
        uncommitted[logWordAt(frame, 0)] = page.toByteArray();
        if (const quint32 pagesAfterCommit = logWordAt(frame, 4); pagesAfterCommit > 0) {
            m_pages.insert(std::exchange(uncommitted, {}));
            m_pageCount = pagesAfterCommit;
            m_position = start + offset + frameSize;
            m_checksum = sum;
        }
    }
    return true;
}

} // namespace tw
