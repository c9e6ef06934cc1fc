#pragma once

#include <QList>
#include <QString>

namespace tw {

struct Trace {
    enum Colour : quint8 { First, Second, Third, Fourth };

    QString tag;
    QString label;         ///< Untranslated, or an evaluation set's name. Empty if the line needs no label.
    Colour colour = First; ///< Evaluation lines have their own palette, and are numbered separately.
    bool isEval = false;
    bool isSmoothed = false;
    QString role = {};
    bool needsNoise = false; ///< The tag has no known role, so it is smoothed only if its values are noisy.
    QString xTag = {};       ///< If set, that curve gives the X of each point. It has the same steps.

    /// False for a known evaluation metric. A tag without a role may only be named like one, so the user may smooth it.
    [[nodiscard]] bool canBeSmoothed() const { return !isEval || role.isEmpty(); }
    bool operator==(const Trace&) const = default;
};

struct Plot {
    QString title; ///< An untranslated title from the layouts, or a tag.
    bool isTitleATag = false;
    QList<Trace> traces;    ///< Only traces that have points. An empty plot shows why it has none.
    bool lacksEval = false; ///< The layout has an eval curve here, and the run has none.

    QString subtitle = {}; ///< Untranslated. In a comparison, each line of a layout's plot has a chart of its own.

    QString ownId = {}; ///< Set for one of the user's own charts, whose title and subtitle are shown as they are.
    QString note = {};  ///< Why a line of the user's chart is missing, in the current language.

    [[nodiscard]] bool hasOwnX() const { return !traces.isEmpty() && !traces.first().xTag.isEmpty(); }
    [[nodiscard]] QString displayTitle() const;
    bool operator==(const Plot&) const = default;
};

/// A title or label of resources/layouts.json in the current language.
[[nodiscard]] QString layoutText(const QString& untranslated);

} // namespace tw
