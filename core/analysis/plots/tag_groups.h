#pragma once

#include "analysis/plots/layouts.h"

namespace tw {

struct PlotGroup {
    QString name; ///< The part of its tags before the first slash. Empty for the group of tags without a slash.
    QList<Plot> plots;

    bool operator==(const PlotGroup&) const = default;
};

/// A plot for each tag that contains all the filter's words, in groups: training first, then evaluation, then the
/// others. Numbers in names are sorted numerically, so `layer_2` comes before `layer_10`.
[[nodiscard]] QList<PlotGroup> groupTags(const QStringList& tags, const QString& filter);

} // namespace tw
