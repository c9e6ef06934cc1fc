#pragma once

#include "model/curve.h"

// A trainer may log tags again as `<tag> vs samples` and `<tag> vs tokens`, with that count in the place of the step.
namespace tw {

[[nodiscard]] bool isAlternateAxisTag(const QString& tag, const Curves& curves);
/// Some steps of the run, with the `samples` or `tokens` consumed by then as their values: from the tag with that
/// role, or else from the twin of the loss. Empty if there is neither.
[[nodiscard]] Series consumed(const QString& unit, const Curves& curves, const QMap<QString, QString>& roles);

} // namespace tw
