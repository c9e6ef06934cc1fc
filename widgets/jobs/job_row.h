#pragma once

#include "model/run_id.h"

namespace tw {

/// A row of the All jobs page: a job, or the heading of a group.
struct JobRow {
    /// In the order of the page. Arrived has the jobs that came while the rows were held still.
    enum Group : quint8 { Attention, Running, Queued, Ended, Arrived };

    QString key;
    Group group = Attention;
    RunId id = {}; ///< Empty for a heading.
    int count = 0; ///< The jobs under a heading.
    bool offersMarkAsSeen = false;

    [[nodiscard]] bool isHeading() const { return id.isEmpty(); }
    bool operator==(const JobRow&) const = default;
};

} // namespace tw
