#pragma once

#include <QStringList>

namespace tw {

/// A chart that the user has defined.
struct OwnChart {
    enum Scope : quint8 { Project, TaskType };

    static constexpr qsizetype kMostLines = 8;

    QString id;           ///< Ids sort in the order in which the charts were added.
    QString title;        ///< If empty, the formulas serve as the title.
    QStringList formulas; ///< One for each line.
    QString x = {};       ///< A formula. If empty, the chart has the X axis that the other charts share.
    Scope scope = Project;
    QString owner = {}; ///< The project or the task type whose runs show the chart.

    [[nodiscard]] QString shownTitle() const { return title.isEmpty() ? formulas.join(u", ") : title; }
    bool operator==(const OwnChart&) const = default;
};
using OwnCharts = QList<OwnChart>;

} // namespace tw
