#pragma once

#include "base/secret_names.h"

#include <vector>

namespace tw {

/// The byte range of a secret in a text.
struct SecretSpan {
    size_t start = 0;
    size_t end = 0;
    Secrecy secrecy = Secrecy::Always; ///< Of the name or the pattern that matched.
    bool isInQuery = false;            ///< The secret is a parameter of a URL.
};
using SecretSpans = std::vector<SecretSpan>;

/// Finds secrets by their name, their place in a URL or a command, or their prefix. The spans are unsorted and may
/// overlap. Takes linear time: one table look-up per byte for a text with no keyword.
[[nodiscard]] SecretSpans findSecrets(std::string_view text);

} // namespace tw
