#pragma once

#include "analysis/plots/layouts.h"

namespace tw {

struct PlotGroup {
    QString name; ///< What its tags have before their first slash. Empty for the others.
    QList<Plot> plots;

    bool operator==(const PlotGroup&) const = default;
};

/// A plot for each tag that has all the filter's words, by groups: training first, then evaluation, then the others.
/// Numbers in names count as numbers, so `layer_2` comes before `layer_10`.
[[nodiscard]] QList<PlotGroup> groupTags(const QStringList& tags, const QString& filter);

} // namespace tw
