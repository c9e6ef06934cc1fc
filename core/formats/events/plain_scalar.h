#pragma once

#include <QtEndian>

#include <bit>
#include <optional>
#include <string_view>

namespace tw {

/// The form of nearly every record: a time, a step, and one tag with one float.
struct PlainScalar {
    double seconds = 0;
    qint64 step = 0;
    std::string_view tag;
    float value = 0;
    size_t stepEnd = 0; ///< Where the summary begins.
    size_t valueAt = 0;
    bool isTensor = false; ///< Stored as a tensor. Counts only if the tag's first metadata says scalar.
};

/// Reads a PlainScalar without copying, in the byte layout that protobuf writers give it:
///
///     09 <time: 8>  [10 <step: varint>]  2a <n>  0a <n-2>  0a <t> <tag: t>  15 <value: 4>
///
/// PyTorch's `new_style` puts a tensor and its metadata in the place of `15 <value>`.
/// Returns nothing for any other record, which decodeEvent() then reads.
[[nodiscard, gnu::always_inline]] inline std::optional<PlainScalar> readPlainScalar(std::string_view payload) {
    constexpr size_t kAroundTag = 11;
    constexpr size_t kShortest = 9 + kAroundTag + 1;
    if (payload.size() < kShortest || payload[0] != 0x09)
        return std::nullopt;
    const auto* bytes = reinterpret_cast<const quint8*>(payload.data());
    size_t at = 9;
    quint64 step = 0;
    if (bytes[at] == 0x10) {
        int shift = 0;
        do { // A varint has at most 10 bytes, so this stays within kShortest.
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
    const size_t tagSize = bytes[at + 5];
    if (qFromLittleEndian<quint32>(bytes + at) != opening || bytes[at + 4] != 0x0A || tagSize == 0 ||
        tagSize > rest - kAroundTag)
        return std::nullopt;
    constexpr std::string_view kTensorStart = "\x42\x08\x08\x01\x2A\x04";
    constexpr std::string_view kMetadata = "\x4A\x0B\x0A\x09\x0A\x07scalars";
    const std::string_view tail(payload.data() + at + 6 + tagSize, rest - 6 - tagSize);
    const bool isTensor = tail.size() != 5;
    if (isTensor ? tail.size() != kTensorStart.size() + 4 + kMetadata.size() || !tail.starts_with(kTensorStart) ||
                       !tail.ends_with(kMetadata)
                 : tail[0] != 0x15)
        return std::nullopt;
    return PlainScalar{
        .seconds = std::bit_cast<double>(qFromLittleEndian<quint64>(bytes + 1)),
        .step = qint64(step),
        .tag = {payload.data() + at + 6, tagSize},
        .value = std::bit_cast<float>(qFromLittleEndian<quint32>(tail.data() + (isTensor ? kTensorStart.size() : 1))),
        .stepEnd = at,
        .valueAt = size_t(tail.data() - payload.data()) + (isTensor ? kTensorStart.size() : 1),
        .isTensor = isTensor};
}

} // namespace tw
