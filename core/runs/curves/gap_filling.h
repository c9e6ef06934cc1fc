#pragma once

#include "model/curve.h"

// A run may have the same figures in several places: event files, JSON lines, a state file and the console. An earlier
// one in this list is the better source, and a later one the lesser.
namespace tw {

/// Gives `best` the tags that it lacks, and the steps before, after and in the gaps of its lines.
void fillGapsFrom(Curves& best, const Curves& lesser);

/// True for values that are equal but for the rounding of a console.
[[nodiscard]] bool isSameFigure(double one, double other);

enum class Agreement : quint8 { Unknown, Same, Different };

/// Whether two lines have the same values at the steps that both have. Unknown if they have no step in common.
[[nodiscard]] Agreement agreementOf(const Series& best, const Series& lesser);

/// For a console that prints its figures with no step. Looks for the last values of one line in the other, and gives
/// the printed curves the steps that follow from that. Nothing if the values are not found. With a progress bar, the
/// guessed steps are already close to the true ones.
[[nodiscard]] std::optional<Curves> withStepsOf(const Series& best, const Curves& printed, const QString& tag,
                                                bool hasBar);

} // namespace tw
