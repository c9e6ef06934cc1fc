#include "formats/events/short_records.h"

#include "formats/events/crc32c.h"
#include "formats/events/records.h"

#include <array>

#ifdef __x86_64__
#include <wmmintrin.h>
#endif

namespace tw {

#ifdef __x86_64__
namespace {

constexpr size_t kShortestPayload = 20; ///< With its header, it fills the 32 bytes that are always loaded.
constexpr size_t kLongestPayload = 127;

/// What the checksums of all payloads of one length have in common.
struct LengthFacts {
    std::array<char, 16> foldedMask{}; ///< The payload's own among the 16 bytes before its last 16.
    quint64 firstWordMask = 0;         ///< The payload's own bytes in its first word. Words are counted from its end.
    quint32 headerCrc = 0;
    quint32 crcOfZeros = 0; ///< That of any other payload differs from this by its checksum from a start of 0.
};

const LengthFacts* factsByLength() {
    static const auto table = [] {
        std::array<LengthFacts, kLongestPayload + 1> all;
        const std::array<char, kLongestPayload> zeros{};
        for (size_t length = kShortestPayload; length < all.size(); ++length) {
            LengthFacts& facts = all[length];
            const std::array<char, 8> header{char(length)};
            facts.headerCrc = maskCrc(PortableCrc::of({header.data(), header.size()}));
            facts.crcOfZeros = PortableCrc::of({zeros.data(), length});
            facts.firstWordMask = ~quint64(0) << (8 * ((8 - length % 8) % 8));
            for (size_t index = 0; index < facts.foldedMask.size(); ++index)
                facts.foldedMask[index] = char(index + length >= 32 ? 0xFF : 0);
        }
        return all;
    }();
    return table.data();
}

[[gnu::always_inline]] inline __m128i sixteenBytesAt(const char* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}

/// A checksum from a start of 0 is not changed by leading zeros, so the payload is taken as whole words, with the
/// header's bytes cleared. Two of the words are folded into the last two by carry-less multiplication, which the
/// processor does beside its CRC instructions.
[[gnu::target("sse4.2,pclmul"), gnu::always_inline]] inline quint32 crcOfShortPayload(const char* end, size_t length,
                                                                                      const LengthFacts& facts) {
    const __m128i powers = _mm_set_epi64x(0x493C7D27, 0xF20C0DFE); // x^95 and x^159 modulo the polynomial.
    __m128i folded = _mm_and_si128(sixteenBytesAt(end - 32), sixteenBytesAt(facts.foldedMask.data()));
    if (length > 32) {
        const char* word = end - (length + 7) / 8 * 8;
        quint64 start = _mm_crc32_u64(0, qFromUnaligned<quint64>(word) & facts.firstWordMask);
        for (word += 8; word < end - 32; word += 8)
            start = _mm_crc32_u64(start, qFromUnaligned<quint64>(word));
        folded = _mm_xor_si128(folded, _mm_cvtsi64_si128(qint64(start)));
    }
    const __m128i last = _mm_xor_si128(
        _mm_xor_si128(_mm_clmulepi64_si128(folded, powers, 0x00), _mm_clmulepi64_si128(folded, powers, 0x11)),
        sixteenBytesAt(end - 16));
    const quint64 crc =
        _mm_crc32_u64(_mm_crc32_u64(0, quint64(_mm_cvtsi128_si64(last))), quint64(_mm_extract_epi64(last, 1)));
    return quint32(crc) ^ facts.crcOfZeros;
}

[[gnu::target("sse4.2,pclmul"), gnu::flatten]] size_t
takeShortRecordsInHardware(std::string_view bytes, std::vector<std::string_view>& payloads) {
    constexpr size_t kFramingSize = RecordScanner::kHeaderSize + RecordScanner::kFooterSize;
    const LengthFacts* table = factsByLength();
    const char* record = bytes.data();
    for (size_t left = bytes.size(); left >= kLongestPayload + kFramingSize;) {
        const auto length = qFromUnaligned<quint64>(record);
        if (length < kShortestPayload || length > kLongestPayload ||
            table[length].headerCrc != qFromUnaligned<quint32>(record + 8))
            break;
        const char* end = record + RecordScanner::kHeaderSize + length;
        if (maskCrc(crcOfShortPayload(end, length, table[length])) != qFromUnaligned<quint32>(end))
            break;
        payloads.emplace_back(record + RecordScanner::kHeaderSize, length);
        record += length + kFramingSize;
        left -= length + kFramingSize;
    }
    return size_t(record - bytes.data());
}

} // namespace
#endif

size_t takeShortRecords([[maybe_unused]] std::string_view bytes,
                        [[maybe_unused]] std::vector<std::string_view>& payloads) {
#ifdef __x86_64__
    if (HardwareCrc::isAvailable() && __builtin_cpu_supports("pclmul"))
        return takeShortRecordsInHardware(bytes, payloads);
#endif
    return 0;
}

} // namespace tw
