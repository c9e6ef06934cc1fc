#include "plots/chart_paths.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tw {
namespace {

/// Moves a point that is far outside the chart closer along its segment, because painting fails on huge coordinates.
void moveNear(QPointF& far, const QPointF& neighbour) {
    const double x = qBound(-1.0, far.x(), 2.0);
    if (x != far.x() && far.x() != neighbour.x())
        far = {x, neighbour.y() + (far.y() - neighbour.y()) * (x - neighbour.x()) / (far.x() - neighbour.x())};
    far.setX(x);
}

/// The path with all that lies outside the area moved onto its border.
QPolygonF clampedTo(const QRectF& area, const QPolygonF& path) {
    QPolygonF clamped;
    for (qsizetype index = 0; index < path.size(); ++index) {
        const QPointF from = path[qMax<qsizetype>(0, index - 1)];
        const QPointF way = path[index] - from;
        std::array parts{(area.left() - from.x()) / way.x(), (area.right() - from.x()) / way.x(),
                         (area.top() - from.y()) / way.y(), (area.bottom() - from.y()) / way.y(), 1.0};
        std::ranges::replace_if(
            parts, [](double part) { return !(part > 0 && part <= 1); }, 0.0);
        std::ranges::sort(parts);
        for (const double part : parts) {
            if (const QPointF point = from + part * way; part > 0)
                clamped +=
                    QPointF(qBound(area.left(), point.x(), area.right()), qBound(area.top(), point.y(), area.bottom()));
        }
    }
    return clamped;
}

/// One edge of a band in pixels, from left to right. Of a column's extremes it keeps the outer one.
QPolygonF edgeOfBand(const QList<QPointF>& shares, bool isUpper, const ChartFrame& frame) {
    QPolygonF pixels;
    for (const QPointF& share : shares) {
        const QPointF pixel = frame.pixelOfShare(share);
        if (std::isnan(pixel.y()))
            continue;
        if (pixels.isEmpty() || pixels.last().x() != pixel.x())
            pixels += pixel;
        else if ((pixel.y() < pixels.last().y()) == isUpper)
            pixels.last() = pixel;
    }
    return clampedTo(frame.area, pixels);
}

} // namespace

QList<QPointF> sharesOf(const QList<QPointF>& path, const ChartFrame& frame) {
    constexpr double kFarthest = 20;
    if (path.size() < 2)
        return {};
    QList<QPointF> shares = path;
    for (QPointF& point : shares) {
        const double y = frame.y.fraction(point.y());
        point = {frame.x.fraction(point.x()), std::isnan(y) ? y : qBound(-kFarthest, y, kFarthest)};
    }
    moveNear(shares.first(), shares[1]);
    moveNear(shares.last(), shares[shares.size() - 2]);
    return shares;
}

bool isZigzag(const QList<QPointF>& shares) {
    constexpr double kMostCrossings = 12;
    double crossings = 0;
    for (qsizetype i = 1; i < shares.size(); ++i) {
        const double rise = std::clamp(shares[i].y(), 0.0, 1.0) - std::clamp(shares[i - 1].y(), 0.0, 1.0);
        crossings += std::isfinite(rise) ? std::abs(rise) : 0;
    }
    return crossings > kMostCrossings;
}

std::optional<QPointF> lastShareInside(const QList<QPointF>& shares) {
    const auto isInside = [](const QPointF& share) { return Range().holds(share.x()) && Range().holds(share.y()); };
    const auto last = std::find_if(shares.rbegin(), shares.rend(), isInside);
    if (last == shares.rend())
        return std::nullopt;
    if (last == shares.rbegin() || std::isnan((last - 1)->y()))
        return *last;
    const QPointF way = *(last - 1) - *last;
    const double part = way.y() == 0 ? 1 : qMin(1.0, ((way.y() > 0 ? 1 : 0) - last->y()) / way.y());
    const QPointF exit = *last + part * way;
    return exit.x() <= 1 ? std::optional(exit) : std::nullopt;
}

QList<QPointF> spikesOf(const QList<QPointF>& rawShares, const QList<QPointF>& smoothedShares, double leastHeight) {
    constexpr double kSpikeFactor = 2.5; // Times the distance within which nine points in ten lie.
    if (rawShares.isEmpty() || smoothedShares.size() < 2)
        return {};
    std::vector<double> offsets; // From each raw point to the smoothed line.
    std::vector<double> distances;
    offsets.reserve(size_t(rawShares.size()));
    distances.reserve(size_t(rawShares.size()));
    for (auto after = smoothedShares.begin() + 1; const QPointF& raw : rawShares) {
        while (after + 1 != smoothedShares.end() && after->x() < raw.x())
            ++after;
        const QPointF way = *after - *(after - 1);
        const double back = way.x() > 0 ? std::clamp((after->x() - raw.x()) / way.x(), 0.0, 1.0) : 0;
        const double offset = after->y() - back * way.y() - raw.y();
        offsets.push_back(std::isnan(offset) ? 0 : offset);
        distances.push_back(std::abs(offsets.back()));
    }
    const auto usual = distances.begin() + (std::ssize(distances) - 1) * 9 / 10;
    std::ranges::nth_element(distances, usual);
    const double least = std::max(leastHeight, kSpikeFactor * *usual);
    QList<QPointF> spikes;
    for (size_t index = 0; const QPointF& raw : rawShares) {
        if (const double offset = offsets[index++]; std::abs(offset) > least)
            spikes << raw + QPointF(0, offset) << raw << QPointF(raw.x(), qQNaN());
    }
    return spikes;
}

QPolygonF outlineOfBand(const QList<QPointF>& lowestShares, const QList<QPointF>& highestShares,
                        const ChartFrame& frame) {
    QPolygonF lower = edgeOfBand(lowestShares, false, frame);
    std::ranges::reverse(lower);
    return edgeOfBand(highestShares, true, frame) + lower;
}

} // namespace tw
