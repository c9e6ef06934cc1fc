#pragma once

#include "model/task.h"

namespace tw {

/// Where a run is read from. A bare log has no folder, and a task that has only just started may have neither.
struct RunLocation {
    QString folder;
    QString logFile; ///< Set only when the user or a scheduler named it.

    int number = 0; ///< Of one of several runs there, from 1 for the oldest. 0 stands for the newest.

    [[nodiscard]] QString path() const {
        return (folder.isEmpty() ? logFile : folder) +
               (number > 0 ? QString(u'#' + QString::number(number)) : QString());
    }
    bool operator==(const RunLocation&) const = default;
};

/// A job whose folder is not known goes by its log.
[[nodiscard]] inline RunLocation locationOf(const Task& task) {
    return {task.runDir, task.runDir.isEmpty() && task.isWholeJob() && task.ownsLog ? task.output.path : QString()};
}

} // namespace tw
