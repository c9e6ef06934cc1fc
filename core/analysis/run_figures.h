#pragma once

#include "analysis/plots/x_mapping.h"
#include "model/run_snapshot.h"
#include "model/series.h"

// Figures derived from a run's metrics.
namespace tw {

/// The line of the tag that plays the role. Empty if none does. Evaluations of steps that a resume abandoned are left
/// out here, although the curve keeps them until the job evaluates again.
[[nodiscard]] Series lineOfRole(const RunDetail& run, const QString& role);
/// The tag that tells how far training is: the loss, or else the one with the most points. Empty if there is none.
[[nodiscard]] QString leadingTag(const RunDetail& run);
[[nodiscard]] Series leadingLine(const RunDetail& run);
/// The first point with the least, or the greatest, finite value.
[[nodiscard]] std::optional<Point> bestPoint(const Series& line, bool isLow);
/// Over all nodes.
[[nodiscard]] std::optional<qint64> rankCount(const RunDetail& run);
/// The samples of one step, over all ranks. If their number is not known, `assumesOneRank` decides.
[[nodiscard]] std::optional<qint64> effectiveBatch(const RunDetail& run, bool assumesOneRank = false);
/// The last value of the tag that plays the role, if that is finite.
[[nodiscard]] std::optional<double> latestOfRole(const RunDetail& run, const QString& role);
/// Over all devices: as logged, or else from the recent growth of the count of tokens and the run's pace.
[[nodiscard]] std::optional<double> tokensPerSecond(const RunDetail& run);
/// Stays in steps if the run lacks what the mode takes.
[[nodiscard]] XMapping xMappingOf(const RunDetail& run, XMode mode);
/// Up to `count` local medians, evenly spread over the line's steps, without its non-finite values.
[[nodiscard]] QList<double> sketchOf(const Series& line, qint64 count = 48);

/// How fast a line has been growing lately.
struct Pace {
    double secondsPerStep = 0;
    double longestWaitSeconds = 0; ///< Between two points, evaluations and saves included.
};

/// From the last points' own times. One long pause, such as the downtime before a resume, does not count.
[[nodiscard]] std::optional<Pace> paceOf(const Series& line);

} // namespace tw
