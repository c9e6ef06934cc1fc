#pragma once

#include "model/run_id.h"

namespace tw {

/// A row of the side list.
struct RunListRow {
    enum Kind : quint8 { Project, Sweep, Run };

    QString key;
    Kind kind = Run;
    RunIds ids = {};    ///< The run, or those of the project or sweep that match the search.
    QString title = {}; ///< Of a project or sweep.
    bool isOpen = false;
    bool isInSweep = false;
    bool hasSecondLine = false;

    bool operator==(const RunListRow&) const = default;
};

} // namespace tw
