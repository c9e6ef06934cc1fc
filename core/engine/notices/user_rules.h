#pragma once

#include "model/run_snapshot.h"

namespace tw {

/// Something that the user has asked to be told of.
struct UserRule {
    enum Kind : quint8 { MetricBelow, MetricAbove, FreeDevices };

    Kind kind = MetricBelow;
    QString metric = {}; ///< A tag or a role.
    double limit = 0;    ///< For FreeDevices, how many must be free on one host.
    /// Keeps a rule on a metric to the run with this id, and one on devices to the host with this name. Empty for all.
    QString scope = {};

    [[nodiscard]] bool isValid() const;
    /// Differs between any two rules that differ.
    [[nodiscard]] QString key() const;
    /// `eval_loss is below 0.5`, in the current language.
    [[nodiscard]] QString condition() const;
    /// The condition with its scope.
    [[nodiscard]] QString text() const;
    /// The newest point of the rule's metric. Case, and the difference between a space, `_`, `-` and `/`, count only
    /// where a name matches exactly.
    [[nodiscard]] std::optional<Point> pointIn(const RunSummary& run) const;
    [[nodiscard]] bool isMetBy(double value) const;
    bool operator==(const UserRule&) const = default;
};

/// Reads `eval loss is below 0.5`, `reward > 3` or `4 GPUs are free`.
[[nodiscard]] std::optional<UserRule> parseUserRule(const QString& text);

} // namespace tw
