#pragma once

#include "model/finding.h"

// A finding in plain text, in the current language.
namespace tw {

/// A few words: `Out of GPU memory`.
[[nodiscard]] QString titleOf(const Finding& finding);
/// The title with the rank, the step and the phase, as far as they are known.
[[nodiscard]] QString headlineOf(const Finding& finding);
/// The log's line, or a sentence with the figures.
[[nodiscard]] QString evidenceOf(const Finding& finding);
[[nodiscard]] QString adviceOf(const Finding& finding);
/// What the other ranks did. Often empty.
[[nodiscard]] QString falloutOf(const Finding& finding);

} // namespace tw
