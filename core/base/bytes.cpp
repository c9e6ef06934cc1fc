#include "base/bytes.h"

#include <QVarLengthArray>
#include <QtEndian>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace tw {
namespace {

// GCC's and Clang's portable vectors. A comparison sets all the bits of each lane for which it holds.
constexpr size_t kLanes = 16;
using Lanes = quint8 __attribute__((vector_size(kLanes)));
using LaneFlags = qint8 __attribute__((vector_size(kLanes)));

Lanes lanesAt(const char* bytes) {
    Lanes lanes;
    std::memcpy(&lanes, bytes, kLanes);
    return lanes;
}

/// The index of the first lane that is set, or kLanes if none is.
size_t firstFlag(LaneFlags flags) {
    const auto [low, high] = std::bit_cast<std::array<quint64, 2>>(flags);
    if ((low | high) == 0) [[likely]]
        return kLanes;
    return size_t(low != 0 ? std::countr_zero(qToLittleEndian(low)) : 64 + std::countr_zero(qToLittleEndian(high))) / 8;
}

/// Advances `at` to the first offset that `flagsAt` flags. Returns false on reaching the last, incomplete vector.
template <typename Flags>
[[gnu::always_inline]] inline bool seekFlag(size_t& at, size_t end, Flags flagsAt) {
    while (end - at >= 4 * kLanes && firstFlag(flagsAt(at) | flagsAt(at + kLanes) | flagsAt(at + 2 * kLanes) |
                                               flagsAt(at + 3 * kLanes)) == kLanes)
        at += 4 * kLanes;
    for (; end - at >= kLanes; at += kLanes) {
        if (const size_t lane = firstFlag(flagsAt(at)); lane < kLanes) {
            at += lane;
            return true;
        }
    }
    return false;
}

template <typename Test>
[[gnu::flatten]] size_t findByte(std::string_view bytes, Test test) {
    constexpr size_t kUsualLine = 8 * kLanes; // seekFlag() would look at the end of so short a distance twice.
    size_t at = 0;
    for (const size_t end = bytes.size() >= kUsualLine ? kUsualLine : 0; at < end; at += kLanes) {
        if (const size_t lane = firstFlag(test(lanesAt(bytes.data() + at))); lane < kLanes)
            return at + lane;
    }
    if (seekFlag(at, bytes.size(), [&](size_t offset) { return test(lanesAt(bytes.data() + offset)); }))
        return at;
    std::array<char, kLanes> rest{};

    bytes.copy(rest.data(), kLanes, at);
    return std::min(at + firstFlag(test(lanesAt(rest.data()))), bytes.size());
}

LaneFlags controlsIn(Lanes bytes) { return ((bytes < 0x20) & (bytes != '\t')) | (bytes == 0x7F); }

bool startsWithAnyCase(const char* text, std::string_view lower) {
    return std::equal(lower.begin(), lower.end(), text,
                      [](char wanted, char c) { return wanted == (c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c); });
}

} // namespace

qint64 countNewlines(std::string_view bytes) {
    constexpr size_t kMaxCountPerLane = 127;
    qint64 count = 0;
    while (bytes.size() >= kLanes) {
        const size_t rounds = std::min(bytes.size() / kLanes, kMaxCountPerLane);
        LaneFlags sums{};
        for (size_t round = 0; round < rounds; ++round)
            sums -= lanesAt(bytes.data() + round * kLanes) == '\n';
        for (size_t lane = 0; lane < kLanes; ++lane)
            count += sums[lane];
        bytes.remove_prefix(rounds * kLanes);
    }
    return count + std::ranges::count(bytes, '\n');
}

size_t findLineEnd(std::string_view bytes) {
    return findByte(bytes, [](Lanes lanes) { return (lanes == '\r') | (lanes == '\n'); });
}

size_t findNonZero(std::string_view bytes) {
    return findByte(bytes, [](Lanes lanes) { return lanes != 0; });
}

size_t findControl(std::string_view bytes) {
    return findByte(bytes, [](Lanes lanes) { return controlsIn(lanes); });
}

size_t findStrayControl(std::string_view bytes) {
    return findByte(bytes, [](Lanes lanes) { return controlsIn(lanes) & (lanes != '\r') & (lanes != '\n'); });
}

[[gnu::flatten]] size_t findAnyCase(std::string_view bytes, std::string_view lower) {
    if (lower.empty() || lower.size() > bytes.size())
        return lower.empty() ? 0 : bytes.size();
    // Only places whose first, middle and last bytes match are compared in full. Setting bit 5 lowers a capital.
    const size_t middle = lower.size() / 2;
    const auto probe = [lower](size_t index) { return Lanes{} + quint8(lower[index] | 0x20); };
    const auto agrees = [text = bytes.data(), middle, last = lower.size() - 1, atFirst = probe(0),
                         atMiddle = probe(middle), atLast = probe(lower.size() - 1)](size_t at) {
        return ((lanesAt(text + at) | 0x20) == atFirst) & ((lanesAt(text + at + middle) | 0x20) == atMiddle) &
               ((lanesAt(text + at + last) | 0x20) == atLast);
    };
    const size_t starts = bytes.size() - lower.size() + 1;
    size_t at = 0;
    for (; seekFlag(at, starts, agrees); ++at) {
        if (startsWithAnyCase(bytes.data() + at, lower))
            return at;
    }
    for (; at < starts; ++at) {
        if (startsWithAnyCase(bytes.data() + at, lower))
            return at;
    }
    return bytes.size();
}

[[gnu::flatten]] bool containsAnyCase(std::string_view bytes, std::span<const std::string_view> words) {
    // Only places whose first three bytes match are compared in full. Setting bit 5 lowers a capital.
    QVarLengthArray<std::array<Lanes, 3>, 8> starts;
    for (const std::string_view word : words)
        starts.push_back({(Lanes{} + quint8(word[0])) | 0x20, (Lanes{} + quint8(word[1])) | 0x20,
                          (Lanes{} + quint8(word[2])) | 0x20});
    for (size_t at = 0; at < bytes.size(); at += kLanes) {
        std::array<char, kLanes + 2> padded{};
        const char* text = bytes.data() + at;
        if (bytes.size() - at < padded.size()) {
            bytes.copy(padded.data(), padded.size(), at);
            text = padded.data();
        }
        const std::array lowered{lanesAt(text) | 0x20, lanesAt(text + 1) | 0x20, lanesAt(text + 2) | 0x20};
        LaneFlags flags{};
        for (const auto& start : starts)
            flags |= (lowered[0] == start[0]) & (lowered[1] == start[1]) & (lowered[2] == start[2]);
        for (size_t lane = firstFlag(flags); lane < kLanes; flags[lane] = 0, lane = firstFlag(flags)) {
            const auto beginsHere = [&](std::string_view word) {
                return at + lane + word.size() <= bytes.size() && startsWithAnyCase(bytes.data() + at + lane, word);
            };
            if (std::ranges::any_of(words, beginsHere))
                return true;
        }
    }
    return false;
}

} // namespace tw
