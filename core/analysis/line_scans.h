#pragma once

#include "model/series.h"

// Passes over a whole line that go on from where they were. They skip, by their extremes, stretches in which nothing
// happens.
namespace tw {

/// The points that are not finite, or those that are exactly zero.
struct FaultScan {
    bool seeksZeros = false;
    qint64 count = 0;
    qint64 firstStep = 0;
    qint64 streak = 0; ///< At the end of the line.

    void take(const Series& line, qint64 begin, qint64 end);
};

/// The times when a loss rose far above the points before it.
struct SpikeScan {
    struct Spike {
        qint64 step = 0;
        double usual = 0;
        double limit = 0;  ///< It began by passing this.
        double healed = 0; ///< It ends by coming back to this.
        double peak = 0;
        qint64 length = 0;
    };

    double initial = 0;        ///< The level of the first points.
    std::optional<Point> best; ///< The lowest level, and where it was.
    qint64 healedCount = 0;
    Spike highestHealed;
    std::optional<Spike> open;

    void take(const Series& line, qint64 begin, qint64 end);
};

/// The finite values other than 0 among the `count` points before `end`, sorted.
[[nodiscard]] std::vector<double> sortedValues(const Series& line, qint64 end, qint64 count);

/// The result is the same however the line grew.
template <typename Scan>
class Scanner {
public:
    explicit Scanner(Scan start = {}) : m_start(start), m_settled(start) {}

    [[nodiscard]] Scan update(const Series& line) {
        constexpr qint64 kUnsettled = 256; // A better source often replaces the last points.
        if (line.sharedStart(m_seen) < m_index) {
            m_settled = m_start;
            m_index = 0;
        }
        m_seen = line;
        for (; endOf(m_index) + kUnsettled <= line.size(); m_index = endOf(m_index))
            m_settled.take(line, m_index, endOf(m_index));
        Scan scan = m_settled;
        for (qint64 index = m_index; index < line.size(); index = endOf(index))
            scan.take(line, index, qMin(endOf(index), line.size()));
        return scan;
    }

private:
    [[nodiscard]] static qint64 endOf(qint64 begin) { return begin + (begin < 2048 ? 8 : begin < 32768 ? 128 : 2048); }

    Scan m_start;
    Scan m_settled;
    qint64 m_index = 0;
    Series m_seen;
};

} // namespace tw
