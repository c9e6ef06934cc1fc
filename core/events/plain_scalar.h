#pragma once

#include <QtEndian>

#include <bit>
#include <optional>
#include <string_view>

namespace tw {

/// Nearly every record is this: a time, a step, and one tag with one float.
struct PlainScalar {
    double seconds = 0;
    qint64 step = 0;
    std::string_view tag;
    float value = 0;
};

/// Reads that record in place, in the one byte layout that protobuf writers give it:
///
///     09 <time: 8>  [10 <step: varint>]  2a <n>  0a <n-2>  0a <t> <tag: t>  15 <value: 4>
///
/// Anything else gives nothing, and is left to the generated code.
[[nodiscard]] inline std::optional<PlainScalar> readPlainScalar(std::string_view payload) {
    constexpr size_t kAroundTag = 11;
    constexpr size_t kShortest = 9 + kAroundTag + 1;
    if (payload.size() < kShortest || payload[0] != 0x09)
        return std::nullopt;
    const auto* bytes = reinterpret_cast<const quint8*>(payload.data());
    size_t at = 9;
    quint64 step = 0;
    if (bytes[at] == 0x10) {
        int shift = 0;
        do { // Ends within kShortest.
            if (shift > 63)
                return std::nullopt;
            step |= quint64(bytes[++at] & 0x7F) << shift;
            shift += 7;
        } while (bytes[at] >= 0x80);
        ++at;
    }
    const size_t rest = payload.size() - at;
    if (rest <= kAroundTag || rest - 2 > 0x7F)
        return std::nullopt;
    const auto opening = quint32(0x2A | (rest - 2) << 8 | 0x0A << 16 | (rest - 4) << 24);
    const size_t tagSize = rest - kAroundTag;
    if (qFromLittleEndian<quint32>(bytes + at) != opening || bytes[at + 4] != 0x0A || bytes[at + 5] != tagSize ||
        bytes[payload.size() - 5] != 0x15)
        return std::nullopt;
    return PlainScalar{.seconds = std::bit_cast<double>(qFromLittleEndian<quint64>(bytes + 1)),
                       .step = qint64(step),
                       .tag = {payload.data() + at + 6, tagSize},
                       .value = std::bit_cast<float>(qFromLittleEndian<quint32>(bytes + payload.size() - 4))};
}

} // namespace tw
