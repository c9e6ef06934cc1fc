#pragma once

#include "model/curve.h"
#include "model/plot.h"

#include <QList>

namespace tw {

/// Maps each role to its tag, for the roles that the run has points for. A role is what a tag means, such as `loss`.
/// Each named evaluation set has roles such as `eval_loss/chat`. If no tag has the plain role `eval_loss`, the first
/// set's tag is used for it.
[[nodiscard]] QMap<QString, QString> rolesOf(const Curves& curves);
/// Gives `eval_loss` for `eval_loss/chat`.
[[nodiscard]] QString roleWithoutSet(const QString& role);
/// Gives `chat` for `eval_loss/chat`. Empty for a plain role.
[[nodiscard]] QString setOfRole(const QString& role);
/// The name of the evaluation set whose tag is used for this plain role. Empty if there is none.
[[nodiscard]] QString setUsedForPlainRole(const QMap<QString, QString>& roles, const QString& role);
/// The variants of `role` that the run has: one for each named set, and the plain role unless it only repeats a set.
[[nodiscard]] QStringList rolesOfEachSet(const QMap<QString, QString>& roles, const QString& role);
/// Guesses the task type of a run whose arguments do not give it. Empty if the roles do not tell either.
[[nodiscard]] QString taskTypeFromRoles(const QMap<QString, QString>& roles);
/// The plots that suit the task type. If the run has any points, at least one plot shows some.
[[nodiscard]] QList<Plot> overviewOf(const QString& taskType, const Curves& curves,
                                     const QMap<QString, QString>& roles);
/// A plot of one tag under its own name.
[[nodiscard]] Plot plotOfTag(const QString& tag);

} // namespace tw
