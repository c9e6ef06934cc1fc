#pragma once

#include "model/series.h"

#include <QMap>
#include <QString>

namespace tw {

/// Every point of one tag. `line` is the current history. Points that a restart replaced are kept apart ("set aside"),
/// never dropped.
struct Curve {
    Series line;                      ///< Steps never decrease. Values of one step are in the order written.
    std::vector<Series> abandoned;    ///< Ends of the line that a restart cut off.
    Series repeats;                   ///< Further values for steps of the line, and one-off results. Unsorted.
    std::vector<qint64> resumes = {}; ///< The steps at which a new launch took over the run.
    Series ownSteps = {}; ///< The line as it was logged, if it was moved to the training's steps (see StepAligner).
    std::vector<qint64> gaps = {}; ///< The indexes of the line's points before which nothing was recorded, rising.

    /// The line with its original steps.
    [[nodiscard]] const Series& asLogged() const { return ownSteps.isEmpty() ? line : ownSteps; }
    /// The abandoned and the repeated points together, sorted by step and then by time.
    [[nodiscard]] std::vector<Point> setAside() const;
    /// Sets aside the line's points from the first step of `later` on, and appends `later`.
    void continueWith(const Series& later);
    /// Takes over the points that `other` has set aside.
    void addSetAside(const Curve& other);
    /// Records a resume at `step`. Resumes at later steps are removed, because this one has undone their launches.
    void markResume(qint64 step);
    /// A writer announced a restart: sets aside the points from `step` on that are not newer than `timeMs`.
    void purge(qint64 step, qint64 timeMs);
};

using Curves = QMap<QString, Curve>;

/// A later launch has begun at that step: sets aside the points from there on, and marks the place.
void resumeAt(Curves& curves, qint64 step);

/// Begins the tags of a logger's figures of the machine. They say nothing of the training's progress.
constexpr QLatin1StringView kSystemPrefix("system/");

[[nodiscard]] bool isTrainingLoss(const QString& tag);

/// The tag by which launches and sources are compared: the training loss if a tag's name suggests one, or else the tag
/// with the most points. Empty if there are no points.
[[nodiscard]] QString mainTag(const Curves& curves);

/// The usual number of steps from one logged step to the next. 0 if the line has only one step.
[[nodiscard]] double usualStepGap(const Series& line);

// A trainer may log a tag a second time as `<tag> vs samples` or `<tag> vs tokens`. These alternate-axis tags have that
// count in place of the step.

[[nodiscard]] bool isAlternateAxisTag(const QString& tag, const Curves& curves);
/// A series that gives, for some steps of the run, the number of `samples` or `tokens` consumed by then. It comes from
/// the alternate-axis tag of the loss, or else from the tag with that role. Empty if the run has neither.
[[nodiscard]] Series consumed(const QString& unit, const Curves& curves, const QMap<QString, QString>& roles);

} // namespace tw
