#pragma once

#include "model/range.h"
#include "model/run_id.h"

#include <QStringList>

namespace tw {

/// How the user has arranged a comparison. It is kept from one start to the next. Runs are given by their ids.
struct ComparisonView {
    RunIds ids; ///< Empty while one run is shown alone.
    RunIds hidden;
    RunId highlighted;
    RunId baseline;
    QString sortedBy; ///< A column's key.
    bool isDescending = false;
    int tab = 0;
    std::optional<Range> zoom;

    bool operator==(const ComparisonView&) const = default;
};

} // namespace tw
