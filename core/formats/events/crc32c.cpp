#include "formats/events/crc32c.h"

#include <array>

namespace tw {
namespace {

/// kTables[n][byte] is the effect of a byte that is followed by n more.
constexpr auto kTables = [] {
    std::array<std::array<quint32, 256>, 8> tables{};
    for (quint32 byte = 0; byte < 256; ++byte) {
        quint32 crc = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit)
                crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0x82F63B78U : 0);
            table[byte] = crc;
        }
    }
    return tables;
}();

} // namespace

quint32 PortableCrc::of(std::string_view bytes) {
    quint32 crc = ~0U;
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        const quint64 word = qFromLittleEndian<quint64>(bytes.data()) ^ crc;
        crc = 0;
        for (size_t i = 0; i < 8; ++i)
            crc ^= kTables[7 - i][(word >> (8 * i)) & 0xFF];
    }
    for (const char byte : bytes)
        crc = (crc >> 8) ^ kTables[0][(crc ^ quint8(byte)) & 0xFF];
    return ~crc;
}

} // namespace tw
