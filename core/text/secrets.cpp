#include "text/secrets.h"

#include "text/encoding.h"
#include "text/literals.h"

#include <QSet>

#include <re2/re2.h>

#include <array>

namespace tw {
namespace {

constexpr auto kMask = "***";
/// Every name that isSecretName() accepts has one of these, which is quicker to look for.
constexpr auto kNameParts = "token|key|secret|pass|pwd|credential|webhook|authoriz|signature";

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
    const auto parts = [](QChar c) { return c.isSpace() || c == u'=' || c == u':'; };
    return plain.contains(value.toLower()) ||
           (value.startsWith(u'<') && value.endsWith(u'>') && std::ranges::none_of(value, parts));
}

/// ms-swift echoes its command without quotes, so there a value runs up to the next flag.
size_t endOfEchoedValue(const std::string& text, size_t from) {
    const std::string_view upToFlag = std::string_view(text).substr(0, text.find(" --", from));
    return std::min(upToFlag.find('`', from), upToFlag.size());
}

std::string maskNamedValues(const std::string& text) {
    static const std::string name = R"(([\w.-]*(?:)" + std::string(kNameParts) + R"()[\w.-]*))";
    // Group 1 is a flag's name, and group 2 a key's.
    static const RE2 naming("(?i)--" + name + "[ =]+|" + name + R"re(\\?["']? *[=:] *)re");
    // In each kind of quotes, in a list, or bare. It is sought only after a secret's name: a bare one can run to the
    // end of a long line.
    static const RE2 anyValue(
        R"re((?i)"((?:[^"\\]|\\.)*)|\\"((?:[^"\\]|\\\\\\"|\\[^"])*)|'((?:[^'\\]|\\.)*)|\[([^\]]*)|((?:bearer |basic )?[^\s,;&)}\]`"']+))re");
    const bool isEcho = contains(text, "run sh: `");
    std::string out;
    size_t copied = 0;
    std::array<re2::StringPiece, 3> names;
    std::array<re2::StringPiece, 6> values;
    for (size_t from = 0; naming.Match(text, from, text.size(), RE2::UNANCHORED, names.data(), int(names.size()));) {
        const bool isFlag = names[1].data() != nullptr;
        const QString key = QString::fromStdString(std::string(names[isFlag ? 1 : 2]));
        from = size_t(names[0].data() - text.data()) + names[0].size();
        if (!isSecretName(key) || text.compare(from, 2, "--") == 0 ||
            !anyValue.Match(text, from, text.size(), RE2::ANCHOR_START, values.data(), int(values.size())))
            continue;
        const auto value =
            *std::find_if(values.begin() + 1, values.end() - 1, [](const auto& group) { return group.data(); });
        const auto start = size_t(value.data() - text.data());
        // Prose says "token: the" and "pass: 3"; a credential is longer, or in quotes.
        if (!isFlag && values.back().data() && value.size() < 12 &&
            (key.toLower() == "token"_L1 || key.toLower() == "pass"_L1))
            continue;
        from = start + value.size();
        if (isHarmless(QString::fromStdString(std::string(value))))
            continue;
        out.append(text, copied, start - copied).append(kMask);
        copied = from = isEcho && isFlag ? endOfEchoedValue(text, start) : from;
    }
    return out.append(text, copied);
}

QSet<QString> setOf(const QString& words) {
    const QStringList list = words.split(u' ');
    return {list.begin(), list.end()};
}

} // namespace

bool isSecretName(const QString& name) {
    static const QSet<QString> always =
        setOf(u"password passwords passwd passphrase pwd secret secrets apikey credential credentials "
              "webhook authorization authtoken accesstoken accesskey"_s);
    static const QSet<QString> issuers =
        setOf(u"api access private license auth account app hf hub ms modelscope wandb swanlab openai"_s);
    static const QSet<QString> vocabulary = setOf(
        u"eos bos pad unk sep cls mask eod eot eoi boi image img video audio vision start end stop special first last "
        "next new per max min num extra think prefix suffix placeholder response instruction padding positive negative"_s);
    static const QSet<QString> passes = setOf(u"forward backward first second single one two per"_s);
    const QStringList words = wordsOf(name);
    if (std::ranges::any_of(words, [](const QString& word) { return always.contains(word); }))
        return true;
    const QString last = words.value(words.size() - 1);
    const QString before = words.value(words.size() - 2);
    if (last == "key"_L1 || last == "keys"_L1 || last == "tokens"_L1)
        return issuers.contains(before);
    return (last == "token"_L1 && !vocabulary.contains(before)) || (last == "pass"_L1 && !passes.contains(before)) ||
           (last == "signature"_L1 && (before == "amz"_L1 || before == "goog"_L1 || before == "oss"_L1));
}

QString maskSecrets(const QString& text) {
    static const RE2 sign("(?i)" + std::string(kNameParts) + "|://|hf_|sk-|gh[pousr]_");
    static const RE2 password(R"((://[^/\s:@]*:)[^/\s]+@)");
    static const RE2 loneUser(R"((https?://)[^/\s:@]+@)"); // A token, as a rule.
    static const RE2 wellKnown(R"(\b(?:hf_[A-Za-z0-9]{20,}|sk-[\w-]{20,}|gh[pousr]_[A-Za-z0-9]{20,}))");
    static const RE2 hook(
        R"((hooks\.slack(?:-gov)?\.com/\w+/|/bot/v2/hook/|/api/webhooks/|/webhook/send\?key=)[\w/-]+)");
    static const RE2 bareKey(R"((\bkey ?= ?["']?)[A-Za-z0-9_-]{32,})");
    const std::string original = text.toStdString();
    if (!RE2::PartialMatch(original, sign))
        return text;
    std::string masked = original;
    RE2::GlobalReplace(&masked, password, R"(\1***@)");
    RE2::GlobalReplace(&masked, loneUser, R"(\1***@)");
    RE2::GlobalReplace(&masked, hook, R"(\1***)");
    RE2::GlobalReplace(&masked, bareKey, R"(\1***)");
    masked = maskNamedValues(masked);
    RE2::GlobalReplace(&masked, wellKnown, kMask);
    return masked == original ? text : QString::fromStdString(masked);
}

QString quotable(const QString& text, qsizetype longest) { return withoutControls(maskSecrets(text).left(longest)); }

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
        if (isFlag) // It may take several values.
            flag = equals < 0 ? word : QString();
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
