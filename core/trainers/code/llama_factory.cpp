#include "trainers/trainer_code.h"

#include <QRegularExpression>

namespace tw {
namespace {

ResumePlan resumeLlamaFactory(const Resumption& from) {
    const QString resume = u"resume_from_checkpoint"_s;
    const QStringList replaced{resume, u"overwrite_output_dir"_s};
    const auto byHand = [](ResumePlan::Obstacle obstacle) {
        return ResumePlan{.obstacle = obstacle,
                          .remedy = ResumePlan::AddSettings,
                          .settingsToAdd = u"resume_from_checkpoint=PATH overwrite_output_dir=false"_s};
    };
    // PPO refuses to resume. A reward model starts again from step 0 with a warning, or fails to load its adapter.
    if (const QString stage = from.setting(u"stage"_s).toString(); stage == "ppo"_L1 || stage == "rm"_L1)
        return {.obstacle = ResumePlan::TrainerCannotResume, .remedy = ResumePlan::StartFromWeights};

    const QStringList program =
        from.launcher.isEmpty() ? QStringList{u"llamafactory-cli"_s, u"train"_s} : from.launcher;
    if (!from.invocation)
        return byHand(ResumePlan::LaunchNotSeen);
    QStringList arguments = withoutFlags(from.invocation->arguments, replaced);
    if (from.configFile.isEmpty())
        return {program + arguments + QStringList{"--"_L1 + resume, from.checkpoint}};

    QVariantMap settings = from.fileSettings();
    if (from.lacksConfigFile || settings.isEmpty())
        return byHand(ResumePlan::ConfigUnknown);
    for (const QString& name : replaced)
        settings.remove(name);
    arguments.removeFirst();
    const QVariantMap added{{resume, from.checkpoint}};
    const bool overridesFit = std::ranges::all_of(
        parseFlags(arguments), [](const Flag& flag) { return fitsCommandLine(flag.name, flag.value); });
    if (overridesFit && fitCommandLine(settings) && fitCommandLine(added))
        return {program + asFlags(settings) + arguments + asFlags(added)};
    settings.insert(added);
    arguments.replaceInStrings(QRegularExpression(uR"(^--(?=[\w.]+=))"_s), {});
    return {.command = program + arguments, .settingsFile = settings, .settingsFileAt = program.size()};
}

QStringList useLlamaFactoryCheckpoint(Use use, const Resumption& from) {
    const auto text = [&](const QString& name) {
        const QVariant value = from.setting(name);
        return value.typeId() == QMetaType::QVariantList ? value.toStringList().join(u',') : value.toString();
    };
    const bool isRewardModel = text(u"stage"_s) == "rm"_L1;
    const bool isV1 = QStringList{u"1"_s, u"y"_s, u"true"_s}.contains(from.environment.value(u"USE_V1"_s).toLower());
    // The v1 backend has other commands, and an adapter needs its base model.
    if (isV1 || (isRewardModel && use == Use::Chat) || (from.isAdapter && text(u"model_name_or_path"_s).isEmpty()))
        return {};
    // Training merges the given adapters into the model. The last is trained further instead, unless a new one is made.
    QStringList adapters = text(u"adapter_name_or_path"_s).split(u',', Qt::SkipEmptyParts);
    if (!adapters.isEmpty() && !from.setting(u"create_new_adapter"_s).toBool())
        adapters.removeLast();
    adapters += from.checkpoint;

    QVariantMap settings{{u"model_name_or_path"_s, from.checkpoint}};
    QStringList copied{u"template"_s, u"trust_remote_code"_s};
    if (from.isAdapter) { // The base model has to be loaded as it was for training.
        settings[u"adapter_name_or_path"_s] = adapters.join(u',');
        copied += u"model_name_or_path model_revision cache_dir finetuning_type"_s.split(u' ');
        copied += u"add_tokens add_special_tokens resize_vocab"_s.split(u' ');
    }
    if (isRewardModel) // Its value head is exported only then.
        copied += u"stage"_s;
    for (const QString& name : std::as_const(copied)) {
        if (!text(name).isEmpty())
            settings[name] = text(name);
    }
    if (use == Use::Merge)
        settings[u"export_dir"_s] = QString(from.checkpoint + "-merged"_L1);
    if (std::ranges::any_of(settings, [](const QVariant& value) { return value.toString().startsWith(u'-'); }))
        return {};
    return QStringList{u"llamafactory-cli"_s, use == Use::Merge ? u"export"_s : u"chat"_s} + asFlags(settings);
}

} // namespace

TrainerCode llamaFactoryCode() {
    TrainerCode code = huggingFaceCode();
    code.resumePlan = {resumeLlamaFactory};
    code.useCommand = {useLlamaFactoryCheckpoint};
    return code;
}

} // namespace tw
