#pragma once

#include "base/secret_spans.h"

#include <optional>

namespace tw {

/// The bounds of a line in a text.
struct TextLine {
    size_t start = 0;
    size_t end = 0;
    std::optional<bool> isEchoedCommand = {}; ///< Whether a trainer printed its command here. Set on first use.
};

/// Reads the name that has a byte at offset `inName` of `line`, and adds its values to `spans` if they are secret.
/// Returns the offset from which to look for the next name.
size_t findNamedSecrets(std::string_view text, TextLine& line, size_t inName, SecretSpans& spans);

} // namespace tw
