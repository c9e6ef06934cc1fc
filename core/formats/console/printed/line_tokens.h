#pragma once

#include <QtGlobal>

#include <optional>
#include <string_view>

// The words and numbers of a printed line. Each function looks only at the start of its text.
namespace tw::printed {

struct Number {
    size_t length = 0;           ///< In bytes, with the total and the unit. 0 if the text begins with no number.
    std::optional<double> value; ///< Nothing for a date, a clock time or a version.
    bool isWhole = false;
    std::optional<qint64> total; ///< The 500 of `12/500` or `12 of 500`.
    std::string_view unit;       ///< The letters that follow it directly.
};

/// `mayGroup` allows commas between thousands.
[[nodiscard]] Number numberAt(std::string_view text, bool mayGroup);

/// The length of a word such as `loss`, `actor/pg_loss`, `Acc@1` or `top-5`, or 0. Letters of any script count.
[[nodiscard]] size_t wordLengthAt(std::string_view text);

/// The length of the brackets that may end a name, as in `Loss (Avg): 2` or `lr(1e-3)=2`, or 0.
[[nodiscard]] size_t qualifierLengthAt(std::string_view text);

} // namespace tw::printed
