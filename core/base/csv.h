#pragma once

#include <QVariant>

namespace tw {

/// Control characters become blanks, except that WithLines keeps line ends and tabs.
enum class CsvText : quint8 { OnOneLine, WithLines };

/// A number stays a number, and null is empty. Text that starts like a formula gets an apostrophe, so that a
/// spreadsheet does not run it.
[[nodiscard]] std::string csvCell(const QVariant& value, CsvText text = CsvText::OnOneLine);
/// One row of cells, with its line end.
[[nodiscard]] std::string csvRow(const QVariantList& values, CsvText text = CsvText::OnOneLine);

} // namespace tw
