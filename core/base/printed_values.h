#pragma once

#include <QVariant>

#include <optional>
#include <string_view>
#include <vector>

namespace tw {

/// The keys and the printed values of a Python dict.
using Fields = std::vector<std::pair<std::string_view, std::string_view>>;

/// A number as Python prints it, perhaps in quotes or blanks. `nan` and `inf` count.
[[nodiscard]] std::optional<double> printedNumber(std::string_view text);

/// Like printedNumber(), for an integer.
[[nodiscard]] std::optional<qint64> printedCount(std::string_view text);

/// Reads a setting back from the text that Python's `str()` made of it.
[[nodiscard]] QVariant printedSetting(const QString& text);

[[nodiscard]] std::string_view withoutBlanks(std::string_view text);

/// The keys and the printed values of a line that is one Python dict. Empty for any other line.
[[nodiscard]] Fields dictFields(std::string_view line);

} // namespace tw
