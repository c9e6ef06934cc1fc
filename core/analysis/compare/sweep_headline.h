#pragma once

#include "analysis/compare/sweep.h"

namespace tw {

/// What a comparison shows, as plain text in the current language. It is about all the runs, whatever the filter.
struct SweepHeadline {
    QString title;           ///< `Learning rate 2e-4 with LoRA rank 64 wins.`
    QString evidence = {};   ///< The result, and why it does or does not make a winner.
    QString scope = {};      ///< What the runs vary.
    QString divergence = {}; ///< How many runs diverged or ended early. Empty if none did.
};

[[nodiscard]] SweepHeadline headlineOf(const Sweep& sweep);
/// `Showing 6 of 24 runs: learning rate 2e-4`. Empty if no filter applies.
[[nodiscard]] QString filterSentence(const Sweep& sweep);

} // namespace tw
