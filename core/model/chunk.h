#pragma once

#include <QtGlobal>

#include <bit>
#include <cmath>
#include <concepts>
#include <limits>
#include <memory>

namespace tw {

/// The time of a point whose source records no times, such as JSON lines.
constexpr qint64 kNoTime = 0;

struct Point {
    qint64 step = 0;
    double value = 0;
    qint64 timeMs = kNoTime;
};

/// The lowest and highest finite value of some points, and whether any of them is NaN or infinite.
struct Extent {
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    bool hasNonFinite = false;

    [[nodiscard]] bool hasFinite() const { return min <= max; }
    void add(double value) {
        if (!std::isfinite(value)) [[unlikely]] {
            hasNonFinite = true;
            return;
        }
        min = value < min ? value : min;
        max = value > max ? value : max;
    }
    void add(const Extent& other) {
        min = other.min < min ? other.min : min;
        max = other.max > max ? other.max : max;
        hasNonFinite = hasNonFinite || other.hasNonFinite;
    }
};

/// Points in the order of their arrival: 12 bytes each, or 16 when a value needs a double. A chunk only grows and never
/// moves, so other threads may read the points that they already know of while one thread appends.
class Chunk {
public:
    static constexpr int kMaxCapacity = 8192;
    static constexpr int kBlock = 128; ///< Points per stored Extent.

    Chunk(const Point& first, int capacity, bool wide);

    [[nodiscard]] static bool fitsFloat(double value) { return double(float(value)) == value || std::isnan(value); }

    /// False if the chunk is full or cannot hold the point exactly.
    template <std::floating_point Value>
    [[gnu::always_inline]] bool append(qint64 step, Value value, qint64 timeMs) {
        Cell cell{};
        if (m_size == m_capacity || __builtin_sub_overflow(step, m_baseStep, &cell.step) ||
            __builtin_sub_overflow(timeMs, m_baseTime, &cell.time)) [[unlikely]]
            return false;
        if (m_highs) [[unlikely]] {
            const auto bits = std::bit_cast<quint64>(double(value));
            cell.bits = quint32(bits);
            m_highs[m_size] = quint32(bits >> 32);
        } else if (std::is_same_v<Value, float> || fitsFloat(value)) {
            cell.bits = std::bit_cast<quint32>(float(value));
        } else {
            return false;
        }
        m_cells[m_size] = cell;
        if (++m_size % kBlock == 0) [[unlikely]]
            summariseLastBlock();
        return true;
    }

    /// For the appending thread only.
    [[nodiscard]] int size() const { return m_size; }
    [[nodiscard]] bool isWide() const { return m_highs != nullptr; }

    [[nodiscard]] qint64 step(int index) const { return m_baseStep + m_cells[index].step; }
    [[nodiscard]] double value(int index) const {
        const quint32 bits = m_cells[index].bits;
        return m_highs ? std::bit_cast<double>(quint64(m_highs[index]) << 32 | bits) : std::bit_cast<float>(bits);
    }
    [[nodiscard]] Point at(int index) const { return {step(index), value(index), m_baseTime + m_cells[index].time}; }
    [[nodiscard]] Extent extent(int begin, int end) const;

private:
    struct Cell {
        qint32 step;  ///< Relative to m_baseStep.
        qint32 time;  ///< Relative to m_baseTime.
        quint32 bits; ///< A float, or the low half of a double.
    };

    void summariseLastBlock();

    qint64 m_baseStep;
    qint64 m_baseTime;
    int m_capacity;
    int m_size = 0;

    std::unique_ptr<Cell[]> m_cells;
    std::unique_ptr<quint32[]> m_highs;
    std::unique_ptr<Extent[]> m_blocks;
    Extent m_whole; ///< The extent of all points. Set once the chunk holds kMaxCapacity points.
};

} // namespace tw
