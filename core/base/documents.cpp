#include "base/documents.h"

#include "base/encoding.h"

#include <cmath>

namespace tw {

Result<QVariantMap> readDocument(const FileSystem& files, const QString& path) {
    const auto bytes = files.readWhole(path, kMaxDocumentSize);
    if (!bytes)
        return bytes.problem();
    const QByteArray text = fileToUtf8(view(*bytes));
    auto document = path.endsWith(".json"_L1) ? parseJsonObject(view(text)) : parseYamlMap(view(text));
    if (!document)
        return Problem{Problem::BadSyntax, path, document.problem().detail};
    return document;
}

bool isConfigName(const QString& word) {
    return !word.startsWith(u'-') &&
           (word.endsWith(".yaml"_L1) || word.endsWith(".yml"_L1) || word.endsWith(".json"_L1));
}

QVariant typedValue(const QString& word) {
    if (!word.isEmpty() && word.front().isLetter()) { // No finite number begins with a letter.
        const bool isTrue = word.compare("true"_L1, Qt::CaseInsensitive) == 0;
        return isTrue || word.compare("false"_L1, Qt::CaseInsensitive) == 0 ? QVariant(isTrue) : QVariant(word);
    }
    bool isValid = false;
    if (const qint64 whole = word.toLongLong(&isValid); isValid)
        return QString::number(whole) == word ? QVariant(whole) : QVariant(word); // `007` is a name.
    const double real = word.toDouble(&isValid);
    return isValid && std::isfinite(real) ? QVariant(real) : QVariant(word);
}

} // namespace tw
