#include "trainers/resume_plan.h"

#include "base/json_writer.h"

#include <QRegularExpression>

#include <cmath>

namespace tw {
namespace {

QString compactJson(const QVariant& value) {
    std::string text;
    JsonWriter([&](std::string_view piece) { text += piece; }).value(value);
    return QString::fromStdString(text);
}

QString flagWord(const QVariant& value) {
    constexpr double kLargestWhole = 1e15;
    if (value.isNull())
        return u"None"_s;
    if (value.typeId() == QMetaType::QString)
        return value.toString();
    // An integer field refuses `1e+05`.
    if (const double number = value.toDouble();
        value.typeId() == QMetaType::Double && std::abs(number) < kLargestWhole && number == std::floor(number))
        return QString::number(qint64(number));
    return compactJson(value);
}

QString yamlValue(const QString& name, const QVariant& value) {
    static const QStringList switches{u"yes"_s, u"no"_s, u"on"_s, u"off"_s};
    if (value.isNull())
        return u"null"_s;
    QStringList items;
    switch (value.typeId()) {
    case QMetaType::QVariantMap: {
        const QVariantMap table = value.toMap();
        for (auto entry = table.begin(); entry != table.end(); ++entry)
            items += compactJson(entry.key()) + ": "_L1 + yamlValue(entry.key(), *entry);
        return u'{' + items.join(", "_L1) + u'}';
    }
    case QMetaType::QVariantList:
        for (const QVariant& item : value.toList())
            items += yamlValue(name, item);
        return u'[' + items.join(", "_L1) + u']';
    case QMetaType::Double: { // PyYAML takes a number with no point for text.
        QString number = compactJson(value);
        const qsizetype exponent = number.indexOf(u'e');
        return number.contains(u'.') ? number : number.insert(exponent < 0 ? number.size() : exponent, ".0"_L1);
    }
    default: {
        // Python reads these words as true and false where they have no quotes, and our parser keeps them as text.
        // Only a strategy or a precision takes "no" as one of its choices.
        const bool isSwitch = switches.contains(value.toString(), Qt::CaseInsensitive) &&
                              !name.endsWith("strategy"_L1) && !name.endsWith("precision"_L1);
        return isSwitch ? value.toString() : compactJson(value);
    }
    }
}

bool isPlainSettingName(const QString& name) {
    static const QRegularExpression plain(uR"(\A[A-Za-z]\w*\z)"_s);
    return plain.match(name).hasMatch();
}

} // namespace

QVariant Resumption::setting(const QString& name) const {
    const QVariant given = flagValue(flags, name);
    return given.isValid() ? given : stored.value(name);
}

QVariantMap Resumption::fileSettings() const {
    QVariantMap settings;
    for (const Flag& flag : flags)
        settings[flag.name] = flag.value;
    for (const Flag& flag : parseFlags(invocation.value_or(Invocation()).arguments))
        settings.remove(flag.name);
    return settings;
}

bool fitsCommandLine(const QString& name, const QVariant& value) {
    static const QRegularExpression plainWord(uR"(\A(?!null\z)(-\d+|[^-\s\[{]\S*)\z)"_s);
    return isPlainSettingName(name) && !value.isNull() && plainWord.match(flagWord(value)).hasMatch();
}

bool fitCommandLine(const QVariantMap& settings) {
    return std::ranges::all_of(settings.keys(),
                               [&](const QString& name) { return fitsCommandLine(name, settings[name]); });
}

QStringList asFlags(const QVariantMap& settings) {
    QStringList words;
    for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
        words += "--"_L1 + setting.key();
        for (const QVariant& item :
             setting->typeId() == QMetaType::QVariantList ? setting->toList() : QVariantList{*setting})
            words += flagWord(item);
    }
    return words;
}

QStringList asYamlLines(const QVariantMap& settings) {
    QStringList lines;
    for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
        const QString& name = setting.key();
        lines += (isPlainSettingName(name) ? name : compactJson(name)) + ": "_L1 + yamlValue(name, *setting);
    }
    return lines;
}

QStringList megatronsPartialLoadFlags() { return {u"finetune"_s, u"no_load_optim"_s, u"no_load_rng"_s}; }

} // namespace tw
