#pragma once

#include "model/curve.h"

#include <QVariantMap>

namespace tw {

/// One metric of one data set.
struct Score {
    double latest = 0;
    std::optional<double> best; ///< Only where there is a history. The least of a loss or an error, else the greatest.
    QString tag;                ///< Of that history.

    bool operator==(const Score&) const = default;
};
using Scores = QMap<QString, QMap<QString, Score>>; ///< By data set, then by metric.

/// True for a loss, a perplexity or an error, by its name.
[[nodiscard]] bool isBetterLow(const QString& metric);
/// The Trainer logs `<set>_runtime` with each evaluation, which tells the sets' names from the metrics'.
/// `results` are the keys of its `*_results.json` files. Timings are left out.
[[nodiscard]] Scores scoresOf(const Curves& curves, const QVariantMap& results);

} // namespace tw
