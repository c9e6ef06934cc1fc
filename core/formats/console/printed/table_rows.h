#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tw::printed {

/// Names the numbers in the rows of a table by its header:
///
///     epoch   train_loss   valid_loss
///     3       0.412        0.530
class TableRows {
public:
    /// True if the line is a header: it has a column for the step or the epoch, one for a loss, and no number.
    bool takeHeader(std::string_view text);
    [[nodiscard]] bool hasHeader() const { return !m_headers.empty(); }
    /// The row as `epoch: 3 | train_loss: 0.412 | ...`. Nothing if it does not fit the last header.
    [[nodiscard]] std::optional<std::string> withNames(std::string_view row) const;

private:
    /// A blank may separate two columns or two words of one name, so a header can be read in two ways.
    std::vector<std::vector<std::string>> m_headers;
};

} // namespace tw::printed
