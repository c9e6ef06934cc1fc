#pragma once

#include "formats/events/plain_scalar.h"

#include <array>

// Two records of one tag differ only in their time, step and value. Comparing the other bytes with those of the
// previous record is quicker than decoding them.
namespace tw {

/// Reads the time and step at the start of a PlainScalar. Caches the step, which most records share with the last.
class StepReader {
public:
    [[nodiscard]] static double secondsIn(std::string_view payload) {
        return std::bit_cast<double>(qFromLittleEndian<quint64>(payload.data() + 1));
    }

    /// False unless the payload has a time and then a step of at most seven bytes.
    [[nodiscard, gnu::always_inline]] bool read(std::string_view payload) {
        if (payload.size() < kStepAt + 8 || payload[0] != 0x09) [[unlikely]]
            return false;
        const auto word = qFromLittleEndian<quint64>(payload.data() + kStepAt);
        if ((word & m_mask) == m_word) [[likely]]
            return true;
        const quint64 lastBytes = ~word & 0x8080808080808000;
        if (quint8(word) != 0x10 || lastBytes == 0)
            return false;
        m_mask = lastBytes ^ (lastBytes - 1);
        m_word = word & m_mask;
        m_end = kStepAt + size_t(std::countr_zero(lastBytes)) / 8 + 1;
        m_step = 0;
        for (quint64 rest = m_word >> 8, shift = 0; rest != 0; rest >>= 8, shift += 7)
            m_step |= qint64((rest & 0x7F) << shift);
        return true;
    }
    [[nodiscard]] qint64 step() const { return m_step; }
    [[nodiscard]] size_t end() const { return m_end; }

private:
    static constexpr size_t kStepAt = 9;

    quint64 m_mask = 0;
    quint64 m_word = 1;
    size_t m_end = 0;
    qint64 m_step = 0;
};

/// The bytes that all records of one tag share: everything after the step, except the four bytes of the value.
class ScalarShape {
public:
    /// An empty shape, which no record fits.
    ScalarShape() = default;
    ScalarShape(std::string_view payload, const PlainScalar& scalar) {
        const std::string_view bytes = payload.substr(scalar.stepEnd);
        if (scalar.valueAt - scalar.stepEnd < kWord)
            return;
        m_size = bytes.size();
        m_valueAt = scalar.valueAt - scalar.stepEnd;
        bytes.copy(m_bytes.data(), m_bytes.size());
    }

    [[nodiscard, gnu::always_inline]] bool fits(std::string_view payload, size_t stepEnd) const {
        const char* bytes = payload.data() + stepEnd;
        const size_t valueEnd = m_valueAt + sizeof(float);
        return payload.size() - stepEnd == m_size && isEqualIn(bytes, 0, m_valueAt) &&
               (valueEnd == m_size || isEqualIn(bytes, valueEnd, m_size));
    }
    [[nodiscard]] float valueIn(std::string_view payload, size_t stepEnd) const {
        return std::bit_cast<float>(qFromLittleEndian<quint32>(payload.data() + stepEnd + m_valueAt));
    }

private:
    static constexpr size_t kWord = 8;

    /// Compares overlapping 8-byte words, which is faster than calling memcmp. The range must have at least 8 bytes.
    [[nodiscard, gnu::always_inline]] bool isEqualIn(const char* bytes, size_t begin, size_t end) const {
        const auto difference = [&](size_t at) {
            return qFromUnaligned<quint64>(bytes + at) ^ qFromUnaligned<quint64>(m_bytes.data() + at);
        };
        const size_t last = end - kWord;
        if (last - begin >= kWord && last - begin <= 3 * kWord) [[likely]]
            return (difference(begin) | difference(begin + kWord) | difference(last - kWord) | difference(last)) == 0;
        quint64 differences = difference(last);
        for (size_t at = begin; at < last; at += kWord)
            differences |= difference(at);
        return differences == 0;
    }

    size_t m_size = std::numeric_limits<size_t>::max();
    size_t m_valueAt = 0;
    std::array<char, 2 + 0x7F> m_bytes{}; ///< As long as a summary with a one-byte length can be.
};

} // namespace tw
