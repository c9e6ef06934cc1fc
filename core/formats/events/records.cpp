#include "formats/events/records.h"

#include "base/bytes.h"
#include "formats/events/crc32c.h"
#include "formats/events/short_records.h"

namespace tw {
namespace {

constexpr auto kHeader = size_t(RecordScanner::kHeaderSize);
constexpr auto kFraming = kHeader + size_t(RecordScanner::kFooterSize);

constexpr size_t kUsualRecordSize = 45;
/// If many headers each claim the rest of the file, searching inside each would take quadratic time. After this many
/// bytes have failed their checksums, plus a share of the file, a bad record is skipped whole.
constexpr qint64 kMaxFailedBytes = 4 * RecordScanner::kMaxRecordSize;
constexpr qint64 kFailedBytesPerByteRead = 16;

template <typename Crc>
bool isFollowedByItsCrc(const char* bytes, size_t length) {
    return maskCrc(Crc::of({bytes, length})) == qFromLittleEndian<quint32>(bytes + length);
}

/// The size of the record that the bytes begin with. 0 if that is bad or incomplete.
template <typename Crc>
size_t soundRecordSizeWith(std::string_view bytes) {
    if (bytes.size() < kFraming)
        return 0;
    const auto length = qFromLittleEndian<quint64>(bytes.data());
    const bool isSound = length <= bytes.size() - kFraming && isFollowedByItsCrc<Crc>(bytes.data(), 8) &&
                         isFollowedByItsCrc<Crc>(bytes.data() + kHeader, length);
    return isSound ? length + kFraming : 0;
}

#ifdef __x86_64__
[[gnu::target("sse4.2"), gnu::flatten]] size_t soundRecordSizeInHardware(std::string_view bytes) {
    return soundRecordSizeWith<HardwareCrc>(bytes);
}
#endif

size_t soundRecordSize(std::string_view bytes) {
#ifdef __x86_64__
    if (HardwareCrc::isAvailable())
        return soundRecordSizeInHardware(bytes);
#endif
    return soundRecordSizeWith<PortableCrc>(bytes);
}

/// Takes records up to the first bad or incomplete one, and returns their total size.
size_t takeRecords(std::string_view bytes, std::vector<std::string_view>& payloads) {
    for (size_t at = 0;;) {
        at += takeShortRecords(bytes.substr(at), payloads);
        const size_t size = soundRecordSize(bytes.substr(at));
        if (size == 0)
            return at;
        payloads.push_back(bytes.substr(at + kHeader, size - kFraming));
        at += size;
    }
}

} // namespace

bool RecordScanner::startsWithHeader(std::string_view bytes) {
    // No record is a terabyte long. Testing that first makes the search through damaged bytes quick and free of chance
    // hits.
    return bytes.size() >= kHeader && qFromLittleEndian<quint64>(bytes.data()) >> 40 == 0 &&
           isFollowedByItsCrc<PortableCrc>(bytes.data(), 8);
}

std::vector<std::string_view> RecordScanner::scan(std::string_view bytes) {
    std::vector<std::string_view> payloads;
    payloads.reserve(qMin<size_t>(bytes.size(), 4 * kMiB) / kUsualRecordSize);
    m_needed = kHeaderSize;
    while (bytes.size() >= kHeader) {
        size_t advance = 1; // Even after a bad payload: a cut record's length would reach into the records after it.
        if (startsWithHeader(bytes)) {
            const auto size = qFromLittleEndian<quint64>(bytes.data()) + kFraming;
            if (size > quint64(kMaxRecordSize)) {
                m_skippedOversized = true;
                m_position += qint64(size);
                bytes.remove_prefix(qMin<size_t>(size, bytes.size()));
                continue;
            }
            if (size > bytes.size()) {
                m_needed = qint64(size);
                break;
            }
            if (const size_t taken = takeRecords(bytes, payloads); taken > 0) {
                if (!std::exchange(m_isAfterSkip, false) && m_position > m_settled)
                    m_gaps.push_back({m_settled, m_position - m_settled, std::exchange(m_skippedOversized, false)});
                m_settled = m_position + qint64(taken);
                m_failedBytesWhenSettled = m_failedBytes;
                advance = taken;
            } else if ((m_failedBytes += qint64(size)) > kMaxFailedBytes + kFailedBytesPerByteRead * m_position) {
                advance = size;
            }
        } else if (const size_t zeros = findNonZero(bytes); zeros > kHeader) { // A header is never all zeros.
            advance = zeros - kHeader + 1;
        }
        m_position += qint64(advance);
        bytes.remove_prefix(advance);
    }
    return payloads;
}

void RecordScanner::skipTo(qint64 offset) {
    m_settled = offset;
    m_isAfterSkip = true;
    rewind();
}

void RecordScanner::rewind() {
    m_position = m_settled;
    m_failedBytes = m_failedBytesWhenSettled;
    m_needed = kHeaderSize;
    m_skippedOversized = false;
}

} // namespace tw
