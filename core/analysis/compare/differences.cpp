#include "analysis/compare/differences.h"

#include "base/documents.h"
#include "base/encoding.h"
#include "base/json.h"
#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

struct SettingRules {
    QVariantMap sameAs;
    QRegularExpression noise;
    QStringList byImportance;
    QStringList shortNames;
};

const SettingRules& settingRules() {
    static const SettingRules rules = [] {
        const QVariantMap data = embeddedJson(u":/settings.json"_s).toMap();
        SettingRules loaded{data[u"same_as"_s].toMap(), QRegularExpression(data[u"noise"_s].toString()), {}, {}};
        for (const QVariant& pair : data[u"short"_s].toList()) {
            loaded.byImportance += pair.toStringList().value(0);
            loaded.shortNames += pair.toStringList().value(1);
        }
        return loaded;
    }();
    return rules;
}

void addSetting(QVariantMap& settings, const QString& name, const QVariant& value) {
    if (settingRules().noise.match(name).hasMatch())
        return;
    const QVariantMap inner = value.typeId() == QMetaType::QVariantMap ? value.toMap() : QVariantMap();
    for (auto entry = inner.begin(); entry != inner.end(); ++entry)
        addSetting(settings, name + u'.' + entry.key(), *entry);
    const QString usual = settingRules().sameAs.value(name, name).toString();
    if (value.typeId() == QMetaType::QVariantMap || (usual != name && !settings.value(usual).isNull()))
        return;
    const QVariant typed =
        value.typeId() == QMetaType::QString ? typedValue(value.toString()) : value; // YAML takes 1e-4 for text.
    settings[usual] = isNumber(typed) ? typed : value;
    if (QStringList modules = name.endsWith("_modules"_L1) ? value.toStringList() : QStringList();
        modules.size() > 1) { // Their order means nothing.
        modules.sort();
        settings[usual] = modules;
    }
}

/// A file's name, or one such as `checkpoint-500`, means something only with its folder. A hub's `org/name` stays
/// whole.
QString endOfPath(const QString& path) {
    static const QRegularExpression plain(
        uR"(^(.*\.(jsonl?|csv|txt|parquet|arrow|bin)|train|data|dataset|val|valid|test|model|checkpoint-\d+(-merged)?|v\d+-[-\d]*|final|best|last|merged|[\da-f]{40}|snapshots)(#\d+)?$)"_s);
    const QStringList parts = path.split(u'/', Qt::SkipEmptyParts);
    if (parts.size() == 2 && !isAbsolute(path) && !path.startsWith(u'.'))
        return path;
    qsizetype kept = 1;
    while (kept < parts.size() && plain.match(parts[parts.size() - kept]).hasMatch())
        ++kept;
    return parts.last(qMin(kept, parts.size())).join(u'/');
}

/// A relative path equals an absolute path that ends with it.
bool meansTheSame(const QVariant& one, const QVariant& other) {
    const QString first = settingText(one);
    const QString second = settingText(other);
    const bool isOneAbsolute = isAbsolute(one.toStringList().value(0)) != isAbsolute(other.toStringList().value(0));
    return first == second || (isOneAbsolute && (first.endsWith(u'/' + second) || second.endsWith(u'/' + first)));
}

/// The default of most settings that a newer release of a trainer adds.
bool isUnused(const QVariant& value) {
    return QStringList{{}, u"0"_s, u"false"_s, u"no"_s}.contains(settingText(value));
}

/// All releases of a trainer store about equally many settings, so a run with far fewer has only a part of them.
bool isAboutAsMany(qsizetype count, qsizetype otherCount) { return 3 * count >= 2 * otherCount; }

QString numberText(double number) {
    static const QRegularExpression padding(uR"((?<=e-)0)"_s);
    const bool isSmall = number != 0 && std::abs(number) < 0.01;
    return number == std::floor(number) && std::abs(number) < 1e15
               ? QString::number(qint64(number))
               : QString::number(number, isSmall ? 'e' : 'g', QLocale::FloatingPointShortest).remove(padding);
}

} // namespace

QVariantMap comparableSettings(const RunDetail& run) {
    QVariantMap settings;
    for (const Argument& argument : run.arguments) {
        if (argument.origin != Argument::Environment)
            addSetting(settings, argument.name, argument.value);
    }
    return settings;
}

QString settingText(const QVariant& value) {
    static const QRegularExpression stamp(uR"(\d{4}-?\d\d-?\d\d[-_T ]\d\d[-:_]?\d\d([-:_]?\d\d)?|0x[\da-f]{8,})"_s);
    if (value.typeId() == QMetaType::QVariantList || value.typeId() == QMetaType::QStringList) {
        QStringList parts;
        for (const QVariant& part : value.toList())
            parts += settingText(part);
        return parts.join(u',');
    }
    if (value.typeId() == QMetaType::Double)
        return numberText(value.toDouble());
    if (value.typeId() != QMetaType::QString)
        return value.isNull() ? QString() : Argument{{}, value}.valueText();
    QString text = value.toString(); // Time stamps are dropped, except from the names of files and models.
    if (isWindowsPath(text))
        text = fromWindowsPath(text);
    const bool isPath = text.contains(u'/') && (isAbsolute(text) || !text.contains(u' '));
    return withoutControls(isPath ? endOfPath(text) : text.contains(u'.') ? text : text.remove(stamp));
}

QList<SettingsKnown> settingsKnownOf(const QList<DetailPtr>& runs) {
    const auto countOf = [](const RunDetail& run) {
        return run.arguments.size() - std::ranges::count(run.arguments, Argument::Environment, &Argument::origin);
    };
    const auto isComparable = [](const Argument& argument) {
        return argument.origin != Argument::Environment && !settingRules().noise.match(argument.name).hasMatch();
    };
    QHash<QString, qsizetype> mostByTrainer;
    for (const DetailPtr& run : runs)
        mostByTrainer[run->trainer] = qMax(mostByTrainer.value(run->trainer), countOf(*run));
    QList<SettingsKnown> known;
    for (const DetailPtr& run : runs) {
        const bool hasStored = std::ranges::count(run->arguments, Argument::Stored, &Argument::origin) > 0;
        known += std::ranges::none_of(run->arguments, isComparable)                       ? SettingsKnown::None
                 : hasStored && isAboutAsMany(countOf(*run), mostByTrainer[run->trainer]) ? SettingsKnown::All
                                                                                          : SettingsKnown::Some;
    }
    return known;
}

QList<Difference> differencesOf(const QList<DetailPtr>& runs) {
    QList<QVariantMap> settings;
    QVariantMap all;
    for (const DetailPtr& run : runs)
        all.insert(settings.emplaceBack(comparableSettings(*run)));
    // Another trainer has other settings, and so has a run whose command line alone is known.
    const auto storesLike = [&](qsizetype run, qsizetype other) {
        return runs[run]->trainer == runs[other]->trainer &&
               isAboutAsMany(settings[run].size(), settings[other].size());
    };
    QList<Difference> differences;
    for (const QString& name : all.keys()) {
        const qsizetype holder =
            std::ranges::find_if(settings, [&](const QVariantMap& own) { return own.contains(name); }) -
            settings.begin();
        const QVariant held = settings.at(holder).value(name);
        Difference difference{name, {}};
        bool differs = false;
        for (qsizetype run = 0; run < runs.size(); ++run) {
            const QVariant& value = difference.values.emplaceBack(settings.at(run).value(name));
            differs = differs ||
                      (value != held && (settings.at(run).contains(name) ? !meansTheSame(value, held)
                                                                         : storesLike(run, holder) && !isUnused(held)));
        }
        if (differs)
            differences += difference;
    }
    std::ranges::stable_sort(differences, {}, [](const Difference& difference) {
        return size_t(settingRules().byImportance.indexOf(difference.name));
    });
    return differences;
}

QStringList namesOf(const QList<DetailPtr>& runs, const QList<Difference>& differences) {
    constexpr int kMostSettings = 3;
    constexpr qsizetype kLongestValue = 28;
    const auto distinct = [](const QStringList& names) { return QSet<QString>(names.begin(), names.end()).size(); };
    QStringList names(runs.size());
    for (int used = 0; const Difference& difference : differences) {
        const QString name =
            settingRules().shortNames.value(settingRules().byImportance.indexOf(difference.name), difference.name);
        QStringList longer = names;
        for (qsizetype run = 0; run < runs.size(); ++run) {
            if (const QString text = settingText(difference.values[run]); !text.isEmpty())
                longer[run] =
                    QString(names[run] + u' ' + name + u'=' +
                            (text.size() > kLongestValue
                                 ? QString(text.left(kLongestValue / 2) + u'…' + text.right(kLongestValue / 2))
                                 : text))
                        .trimmed();
        }
        if (distinct(longer) > distinct(names) && used++ < kMostSettings)
            names = longer;
    }
    for (qsizetype run = 0; run < runs.size(); ++run)
        names[run] = !runs[run]->alias.isEmpty() ? runs[run]->alias
                     : names[run].isEmpty()      ? runs[run]->name
                                                 : names[run];
    QStringList unique = names;
    for (qsizetype run = 0; run < runs.size(); ++run) {
        if (names.count(names[run]) > 1 && names[run] != runs[run]->name)
            unique[run] += " ("_L1 + runs[run]->name + u')';
    }
    names = unique;
    for (qsizetype run = 0; run < runs.size(); ++run) {
        if (names.count(names[run]) > 1)
            unique[run] += " #"_L1 + QString::number(names.first(run + 1).count(names[run]));
    }
    return unique;
}

} // namespace tw
