#pragma once

#include <QtGlobal>

#include <optional>
#include <string>
#include <string_view>

namespace tw {

/// One drawing of a progress bar: tqdm's, Rich's or Keras's.
struct Bar {
    std::string name;            ///< `Train`, or empty. Clock times and decimals in it are left out.
    double done = 0;             ///< Not always whole: downloads count like `1.2G`.
    std::optional<double> total; ///< Not known of a bar that shows only a percentage, which is then `done`.
    qint64 elapsedSeconds = 0;
    std::optional<double> secondsPerUnit;
    size_t nameEnd = 0;
    size_t length = 0;         ///< Its bytes. What follows them was glued on by some other print.
    bool isEndGuessed = false; ///< No bracket closes it, so what follows may as well be a column of its own.

    /// Without the label that srun, torchrun or Ray has put before it.
    [[nodiscard]] std::string_view ownName() const;
    [[nodiscard]] bool isComplete() const { return total && done >= *total; }
    bool operator==(const Bar&) const = default;
};

/// Reads a bar at the start of `text`, which has no line ends or escape codes. Most text is no bar.
[[nodiscard]] std::optional<Bar> parseBar(std::string_view text);

} // namespace tw
