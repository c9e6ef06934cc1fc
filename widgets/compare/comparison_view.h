#pragma once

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
    QList<double> zoom; ///< Empty, or the two ends of the X range.

    bool operator==(const ComparisonView&) const = default;
};

} // namespace tw
