#pragma once

#include "model/series.h"

// The measurements that rules share. A scan covers a whole line, but goes on from where it was, and skips the stretches
// whose stored minimum and maximum show nothing unusual.
namespace tw {

/// The points that are not finite, or those that are exactly zero.
struct FaultScan {
    bool seeksZeros = false;
    qint64 count = 0;
    qint64 firstStep = 0;
    qint64 streak = 0; ///< How many such points in a row end the line.

    void take(const Series& line, qint64 begin, qint64 end);
};

/// The times when a loss rose far above the points before it.
struct SpikeScan {
    struct Spike {
        qint64 step = 0;
        double usual = 0;
        double limit = 0;  ///< The spike began when the loss passed this value.
        double healed = 0; ///< The spike ends when the loss comes back to this value.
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
/// The median of sortedValues(). NaN if there are none.
[[nodiscard]] double medianBefore(const Series& line, qint64 end, qint64 count);
/// The step of the first of the last `points` points.
[[nodiscard]] qint64 stepFromEnd(const Series& line, qint64 points);
/// The index of the first point of the last `steps` different steps. 0 if there are no more than those.
[[nodiscard]] qint64 startOfLastSteps(const Series& line, qint64 steps);
/// Whether the last `points` points cover that many steps. The micro-batches of one step count once. On a line that
/// repeats its step very often, such as one that counts epochs, every 64 points count as a step.
[[nodiscard]] bool lasts(const Series& line, qint64 points, qint64 steps);

/// Feeds a scan only the points that are new since the last update. The result is the same however the line grew.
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
    /// The end of the stretch that begins there. Stretches grow, so that a long line has few of them.
    [[nodiscard]] static qint64 endOf(qint64 begin) { return begin + (begin < 2048 ? 8 : begin < 32768 ? 128 : 2048); }

    Scan m_start;
    Scan m_settled;
    qint64 m_index = 0;
    Series m_seen;
};

} // namespace tw
