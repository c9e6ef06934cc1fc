#pragma once

#include <QtEndian>

#include <string_view>

#ifdef __x86_64__
#include <nmmintrin.h>
#endif

namespace tw {

/// CRC-32C on any processor, eight bytes at a time through tables.
struct PortableCrc {
    [[nodiscard]] static quint32 of(std::string_view bytes);
};

#ifdef __x86_64__
/// CRC-32C by the SSE 4.2 instruction. Inlined, because a record has only about 40 bytes: calling a library (ISA-L)
/// for each checksum measured 9 times slower.
struct HardwareCrc {
    [[nodiscard]] static bool isAvailable() { return __builtin_cpu_supports("sse4.2"); }

    [[nodiscard, gnu::target("sse4.2")]] static quint32 of(std::string_view bytes) {
        const char* at = bytes.data();
        quint64 wide = ~0U;
        for (size_t words = bytes.size() / 8; words > 0; --words, at += 8)
            wide = _mm_crc32_u64(wide, qFromUnaligned<quint64>(at));
        auto crc = quint32(wide);
        if ((bytes.size() & 4) != 0) {
            crc = _mm_crc32_u32(crc, qFromUnaligned<quint32>(at));
            at += 4;
        }
        if ((bytes.size() & 2) != 0) {
            crc = _mm_crc32_u16(crc, qFromUnaligned<quint16>(at));
            at += 2;
        }
        if ((bytes.size() & 1) != 0)
            crc = _mm_crc32_u8(crc, quint8(*at));
        return ~crc;
    }
};
#endif

/// Event files store their checksums rotated and offset.
[[nodiscard]] constexpr quint32 maskCrc(quint32 crc) { return ((crc >> 15) | (crc << 17)) + 0xA282EAD8U; }

} // namespace tw
