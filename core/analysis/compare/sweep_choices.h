#pragma once

#include "model/range.h"

#include <QMap>
#include <QStringList>

namespace tw {

/// As SweepChoices::groupBy: each combination of settings has a colour of its own.
constexpr QLatin1StringView kAllSettings("*");

/// Which runs of a comparison are shown. A run must pass every part.
struct SweepFilter {
    QMap<QString, QStringList> values = {}; ///< By a setting's name, those of SweepSetting::values that pass.
    std::optional<Range> result = {};       ///< Of a run's best value. A run that diverged counts as infinity.

    [[nodiscard]] bool isEmpty() const { return values.isEmpty() && !result; }
    bool operator==(const SweepFilter&) const = default;
};

/// How the user wants the runs of a comparison grouped and ranked. A choice that does not fit the runs is ignored.
struct SweepChoices {
    std::optional<QString> groupBy = {}; ///< A setting's name, or empty for none. If unset, it is chosen to fit.
    std::optional<QString> splitBy = {}; ///< Likewise.
    QString plottedAgainst = {};         ///< The setting across the chart of results.
    QString role = {};                   ///< The result that decides which runs are best.
    bool showsSeeds = false;             ///< Each run is drawn beside its group's mean.
    SweepFilter filter = {};

    bool operator==(const SweepChoices&) const = default;
};

} // namespace tw
