#pragma once

#include "model/curve.h"
#include "model/plot.h"

#include <QList>

namespace tw {

/// Role to tag, for the roles that the run has points for. Each named evaluation set has roles such as
/// `eval_loss/chat`. Where no tag plays the plain `eval_loss`, that of the first set stands in.
[[nodiscard]] QMap<QString, QString> rolesOf(const Curves& curves);
/// `eval_loss` of `eval_loss/chat`.
[[nodiscard]] QString roleWithoutSet(const QString& role);
/// `chat` of `eval_loss/chat`. Empty for a plain role.
[[nodiscard]] QString setOfRole(const QString& role);
/// The name of the set that stands in for this plain role. Empty if none does.
[[nodiscard]] QString setStandingIn(const QMap<QString, QString>& roles, const QString& role);
/// The plain role, unless a set stands in for it, and the same role of each named set, as far as the run has them.
[[nodiscard]] QStringList rolesOfEachSet(const QMap<QString, QString>& roles, const QString& role);
/// For a run whose arguments do not say. Empty if the tags do not either.
[[nodiscard]] QString taskTypeFromRoles(const QMap<QString, QString>& roles);
/// The plots that suit the task type. If there are points at all, some plot shows them.
[[nodiscard]] QList<Plot> overviewOf(const QString& taskType, const Curves& curves,
                                     const QMap<QString, QString>& roles);
/// A plot of one tag under its own name.
[[nodiscard]] Plot plotOfTag(const QString& tag);

} // namespace tw
