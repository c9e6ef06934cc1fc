#pragma once

#include "model/launch.h"

namespace tw {

/// Joins the points of one run's launches into curves. The rules are in docs/reference/runs.md.
/// The result depends on the points alone; what is kept from the last call only spares going over old points again.
class Joiner {
public:
    /// The launches are in the order in which they trained. `loadsBestModel` counts for those that did not record
    /// `load_best_model_at_end`; with that setting, the results after training are the best checkpoint's.
    [[nodiscard]] Curves join(const Launches& launches, bool loadsBestModel = false);

private:
    /// A parallel writer only fills the steps that the line lacks.
    class Merge {
    public:
        void apply(Curve& curve, const Series& other);

    private:
        Series m_first;
        Series m_second;
        SeriesWriter m_line;
        SeriesWriter m_repeats;
    };

    /// Adds one file's points to those of the other files of its launch.
    void addToLaunch(Curves& launch, const Section& section);

    std::map<std::pair<QString, int>, Merge> m_merges; ///< By tag, and by their order within one call.
    QMap<QString, int> m_mergeCounts;                  ///< By tag, in the current call.
};

} // namespace tw
