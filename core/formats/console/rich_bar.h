#pragma once

#include "formats/console/bar.h"

namespace tw {

/// Reads a bar that is a row of columns: Rich's, also as Lightning and pip arrange it, and Keras's.
///
///     Epoch 0/2 ━━━╺━━━━━━ 12/300 0:00:12 • 0:04:48 1.00it/s v_num: 3
///     12/300 ━━━━━━━━━━ 4:48 1s/step - loss: 0.5000
[[nodiscard]] std::optional<Bar> parseRichBar(std::string_view text);

} // namespace tw
