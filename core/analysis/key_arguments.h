#pragma once

#include "model/run_snapshot.h"

namespace tw {

/// A setting that people look for first, under a plain name.
struct KeyArgument {
    QString label; ///< In the current language.
    QString value;
    QString source; ///< The argument's own name, or how the value was worked out.

    bool operator==(const KeyArgument&) const = default;
};

/// The model, the data, the learning rate and the batch size, as far as the run states them, and a preference
/// training's beta.
[[nodiscard]] QList<KeyArgument> keyArgumentsOf(const RunDetail& run);

} // namespace tw
