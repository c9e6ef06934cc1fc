#include "base/shell.h"

#include "base/encoding.h"
#include "base/lists.h"
#include "base/paths.h"

#include <algorithm>

namespace tw {

QString shellQuote(const QString& word) {
    const auto isPlain = [](QChar c) { return c.isLetterOrNumber() || "_-+=:,./@%"_L1.contains(c); };
    if (!word.isEmpty() && std::ranges::all_of(word, isPlain))
        return word;
    return u'\'' + QString(word).replace(u'\'', R"('\'')"_L1) + u'\'';
}

QString shellJoin(const QStringList& words) { return mapped(words, shellQuote).join(u' '); }

QString shortCommand(QStringList words) {
    for (qsizetype i = 0; i < words.size(); ++i) {
        if (isAbsolute(words[i]) && (i < 2 || words[i].endsWith(".py"_L1)))
            words[i] = baseName(words[i]);
    }
    return withoutControls(shellJoin(words));
}

} // namespace tw
