#pragma once

#include "model/file_points.h"

namespace tw {

/// The points that one launch wrote into one file.
struct Section {
    Curves curves;
    std::vector<FilePoints::Mark> restarts = {};
    int trainingsBegun = 0;       ///< How many TrainingBegan marks the file has before this section.
    bool startsAfresh = false;    ///< The writer went back to its first step, with a new model.
    bool isAfterTraining = false; ///< This section holds the evaluations made after training ended.

    /// The step of all its points, if no tag has more than one and they all share it.
    [[nodiscard]] std::optional<qint64> onlyStep() const;
};

/// Splits a file's points where a training began or ended. Steps that start again with each epoch are counted on.
/// Never empty. The rules are in docs/reference/runs.md.
[[nodiscard]] std::vector<Section> sectionsOf(FilePoints& file);

} // namespace tw
