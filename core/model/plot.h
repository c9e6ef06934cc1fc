#pragma once

#include <QList>
#include <QString>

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

} // namespace tw
