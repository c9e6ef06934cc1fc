#pragma once

#include <QStringList>

namespace tw {

/// Quotes a word so that a POSIX shell reads it back unchanged. Plain words stay as they are.
[[nodiscard]] QString shellQuote(const QString& word);
[[nodiscard]] QString shellJoin(const QStringList& words);
/// A command for display on one line: the interpreter and its scripts lose their folders.
[[nodiscard]] QString shortCommand(QStringList words);

} // namespace tw
