#include "base/documents.h"

#include "base/encoding.h"

#include <yaml-cpp/yaml.h>

#include <cmath>

namespace tw {
namespace {

/// Aliases let a few lines of YAML stand for billions of values.
constexpr qint64 kMaxYamlValues = 1'000'000;
constexpr qint64 kBytesPerValue = 16;
/// yaml-cpp takes some hundred bytes of memory for each value.
constexpr qint64 kMaxYamlSize = 2 * kMiB;

Problem badSyntax(const std::string& words) {
    return {Problem::BadSyntax, {}, withoutControls(QString::fromStdString(words)).simplified()};
}

QVariant toVariant(const YAML::Node& node, int depth, qint64& budget) {
    // An alias is a copy of what it names, so long texts count for more.
    budget -= 1 + (node.IsScalar() ? std::ssize(node.Scalar()) / kBytesPerValue : 0);
    if (budget < 0 || depth > kMaxDocumentDepth)
        throw YAML::ParserException(node.Mark(), "too many values, or nested too deeply");
    if (node.IsScalar()) {
        const QString word = QString::fromStdString(node.Scalar());
        return node.Tag() == "!" ? word : typedValue(word); // "!" marks a quoted scalar.
    }
    if (node.IsSequence()) {
        QVariantList list;
        for (const YAML::Node& item : node)
            list.append(toVariant(item, depth + 1, budget));
        return list;
    }
    if (!node.IsMap())
        return {};
    QVariantMap map;
    for (const auto& entry : node) {
        budget -= std::ssize(entry.first.Scalar()) / kBytesPerValue;
        map.insert(QString::fromStdString(entry.first.Scalar()), toVariant(entry.second, depth + 1, budget));
    }
    return map;
}

} // namespace

Result<QVariantMap> parseYamlMap(std::string_view text) {
    if (std::ssize(text) > kMaxYamlSize)
        return badSyntax("more than 2 MiB of YAML");
    try {
        const YAML::Node root = YAML::Load(std::string(text));
        qint64 budget = kMaxYamlValues;
        return root.IsMap() ? Result(toVariant(root, 0, budget).toMap()) : badSyntax("expected name: value");
    } catch (const YAML::Exception& error) {
        return badSyntax(error.what());
    }
}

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
    if (const QString lower = word.toLower(); lower == "true"_L1 || lower == "false"_L1)
        return lower == "true"_L1;
    bool isValid = false;
    if (const qint64 whole = word.toLongLong(&isValid); isValid)
        return QString::number(whole) == word ? QVariant(whole) : QVariant(word); // `007` is a name.
    const double real = word.toDouble(&isValid);
    return isValid && std::isfinite(real) ? QVariant(real) : QVariant(word);
}

} // namespace tw
