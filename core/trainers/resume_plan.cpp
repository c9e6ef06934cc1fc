#include "trainers/resume_plan.h"

#include "base/json_writer.h"
#include "base/literals.h"

#include <QRegularExpression>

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

QString obstacleText(ResumePlan::Obstacle obstacle) {
    switch (obstacle) {
    case ResumePlan::NoKnownCommand:
        return ResumeNote::tr("No command is known to resume this run.");
    case ResumePlan::LaunchNotSeen:
        return ResumeNote::tr("The command that started this run is not known.");
    case ResumePlan::LauncherNotSeen:
        return ResumeNote::tr("This run had several ranks, and the command that started them is not known.");
    case ResumePlan::ConfigUnknown:
        return ResumeNote::tr("Its configuration file may have changed since the launch, so check that first.");
    case ResumePlan::ScriptTakesNoFlags:
        return ResumeNote::tr("The script does not take the Trainer's flags.");
    case ResumePlan::ScriptUnread:
        return ResumeNote::tr("Whether the script acts on --resume_from_checkpoint could not be told from its text.");
    case ResumePlan::ScriptIgnoresSetting:
        return ResumeNote::tr(
            "The script does not pass --resume_from_checkpoint to train(), so it could start again from step 0.");
    case ResumePlan::TrlVersionUnknown:
        return ResumeNote::tr("TRL's version is not known, and older ones start again from step 0.");
    case ResumePlan::TrlIgnoresSetting:
        return ResumeNote::tr(
            "This version of TRL ignores --resume_from_checkpoint, and would start again from step 0.");
    case ResumePlan::TrainerCannotResume:
        return ResumeNote::tr("The trainer cannot resume this kind of training.");
    case ResumePlan::LoadsOnlyTracked:
        return ResumeNote::tr("The trainer loads only the checkpoint that latest_checkpointed_iteration.txt names.");
    }
    return {};
}

QString remedyText(const ResumePlan& plan, qint64 step) {
    switch (plan.remedy) {
    case ResumePlan::GivePath:
        return ResumeNote::tr("Give the trainer this checkpoint's path.");
    case ResumePlan::AddSettings:
        if (!plan.settingsToAdd.contains("PATH"_L1))
            return ResumeNote::tr("Start it as before with %1.").arg(plan.settingsToAdd);
        return ResumeNote::tr("Start it as before with %1, where PATH is this checkpoint's path.")
            .arg(plan.settingsToAdd);
    case ResumePlan::CallTrain:
        return ResumeNote::tr(
            "Make the script call trainer.train(resume_from_checkpoint=PATH), where PATH is this checkpoint's path.");
    case ResumePlan::UpgradeTrl:
        return ResumeNote::tr("With TRL %1 or later, add --resume_from_checkpoint and this checkpoint's path.")
            .arg(QLatin1StringView(kFirstResumingTrl));
    case ResumePlan::EditTracker:
        return ResumeNote::tr("Write %1 into that file first.").arg(step);
    case ResumePlan::EditInternLm:
        return ResumeNote::tr(
            "In its configuration, switch auto_resume off, and give load_ckpt_info this checkpoint's path.");
    case ResumePlan::StartFromWeights:
        return ResumeNote::tr(
            "Start a new run from this checkpoint's weights, in another output folder so that this one is kept.");
    }
    return {};
}

} // namespace

QVariant Resumption::setting(const QString& name) const {
    const QVariant given = flagValue(flags, name);
    return given.isValid() ? given : stored.value(name);
}

QVariantMap Resumption::fileSettings() const {
    QVariantMap settings = settingsOf(flags);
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

ResumePlan repeatLaunch(const Resumption& from, const QStringList& dropped, const QStringList& added,
                        const QStringList& addedByHand) {
    if (!from.seenCommand.isEmpty() && from.configFile.isEmpty() && !from.lacksLauncher())
        return {withoutFlags(from.seenCommand, dropped) + added};
    return {.obstacle = from.seenCommand.isEmpty()  ? ResumePlan::LaunchNotSeen
                        : from.configFile.isEmpty() ? ResumePlan::LauncherNotSeen
                                                    : ResumePlan::ConfigUnknown,
            .remedy = ResumePlan::AddSettings,
            .settingsToAdd = addedByHand.join(u' ')};
}

QString explainRefusal(const ResumePlan& plan, qint64 step) {
    return obstacleText(plan.obstacle) + u' ' + remedyText(plan, step);
}

} // namespace tw
