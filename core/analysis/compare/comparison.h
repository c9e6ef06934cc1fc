#pragma once

#include "analysis/compare/differences.h"
#include "model/run_id.h"

namespace tw {

/// One of the runs that are shown together.
struct Member {
    RunId id;
    DetailPtr run;
    QString name;
    int colour = 0; ///< An index into the palette.
    bool isHidden = false;
    bool isHighlighted = false;
};

struct Comparison {
    QList<Member> members; ///< With their names.
    QList<Difference> differences;
};

/// A member whose colour is negative, or taken, gets the first that is free.
[[nodiscard]] Comparison compare(QList<Member> members);
/// Sentences on the members whose settings are not known, or only in part. Runs that are yet to be read are left out.
[[nodiscard]] QStringList unknownSettingsOf(const QList<Member>& members);
/// Sentences on what makes the comparison unfair, on settings that are not known, and on files that cannot be read.
[[nodiscard]] QStringList warningsOf(const Comparison& comparison);
/// True once every member has been read to its end, or its host is unreachable.
[[nodiscard]] bool areLoaded(const QList<Member>& members);
/// The tag that plays the role. A named evaluation set compares only with sets of its name, so it does not stand in.
[[nodiscard]] QString comparedTag(const RunDetail& run, const QString& role);
/// The member's own curve for a trace of a comparison's plot. Empty if it has none.
[[nodiscard]] Curve curveOf(const RunDetail& run, const Trace& trace);
/// The user's latest run before the run `id`, preferring one of the same task type. Empty if there is none.
[[nodiscard]] RunId previousRunOf(const RunId& id, const QMap<RunId, SummaryPtr>& runs);

/// True for a loss, and false for a result such as a reward or an accuracy.
[[nodiscard]] bool isLowerBetter(const QString& role);
/// The best point of the role's curve. Nothing for a role, such as the learning rate, that has no best value.
[[nodiscard]] std::optional<Point> bestOf(const RunDetail& run, const QString& role);
/// The last step that all the runs with points have reached.
[[nodiscard]] std::optional<qint64> lastCommonStep(const Comparison& comparison);

} // namespace tw
