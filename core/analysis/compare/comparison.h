#pragma once

#include "analysis/compare/differences.h"

namespace tw {

struct Comparison {
    QList<Member> members; ///< With their names.
    QList<Difference> differences;
};

/// A member whose colour is negative, or taken, gets the first that is free.
[[nodiscard]] Comparison compare(QList<Member> members);
/// Sentences on the members whose settings are not known, or only in part. Runs that are yet to be read are left out.
[[nodiscard]] QStringList unknownSettingsOf(const QList<Member>& members);
/// Sentences on what makes it unfair, on settings that are not known, and on files that cannot be read.
[[nodiscard]] QStringList warningsOf(const Comparison& comparison);
/// What the charts show of it: a plot for each line of the members' layouts, matched by role.
[[nodiscard]] SnapshotPtr overlayOf(const Comparison& comparison);
/// The tag that plays the role. A named evaluation set compares only with sets of its name, so it does not stand in.
[[nodiscard]] QString comparedTag(const RunSnapshot& run, const QString& role);
/// The member's own curve for a trace of an overlay. Empty if it has none.
[[nodiscard]] Curve curveOf(const RunSnapshot& run, const Trace& trace);
/// The id of the user's run that ended last before that one did, of its task type if there is such. Or empty.
[[nodiscard]] QString previousRunOf(const QString& id, const QMap<QString, SnapshotPtr>& runs);

/// Nothing for a role that is better neither high nor low.
[[nodiscard]] std::optional<Point> bestOf(const RunSnapshot& run, const QString& role);
/// The last step that all the runs with points have reached.
[[nodiscard]] std::optional<qint64> lastCommonStep(const Comparison& comparison);

} // namespace tw
