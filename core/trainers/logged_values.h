#pragma once

#include "trainers/trainer.h"

// The ways in which trainers print and name their figures.
namespace tw {

/// The tag that the Hugging Face event writer gives to a logged key.
[[nodiscard]] QString trainerTagOf(const QString& key);
/// Adds each number among the fields, under that tag. Numbers in quotes count.
void addNumbers(MetricRow& row, const QVariantMap& fields);

} // namespace tw
