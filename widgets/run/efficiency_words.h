#pragma once

#include <QString>

namespace tw {

/// What a key of RunDetail::efficiency means, in the current language. The key itself if it has no words.
[[nodiscard]] QString efficiencyLabel(const QString& key);
/// Where the figure belongs in a list of all, in which related figures are neighbours.
[[nodiscard]] qsizetype efficiencyOrder(const QString& key);

} // namespace tw
