#pragma once

#include "model/series.h"

#include <QMap>
#include <QString>

namespace tw {

/// Every point of one tag. The newest history is the line; what it displaced is set aside, never dropped.
struct Curve {
    Series line;                      ///< Steps never fall. Values of one step are in the order written.
    std::vector<Series> abandoned;    ///< Tails that a restart cut off.
    Series repeats;                   ///< Other values for steps of the line, and one-off results. In no order.
    std::vector<qint64> resumes = {}; ///< The steps at which a new launch took the run over.
    Series ownSteps = {}; ///< The line as it was logged, if it was moved to the training's steps (see StepAligner).

    /// The line with the steps that its writer gave it.
    [[nodiscard]] const Series& asLogged() const { return ownSteps.isEmpty() ? line : ownSteps; }
    /// Abandoned and repeated points together, by step and then time.
    [[nodiscard]] std::vector<Point> setAside() const;
    /// Sets the line aside from the first step of `later` on, and appends that.
    void continueWith(const Series& later);
    /// Takes over the points that `other` has set aside.
    void addSetAside(const Curve& other);
    /// Later marks go, since the launches that they stood for have been undone.
    void markResume(qint64 step);
    /// A writer announced a restart: sets aside the points from `step` on that are not newer than `timeMs`.
    void purge(qint64 step, qint64 timeMs);
};

using Curves = QMap<QString, Curve>;

/// A later launch has begun at that step: sets aside the points from there on, and marks the place.
void resumeAt(Curves& curves, qint64 step);

[[nodiscard]] bool isTrainingLoss(const QString& tag);

/// The tag by which launches and sources are compared: the training loss as far as names tell, or else the tag with
/// the most points. Empty if there are no points.
[[nodiscard]] QString mainTag(const Curves& curves);

/// The usual number of steps from one logged step to the next. 0 if the line has only one step.
[[nodiscard]] double usualStepGap(const Series& line);

// A trainer may log tags again as `<tag> vs samples` and `<tag> vs tokens`, with that count in the place of the step.

[[nodiscard]] bool isAlternateAxisTag(const QString& tag, const Curves& curves);
/// Some steps of the run, with the `samples` or `tokens` consumed by then as their values: from the tag with that
/// role, or else from the twin of the loss. Empty if there is neither.
[[nodiscard]] Series consumed(const QString& unit, const Curves& curves, const QMap<QString, QString>& roles);

} // namespace tw
