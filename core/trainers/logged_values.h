#pragma once

#include "trainers/trainer.h"

// The ways in which trainers print and name their figures.
namespace tw {

/// The tag that the Hugging Face event writer gives to a logged key.
[[nodiscard]] QString trainerTagOf(const QString& key);
/// Adds each number among the fields, under that tag. Numbers in quotes count.
void addNumbers(MetricRow& row, const QVariantMap& fields);

/// A number as Python prints it, perhaps in quotes or blanks. `nan` and `inf` count.
[[nodiscard]] std::optional<double> printedNumber(std::string_view text);
/// The same for a whole one.
[[nodiscard]] std::optional<qint64> printedCount(std::string_view text);
/// Python's `str()` of a setting, as the value that it stands for.
[[nodiscard]] QVariant printedSetting(const QString& text);
[[nodiscard]] std::string_view withoutBlanks(std::string_view text);

/// The keys and the printed values of a line that is one Python dict. Empty for any other line.
[[nodiscard]] Fields dictFields(std::string_view line);

} // namespace tw
