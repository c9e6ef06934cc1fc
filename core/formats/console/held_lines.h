#pragma once

#include <string_view>

namespace tw {

/// What a log shows of lines that were printed and have not arrived. tqdm clears its bar on standard error before it
/// prints a line to standard output, so the clearing reaches a file at once while the line waits in Python's buffer.
struct HeldLines {
    int count = 0;
    long long interval = 0; ///< The steps between two of them, or the step of the only one.

    bool operator==(const HeldLines&) const = default;
};

/// Takes any part of a log, and looks at its last bar. The count is 0 unless the bar behaves as the Hugging Face
/// Trainer's does: it has no name, and is cleared only at the multiples of one round interval.
[[nodiscard]] HeldLines heldLinesIn(std::string_view text);

} // namespace tw
