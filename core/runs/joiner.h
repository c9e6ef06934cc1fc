#pragma once

#include "model/section.h"

#include <span>

namespace tw {

/// Joins the points of one run's launches into curves. The rules are in docs/reference/runs.md.
/// The result depends on the points alone; what is kept from the last call only spares going over old points again.
class Joiner {
public:
    struct LaunchPoints {
        std::span<const Section> sections; ///< In the order in which they were begun.
        bool loadsBestModel = false;       ///< When its training ends, so that later results are the best checkpoint's.
    };

    /// The launches are in the order in which they trained.
    [[nodiscard]] Curves join(const std::vector<LaunchPoints>& launches);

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

    struct Merges {
        std::vector<Merge> all;
        size_t used = 0;
    };

    /// Adds one file's points to those of the other files of its launch.
    void addToLaunch(Curves& launch, const Section& section);

    std::map<QString, Merges> m_merges; ///< By tag.
};

} // namespace tw
