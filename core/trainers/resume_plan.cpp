#include "trainers/resume_plan.h"

#include "base/documents.h"
#include "base/json_writer.h"
#include "base/literals.h"
#include "base/paths.h"

#include <QRegularExpression>

#include <QCoreApplication>
#include <cmath>

namespace tw {
namespace {

QString compactJson(const QVariant& value) { return QString::fromUtf8(jsonText(value)); }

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

/// True if `--name value` means to Transformers' parser what each setting means in a file. That parser has no way to
/// say null, a list or a table for every field, and LLaMA-Factory splits a value at its blanks when it starts torchrun.
bool fitCommandLine(const QVariantMap& settings) {
    static const QRegularExpression plainWord(uR"(\A(?!null\z)(-\d+|[^-\s\[{]\S*)\z)"_s);
    return std::ranges::all_of(settings.keys(), [&](const QString& name) {
        return isPlainSettingName(name) && !settings[name].isNull() && flagWord(settings[name]).contains(plainWord);
    });
}

/// `--name value` for each. A list gives several words, a table JSON, and null `None`.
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

/// True if a script's arguments name a file of settings. What a script makes of such a file is not known.
bool namesSettingsFile(const QStringList& arguments) {
    static const QRegularExpression flagName(uR"(^(config|cfg)(_?(file|path))?$)"_s);
    return isConfigName(arguments.value(0)) || std::ranges::any_of(parseFlags(arguments), [](const Flag& flag) {
               return flagName.match(flag.name).hasMatch() && isConfigName(flag.value.toString());
           });
}

/// What the choices in a profile's `resume` and `use` sections can use.
QVariantMap checkpointValues(const Profile& profile, const Resumption& from) {
    const Invocation invocation = from.invocation.value_or(Invocation());
    const std::optional<Program> seen = programOf(from.seenCommand);
    const QStringList arguments = seen ? launchedBy(*seen).value_or(*seen).arguments : QStringList();
    const bool repeatsCommand = profile.resumeProgram.isEmpty();
    QVariantMap values = from.stored;
    for (const QString& name : from.stored.keys())
        values["recorded."_L1 + name] = true;
    for (const auto& [name, value] : settingsOf(from.flags).toStdMap()) {
        values["flag."_L1 + name] = value;
        values[name] = value.isValid() ? value : from.stored.value(name);
    }
    for (const auto& [name, value] : from.environment.asKeyValueRange())
        values["env."_L1 + name] = value;
    values.insert(
        {{u"RUN"_s, from.run},
         {u"CHECKPOINT"_s, from.checkpoint},
         {u"CHECKPOINTS_FOLDER"_s, parentOf(from.checkpoint)},
         {u"STEP"_s, from.step},
         {u"IS_ADAPTER"_s, from.isAdapter},
         {u"IS_TRACKED"_s, from.isTracked},
         {u"IS_NEWEST"_s, from.isNewest},
         {u"ARGUMENTS"_s, arguments.join(u' ')},
         {u"PROGRAM"_s, from.seenCommand.value(0)},
         {u"SUBCOMMAND"_s, invocation.subcommand},

         {u"IS_LAUNCH_KNOWN"_s, repeatsCommand ? seen.has_value() : from.invocation.has_value()},
         {u"LACKS_LAUNCHER"_s, repeatsCommand && !invocation.isWrapper && from.ranks > 1 && from.launcher.isEmpty()},
         {u"NAMES_SETTINGS_FILE"_s, namesSettingsFile(arguments)},
         {u"SCRIPT_RESUMES"_s, QStringList{u"unknown"_s, u"false"_s, u"true"_s}.at(int(from.support))}});
    for (const auto& [name, choice] : profile.definitions)
        values[name] = choice.of(values);
    return values;
}

/// The words of all the choices. None if a value from a run's files would pass for a flag.
QStringList commandWords(const QList<Choice>& choices, QVariantMap values) {
    QStringList words;
    for (const Choice& choice : choices) {
        for (const QString& word : choice.pick(values).split(u' ', Qt::SkipEmptyParts)) {
            words += Choice::fill(word, values).value_or(QString());
            if (words.last().startsWith(u'-') && !word.startsWith(u'-'))
                return {};
        }
    }
    return words;
}

/// A sentence of the profile in the current language. Where the profile has none, the generic profile's applies.
QString resumeSentence(const Profile& profile, Choice Profile::*choice, QVariantMap values) {
    QString text = (profile.*choice).pick(values);
    text = text.isEmpty() ? (genericTrainer().profile().*choice).pick(values) : text;
    return Choice::fill(QCoreApplication::translate("ResumeNote", text.toUtf8().constData()), values).value_or(text);
}

} // namespace

ResumePlan resumePlan(const Trainer& trainer, const Resumption& from) {
    const Profile& profile = trainer.profile();
    const Invocation invocation = from.invocation.value_or(Invocation());
    const QString file = trainer.configFile(invocation);
    QVariantMap settings = file.isEmpty() ? QVariantMap() : settingsOf(from.flags); // Only those from the file.
    for (const Flag& flag : parseFlags(invocation.arguments))
        settings.remove(flag.name);
    QVariantMap values = checkpointValues(profile, from);
    const QStringList added = commandWords(profile.resumeAdds, values);
    values[u"HAS_RESUME"_s] = !added.isEmpty();
    values[u"IS_CONFIG_UNKNOWN"_s] = !file.isEmpty() && (from.lacksConfigFile || settings.isEmpty());
    values[u"BY_HAND"_s] = commandWords(profile.wordsByHand, values).join(u' ');
    if (const QString obstacle = resumeSentence(profile, &Profile::obstacle, values);
        !obstacle.isEmpty() || added.isEmpty() || !values[u"IS_LAUNCH_KNOWN"_s].toBool())
        return {.refusal = obstacle + u' ' + resumeSentence(profile, &Profile::remedy, values)};

    const QVariantMap addedSettings = settingsOf(parseFlags(added));
    const QStringList dropped = commandWords(profile.resumeDrops, values) + addedSettings.keys();
    for (const QString& name : dropped)
        settings.remove(name);
    ResumePlan plan;
    for (const auto& [name, value] : settings.take(profile.variablesSetting).toMap().toStdMap())
        plan.variables[name] = value.toString();
    // The file's settings go between the start and the rest, since the file itself may have been edited.
    QStringList start = withoutFlags(from.seenCommand, dropped);
    QStringList rest;
    if (!profile.resumeProgram.isEmpty()) {
        start = from.launcher.isEmpty() ? commandWords(profile.resumeProgram, values) : from.launcher;
        rest = withoutFlags(invocation.arguments.mid(!file.isEmpty() && invocation.arguments.value(0) == file ? 1 : 0),
                            dropped);
    }
    const bool overridesFit = !profile.hasOverrides || fitCommandLine(settingsOf(parseFlags(rest + added)));
    if (file.isEmpty() || profile.takesConfigAsFlags ||
        (!profile.takesConfigAsFile && overridesFit && fitCommandLine(settings))) {
        plan.command = start + asFlags(settings) + rest + added;
        return plan;
    }
    if (profile.hasOverrides) {
        settings.insert(addedSettings);
        rest.replaceInStrings(QRegularExpression(uR"(^--(?=[\w.]+=))"_s), {});
    }
    plan.command = start + profile.configFlag + rest + (profile.hasOverrides ? QStringList() : added);
    plan.settingsFile = settings;
    plan.settingsFileAt = start.size() + profile.configFlag.size();
    return plan;
}

QStringList useCommand(const Trainer& trainer, const Resumption& from, Use use) {
    const QList<Choice>& choices = trainer.profile().useCommand;
    QVariantMap values = checkpointValues(trainer.profile(), from);
    values[u"USE"_s] = use == Use::Merge ? u"merge"_s : u"chat"_s;
    return choices.isEmpty() || choices.first().pick(values).isEmpty() ? QStringList() : commandWords(choices, values);
}

QStringList asYamlLines(const QVariantMap& settings) {
    QStringList lines;
    for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
        const QString& name = setting.key();
        lines += (isPlainSettingName(name) ? name : compactJson(name)) + ": "_L1 + yamlValue(name, *setting);
    }
    return lines;
}

} // namespace tw
