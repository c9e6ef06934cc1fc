#include "model/flags.h"

#include "base/documents.h"
#include "base/literals.h"

#include <QRegularExpression>

namespace tw {
namespace {

bool isFlag(const QString& word) {
    static const QRegularExpression flag(uR"(^--[A-Za-z][\w.-]*(=|$))"_s);
    return flag.match(word).hasMatch();
}

} // namespace

Flags parseFlags(const QStringList& arguments) {
    Flags flags;
    for (qsizetype i = 0; i < arguments.size();) {
        const QString& word = arguments[i++];
        if (!isFlag(word))
            continue;
        QStringList words;
        const qsizetype equals = word.indexOf(u'=');
        if (equals > 0)
            words += word.mid(equals + 1);
        while (i < arguments.size() && !isFlag(arguments[i]))
            words += arguments[i++];

        const QString name = word.left(equals).mid(2).replace(u'-', u'_');
        QVariantList values;
        for (const QString& value : words) // A folder may be called 1e-5.
            values.append(name.endsWith("_dir"_L1) ? value : typedValue(value));
        flags += Flag{name, values.size() > 1 ? values : values.value(0, true)};
    }
    return flags;
}

QStringList withoutFlags(const QStringList& words, const QStringList& names) {
    QStringList kept;
    for (bool isDropping = false; const QString& word : words) {
        const QString name = word.section(u'=', 0, 0);
        if (isFlag(word))
            isDropping = names.contains(name.mid(2).replace(u'-', u'_'));
        if (!isDropping && !(word.contains(u'=') && names.contains(name)))
            kept += word;
        isDropping = isDropping && !word.contains(u'=');
    }
    return kept;
}

QVariant flagValue(const Flags& flags, const QString& name) {
    const auto flag =
        std::find_if(flags.crbegin(), flags.crend(), [&](const Flag& given) { return given.name == name; });
    return flag == flags.crend() ? QVariant() : flag->value;
}

QVariantMap settingsOf(const Flags& flags) {
    QVariantMap settings;
    for (const Flag& flag : flags)
        settings[flag.name] = flag.value;
    return settings;
}

} // namespace tw
