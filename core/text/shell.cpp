#include "text/shell.h"

#include "text/literals.h"

#include <algorithm>

namespace tw {

QString shellQuote(const QString& word) {
    const auto isPlain = [](QChar c) { return c.isLetterOrNumber() || "_-+=:,./@%"_L1.contains(c); };
    if (!word.isEmpty() && std::ranges::all_of(word, isPlain))
        return word;
    return u'\'' + QString(word).replace(u'\'', R"('\'')"_L1) + u'\'';
}

QString shellJoin(const QStringList& words) {
    QStringList quoted;
    for (const QString& word : words)
        quoted += shellQuote(word);
    return quoted.join(u' ');
}

} // namespace tw
