#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace tw {

/// One line of a trainer's JSON lines.
struct MetricRow {
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    std::optional<double> secondsPerStep;
    QList<std::pair<QString, double>> values; ///< Under the tags that the trainer's event writer would give.
    bool isCompletion = false;                ///< Training ran to its end.
    bool isSummary = false;                   ///< Written on the way out, also after an exception.
};

} // namespace tw
