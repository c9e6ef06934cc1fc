#include "analysis/plots/noise.h"

namespace tw {

std::vector<double> noiseContributions(std::span<const double> values) {
    constexpr size_t kReach = 3;         // Changes of direction further apart than this are not noise.
    constexpr double kToVariance = 1.85; // Calibrates the estimate for Gaussian noise.
    std::vector<double> shares(values.size());
    std::vector<quint8> turns(values.size() + 2 * kReach);
    for (size_t index = 1; index + 1 < values.size(); ++index) {
        const double in = values[index] - values[index - 1];
        const double out = values[index] - values[index + 1];
        shares[index] = std::min(in * in, out * out); // The squared distance to the nearer neighbour.
        turns[index + kReach] = in * out >= 0 ? 1 : 0;
    }
    for (size_t index = 1; index + 1 < values.size(); ++index) {
        const quint8* turn = &turns[index + kReach];
        const int isNoise = turn[0] & (turn[-3] | turn[-2] | turn[-1] | turn[1] | turn[2] | turn[3]);
        shares[index] *= kToVariance * isNoise;
    }
    return shares;
}

bool hasNoise(const Series& line) {
    constexpr qint64 kSampled = 200;
    for (const qint64 begin : {qint64(0), line.size() / 2, qMax<qint64>(0, line.size() - kSampled)}) {
        std::vector<double> values;
        line.forEach(begin, qMin(line.size(), begin + kSampled), [&](const Point& point) {
            if (std::isfinite(point.value))
                values.push_back(point.value);
        });
        // Changes of direction, not counting the points at which the value stands still.
        size_t turns = 0;
        double lastChange = 0;
        for (size_t index = 1; index < values.size(); ++index) {
            if (const double change = values[index] - values[index - 1]; change != 0)
                turns += std::exchange(lastChange, change) * change < 0 ? 1U : 0U;
        }
        if (turns > 2 + values.size() / 25)
            return true;
    }
    return false;
}

} // namespace tw
