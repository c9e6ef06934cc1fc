#pragma once

#include "analysis/compare/sweep_choices.h"
#include "model/run_id.h"

#include <QStringList>

namespace tw {

/// How the user has arranged a comparison. It is kept from one start to the next. Runs are given by their ids.
struct ComparisonView {
    RunIds ids; ///< Empty while one run is shown alone.
    RunIds hidden;
    RunIds highlighted; ///< A run, or the seeds of a group.
    RunId baseline;
    QString sortedBy; ///< A column's key.
    bool isDescending = false;
    int tab = 0;
    std::optional<Range> zoom;
    SweepChoices choices = {};
    RunIds arranged = {};           ///< The runs for which `choices` were made. They stay while one run is shown alone.
    QStringList shownColumns = {};  ///< The keys of the columns that the user has turned on.
    QStringList hiddenColumns = {}; ///< And of those turned off.

    bool operator==(const ComparisonView&) const = default;
};

} // namespace tw
