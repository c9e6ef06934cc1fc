#pragma once

#include <QVariantMap>

#include <map>
#include <optional>

namespace tw {

/// One line of a trainer's JSON lines.
struct MetricRow {
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    std::optional<double> secondsPerStep;
    QList<std::pair<QString, double>> values; ///< Under the tags that the trainer's event writer would give.
    bool isCompletion = false;                ///< Training ran to its end.
    bool isSummary = false;                   ///< The trainer writes this row when it exits, even after an exception.
};

/// How the keys of one trainer's JSON lines are read. docs/reference/profiles.md explains each under `rows`.
struct RowLayout {
    QStringList stepKeys;
    QString totalKey;
    QString secondsPerStepKey;
    QString stepsPerSecondKey;
    std::map<QString, QString> renamed;
    QStringList summaryTexts;
    bool closesWithoutLoss = false;
};

/// The tag that the Trainer's event writer gives a key: `eval/loss` for `eval_loss`, and `train/loss` for `loss`.
[[nodiscard]] QString trainersTagOf(const QString& key);

/// Adds each number among the fields, under trainersTagOf() its key. Quoted numbers count.
void addNumbers(MetricRow& row, const QVariantMap& fields);

} // namespace tw
