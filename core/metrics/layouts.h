#pragma once

#include "metrics/curve.h"

#include <QList>

namespace tw {

struct Trace {
    enum Colour : quint8 { First, Second, Third, Fourth };

    QString tag;
    QString label;         ///< Untranslated, or an evaluation set's name; empty when the tag speaks for itself.
    Colour colour = First; ///< Evaluation lines have colours of their own, and count apart.
    bool isEval = false;
    bool isSmoothed = false;
    QString role = {};
    bool needsNoise = false; ///< Its meaning is unknown, so it is not smoothed if shaped like a counter or a schedule.

    /// Never for an evaluation with a role. An unknown tag may only look like one, so the user can overrule its name.
    [[nodiscard]] bool canBeSmoothed() const { return !isEval || role.isEmpty(); }
    bool operator==(const Trace&) const = default;
};

struct Plot {
    QString title; ///< An untranslated title from the layouts, or a tag.
    bool isTitleATag = false;
    QList<Trace> traces;    ///< Only those with points. A plot with none is there to say why.
    bool lacksEval = false; ///< The layout has an eval curve here, and the run has none.

    QString subtitle = {}; ///< Untranslated. In a comparison, each line of a layout's plot has a chart of its own.

    [[nodiscard]] QString displayTitle() const;
    bool operator==(const Plot&) const = default;
};

/// A title or label of resources/layouts.json in the current language.
[[nodiscard]] QString layoutText(const QString& untranslated);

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
