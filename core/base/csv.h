#pragma once

#include <QVariant>

namespace tw {

/// A number stays a number, and null is empty. Text that starts like a formula gets an apostrophe, so that a
/// spreadsheet does not run it.
[[nodiscard]] std::string csvCell(const QVariant& value);
/// One row of cells, with its line end.
[[nodiscard]] std::string csvRow(const QVariantList& values);

} // namespace tw
