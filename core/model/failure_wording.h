#pragma once

#include "model/finding.h"

namespace tw {

/// The advice is made of the signature's own, the run's settings that bear on it, and what to do next in its state.
[[nodiscard]] Wording deathWording(const Finding& finding);
/// For an error that came after the training had finished.
[[nodiscard]] Wording lateErrorWording(const Finding& finding);

} // namespace tw
