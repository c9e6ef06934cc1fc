#include "base/secrets.h"

#include "base/encoding.h"
#include "base/known_secrets.h"
#include "base/lists.h"
#include "base/literals.h"

#include <QProcessEnvironment>

#include <algorithm>
#include <map>

namespace tw {
namespace {

constexpr auto kMask = "***"_L1;

void learnValue(KnownSecrets& known, std::string_view value, Secrecy secrecy, KnownSecrets::Origin origin) {
    if (isDistinctive(secrecy, value)) {
        const QByteArray bytes = toBytes(value);
        known.add(value, origin);
        // Also learn the percent-encoded form, or the decoded form if the value is encoded.
        if (const QByteArray other =
                bytes.contains('%') ? QByteArray::fromPercentEncoding(bytes) : bytes.toPercentEncoding();
            other != bytes)
            known.add(view(other), origin == KnownSecrets::Setting ? KnownSecrets::Text : origin);
    }
    // "Bearer KEY", "KEY1,KEY2" and "user:KEY" hold keys that may be printed alone.
    for (size_t start = 0, end = 0; start < value.size(); start = end + 1) {
        end = std::min(value.find_first_of(" \t\r\n,;:", start), value.size());
        const std::string_view part = value.substr(start, end - start);
        if (part.size() < value.size() && isSecretValue(Secrecy::IfRandom, part))
            known.add(part, origin);
    }
}

SecretSpans findAndLearn(KnownSecrets& known, std::string_view text, KnownSecrets::Origin origin) {
    SecretSpans spans = findSecrets(text);
    for (const SecretSpan& span : spans)
        learnValue(known, text.substr(span.start, span.end - span.start), span.secrecy,
                   span.isInQuery ? KnownSecrets::Query : origin);
    return spans;
}

KnownSecrets& knownSecrets() {
    static KnownSecrets& all = *[] {
        auto* known = new KnownSecrets; // Never destroyed: an abandoned thread may use it during exit.
        // A user's jobs mostly inherit the same keys as this program.
        const QProcessEnvironment own = QProcessEnvironment::systemEnvironment();
        for (const QString& name : own.keys()) {
            const std::string value = own.value(name).toStdString();
            if (const Secrecy secrecy = secrecyOf(name.toStdString()); isSecretValue(secrecy, value))
                learnValue(*known, value, secrecy, KnownSecrets::Text);
        }
        return known;
    }();
    return all;
}

std::optional<std::string> withSpansMasked(std::string_view text, SecretSpans spans) {
    if (spans.empty())
        return std::nullopt;
    std::ranges::sort(spans, {}, &SecretSpan::start);
    std::string masked;
    size_t copied = 0;
    for (const SecretSpan& span : spans) {
        if (span.start > copied || masked.empty())
            masked.append(text, copied, span.start - copied).append(kMask.data());
        copied = std::max(copied, span.end);
    }
    return masked.append(text, copied);
}

/// The name of a setting, and how secret that name makes its values.
struct SettingName {
    std::string name;
    Secrecy secrecy = Secrecy::None;

    explicit SettingName(const QString& key) : name(key.toStdString()), secrecy(secrecyOf(name)) {}

    /// An entry of a group of settings: `key` is a secret under `wandb`, and anything is under `credentials`.
    [[nodiscard]] SettingName entry(const QString& key) const {
        SettingName inner(key);
        if (secrecy >= Secrecy::UnlessNumber)
            inner.secrecy = std::max(inner.secrecy, secrecy);
        else if (!name.empty())
            inner.secrecy = std::max(inner.secrecy, secrecyOf(name + '.' + inner.name));
        return inner;
    }

    void learn(const QString& value) const {
        const std::string text = value.toStdString();
        if (isSecretValue(secrecy, text))
            learnValue(knownSecrets(), text, secrecy, KnownSecrets::Setting);
        findAndLearn(knownSecrets(), text, KnownSecrets::Setting);
    }

    [[nodiscard]] QString masked(const QString& value) const {
        const std::string text = value.toStdString();
        if (isSecretValue(secrecy, text))
            return kMask;
        SecretSpans spans = findSecrets(text);
        const size_t named = spans.size();
        knownSecrets().findIn(text, spans);
        // Paths are not masked by value: the run's files must still be found when a job id in a folder's name was
        // once taken for a key.
        if (spans.size() > named && namesPath(name) && !contains(text, "://"))
            spans.resize(named);
        const std::optional<std::string> result = withSpansMasked(text, std::move(spans));
        return result ? QString::fromStdString(*result) : value;
    }
};

/// Applies `change` to the text of each value inside a setting.
template <typename Change>
QVariant withEachValue(const SettingName& setting, const QVariant& value, const Change& change) {
    if (value.typeId() == QMetaType::QVariantMap) {
        QVariantMap map = value.toMap();
        for (auto entry = map.begin(); entry != map.end(); ++entry)
            *entry = withEachValue(setting.entry(entry.key()), *entry, change);
        return map;
    }
    if (value.typeId() == QMetaType::QVariantList || value.typeId() == QMetaType::QStringList) {
        QVariantList list = value.toList();
        QString flag; // The list may be a command line.
        for (QVariant& item : list) {
            const QString word = item.typeId() == QMetaType::QString ? item.toString() : QString();
            const bool isFlag = word.startsWith("--"_L1);
            item = withEachValue(flag.isEmpty() || isFlag ? setting : setting.entry(flag), item, change);
            flag = isFlag && !word.contains(u'=') ? word : QString();
        }
        return value.typeId() == QMetaType::QStringList ? QVariant(QVariant(list).toStringList()) : list;
    }
    if (value.typeId() != QMetaType::QString && setting.secrecy == Secrecy::None)
        return value;
    const QString text = value.toString();
    const QString changed = change(setting, text);
    return changed == text ? value : changed;
}

/// A word of a command line: `start`, which is `--name=` or `name=` or empty, and then a value.
struct CommandWord {
    SettingName setting;
    QString start;
    QString value;
};

QList<CommandWord> namedWordsOf(const QStringList& command) {
    const auto isName = [](const QString& text) {
        return std::ranges::all_of(text, [](QChar c) { return c.isLetterOrNumber() || "_-.+"_L1.contains(c); });
    };
    QList<CommandWord> words;
    QString flag; // The latest flag, which may take several values.
    for (bool followsFlag = false; const QString& word : command) {
        const qsizetype equals = word.indexOf(u'=');
        const bool isAssignment = equals > 0 && isName(word.left(equals));
        const bool isFlag = word.startsWith("--"_L1);
        if (isFlag ||
            (!followsFlag && (isAssignment || isScriptOrSettingsFile(word.toStdString()) || word.startsWith(u'-'))))
            flag.clear();
        if (isAssignment && SettingName(flag).secrecy == Secrecy::None)
            words += {SettingName(word.left(equals)), word.left(equals + 1), word.mid(equals + 1)};
        else
            words += {SettingName(flag), {}, word};
        followsFlag = isFlag && equals < 0;
        if (followsFlag)
            flag = word;
    }
    return words;
}

} // namespace

std::optional<std::string> maskedIfSecret(std::string_view text) {
    SecretSpans spans = findAndLearn(knownSecrets(), text, KnownSecrets::Text);
    knownSecrets().findIn(text, spans);
    return withSpansMasked(text, std::move(spans));
}

QString maskSecrets(const QString& text) {
    const std::optional<std::string> masked = maskedIfSecret(view(text.toUtf8()));
    return masked ? QString::fromStdString(*masked) : text;
}

QStringList maskSecrets(const QStringList& command) {
    QList<CommandWord> words = namedWordsOf(command);
    // Some secrets are known by the words around them, as in `docker login -p WORD`.
    const std::string line = command.join(u' ').toStdString();
    std::map<size_t, SecretSpan> spansByStart;
    for (const SecretSpan& span : findSecrets(line))
        spansByStart[span.start] = span;
    for (size_t start = 0; CommandWord & word : words) {
        const size_t end = start + size_t(QString(word.start + word.value).toUtf8().size());
        const auto span = spansByStart.lower_bound(start);
        if (span != spansByStart.end() && span->second.end == end && word.start.isEmpty() &&
            word.setting.secrecy == Secrecy::None && (span->first == start || !word.value.contains(u' '))) {
            const qsizetype before = fromUtf8(std::string_view(line).substr(start, span->first - start)).size();
            word.start = word.value.left(before);
            word.value.remove(0, before);
            word.setting.secrecy = span->second.secrecy;
        }
        start = end + 1;
    }
    for (const CommandWord& word : std::as_const(words))
        word.setting.learn(word.value);
    return mapped(words, [](const CommandWord& word) -> QString {
        return maskSecrets(word.start) + word.setting.masked(word.value);
    });
}

QVariant maskSecrets(const QString& name, const QVariant& value) {
    learnSecrets(name, value);
    return withEachValue(SettingName(name), value,
                         [](const SettingName& setting, const QString& text) { return setting.masked(text); });
}

void learnSecrets(std::string_view text) { findAndLearn(knownSecrets(), text, KnownSecrets::Text); }

void learnSecrets(const QString& name, const QVariant& value) {
    withEachValue(SettingName(name), value, [](const SettingName& setting, const QString& text) {
        setting.learn(text);
        return text;
    });
}

int secretsRevision() { return knownSecrets().revision(); }

QStringList secretFingerprints() { return knownSecrets().storableFingerprints(); }

void learnSecretFingerprints(const QStringList& fingerprints) { knownSecrets().addFingerprints(fingerprints); }

QString quotable(const QString& text, qsizetype longest) { return withoutControls(maskSecrets(text).left(longest)); }

} // namespace tw
