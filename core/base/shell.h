#pragma once

#include <QStringList>

namespace tw {

/// Quotes a word so that a POSIX shell reads it back unchanged. Plain words stay as they are.
[[nodiscard]] QString shellQuote(const QString& word);
[[nodiscard]] QString shellJoin(const QStringList& words);
/// For one line of display: the long paths of the interpreter and its scripts would push the rest out of sight.
[[nodiscard]] QString shortCommand(QStringList words);

} // namespace tw
