#pragma once

#include "base/secret_names.h"

#include <vector>

namespace tw {

/// Where a secret stands in a text, in bytes.
struct SecretSpan {
    size_t start = 0;
    size_t end = 0;
    Secrecy secrecy = Secrecy::Always; ///< Of the name or the form that gave it away.
    bool isInQuery = false;            ///< It is a parameter of a URL.
};
using SecretSpans = std::vector<SecretSpan>;

/// The secrets that their name, their place in a URL or a command, or their prefix gives away. They come in no order,
/// and may overlap. The time is linear, and a text with no sign of a secret costs one table look-up a byte.
[[nodiscard]] SecretSpans findSecrets(std::string_view text);

} // namespace tw
