#include "text/secrets.h"

#include "text/literals.h"

#include <QSet>

#include <re2/re2.h>

#include <array>

namespace tw {
namespace {

constexpr auto kMask = "***";

QStringList wordsOf(const QString& name) {
    QString spaced;
    QChar previous;
    for (const QChar c : name) {
        if (c.isUpper() && previous.isLower())
            spaced += u' ';
        spaced += c.isLetterOrNumber() ? c.toLower() : u' ';
        previous = c;
    }
    return spaced.split(u' ', Qt::SkipEmptyParts);
}

/// Switches and vocabulary entries such as `<|im_end|>` are no secrets, whatever they are called.
bool isHarmless(const QString& value) {
    static const QSet<QString> plain{u""_s, u"none"_s, u"null"_s, u"true"_s, u"false"_s};
    return plain.contains(value.toLower()) || (value.startsWith(u'<') && value.endsWith(u'>'));
}

std::string maskNamedValues(const std::string& text) {
    // Group 1: a flag's name; 2: a key's name; 3 to 5: the value in double, single or no quotes.
    static const RE2 pair(
        R"re((?i)(?:--([\w.-]*(?:token|key|secret|passw|credential|webhook|authoriz)[\w.-]*)[ =]+|)re"
        R"re(([\w.-]*(?:token|key|secret|passw|credential|webhook|authoriz)[\w.-]*)\\?["']? *[=:] *))re"
        R"re((?:\\?"([^"\\]*)|'([^']*)|((?:bearer |basic )?[^\s,;&)}\]`"']+)))re");
    std::string out;
    size_t copied = 0;
    std::array<re2::StringPiece, 6> groups;
    for (size_t from = 0; pair.Match(text, from, text.size(), RE2::UNANCHORED, groups.data(), int(groups.size()));) {
        const bool isFlag = groups[1].data() != nullptr;
        const QString name = QString::fromStdString(std::string(groups[isFlag ? 1 : 2]));
        const auto value = groups[3].data() ? groups[3] : groups[4].data() ? groups[4] : groups[5];
        from = size_t(value.data() - text.data());
        // Prose and generated samples say "token: the"; a credential is longer.
        const bool isProse = !isFlag && value.size() < 12 && name.compare("token"_L1, Qt::CaseInsensitive) == 0;
        if (!isSecretName(name) || isProse || value.starts_with("--") ||
            isHarmless(QString::fromStdString(std::string(value))))
            continue;
        out.append(text, copied, from - copied).append(kMask);
        copied = from += value.size();
    }
    return out.append(text, copied);
}

} // namespace

bool isSecretName(const QString& name) {
    static const QSet<QString> always{u"password"_s,   u"passwd"_s,      u"secret"_s,  u"apikey"_s,
                                      u"credential"_s, u"credentials"_s, u"webhook"_s, u"authorization"_s};
    static const QSet<QString> beforeKey{u"api"_s,   u"access"_s,  u"private"_s, u"license"_s, u"auth"_s,
                                         u"wandb"_s, u"swanlab"_s, u"openai"_s,  u"account"_s};
    static const QSet<QString> vocabulary = [] {
        const QStringList words =
            u"eos bos pad unk sep cls mask eod eot eoi boi image img video audio vision start end stop special first last "
            "next new per max min num extra think prefix suffix placeholder response instruction padding positive negative"_s
                .split(u' ');
        return QSet<QString>(words.begin(), words.end());
    }();
    const QStringList words = wordsOf(name);
    if (words.isEmpty())
        return false;
    if (std::ranges::any_of(words, [](const QString& word) { return always.contains(word); }))
        return true;
    const QString before = words.value(words.size() - 2);
    return words.last() == "key"_L1 ? beforeKey.contains(before)
                                    : words.last() == "token"_L1 && !vocabulary.contains(before);
}

QString maskSecrets(const QString& text) {
    static const RE2 sign(R"((?i)token|key|secret|passw|credential|webhook|authoriz|://|hf_|sk-|gh[pousr]_)");
    static const RE2 userInfo(R"((://[^/\s:@]*:)[^/\s@]+@)");
    static const RE2 wellKnown(R"(\b(?:hf_[A-Za-z0-9]{20,}|sk-[\w-]{20,}|gh[pousr]_[A-Za-z0-9]{20,}))");
    const std::string original = text.toStdString();
    if (!RE2::PartialMatch(original, sign))
        return text;
    std::string masked = maskNamedValues(original);
    RE2::GlobalReplace(&masked, userInfo, R"(\1***@)");
    RE2::GlobalReplace(&masked, wellKnown, kMask);
    return masked == original ? text : QString::fromStdString(masked);
}

QStringList maskSecrets(const QStringList& command) {
    QStringList masked;
    QString flag;
    for (const QString& word : command) {
        const bool isFlag = word.startsWith("--"_L1);
        const qsizetype equals = word.indexOf(u'=');
        if (isFlag && equals > 0)
            masked += word.left(equals + 1) + maskSecrets(word.left(equals), word.mid(equals + 1)).toString();
        else
            masked += maskSecrets(isFlag ? QString() : flag, word).toString();
        flag = isFlag && equals < 0 ? word : QString();
    }
    return masked;
}

QVariant maskSecrets(const QString& name, const QVariant& value) {
    switch (value.typeId()) {
    case QMetaType::QVariantMap: {
        QVariantMap map = value.toMap();
        for (auto entry = map.begin(); entry != map.end(); ++entry)
            *entry = maskSecrets(isSecretName(name) ? name : entry.key(), *entry);
        return map;
    }
    case QMetaType::QVariantList: {
        QVariantList list = value.toList();
        for (QVariant& item : list)
            item = maskSecrets(name, item);
        return list;
    }
    default:
        if (isSecretName(name) && !isHarmless(value.toString()))
            return QString::fromLatin1(kMask);
        return value.typeId() == QMetaType::QString ? maskSecrets(value.toString()) : value;
    }
}

} // namespace tw
