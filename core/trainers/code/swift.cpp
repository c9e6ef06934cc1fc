#include "base/paths.h"
#include "trainers/trainer.h"

namespace tw {
namespace {

bool isOff(const QVariant& value) {
    static const QStringList words{u"false"_s, u"0"_s, u"no"_s, u"n"_s, u"f"_s};
    return words.contains(value.toString(), Qt::CaseInsensitive);
}

bool isOn(const QVariant& value) { return !value.isNull() && !isOff(value) && value.toString() != "None"_L1; }

/// Up to version 3, ms-swift's Megatron backend saved as Megatron-LM does.
bool hasMegatronLayout(const Resumption& from) { return baseName(from.checkpoint).startsWith("iter_"_L1); }

bool isMegatronSwift(const Resumption& from) {
    return hasMegatronLayout(from) || from.seenCommand.value(0) == "megatron"_L1 ||
           from.setting(u"micro_batch_size"_s).isValid();
}

/// The setting that names what to go on from. For an adapter, `load` and `mcore_model` name its base model.
QString swiftLoadSetting(const Resumption& from) {
    if (hasMegatronLayout(from))
        return from.isAdapter ? u"adapter_load"_s : u"load"_s;
    if (isMegatronSwift(from))
        return from.isAdapter ? u"mcore_adapter"_s : u"mcore_model"_s;
    return u"resume_from_checkpoint"_s;
}

/// Why the launch's command cannot be repeated with the settings for resuming. Nothing if it can.
std::optional<ResumePlan> swiftRefusal(const Resumption& from) {
    if (from.setting(u"rlhf_type"_s).toString() == "ppo"_L1) // Its PPO trainer drops the checkpoint.
        return ResumePlan{.obstacle = ResumePlan::TrainerCannotResume, .remedy = ResumePlan::StartFromWeights};
    if (hasMegatronLayout(from) && !from.isTracked)
        return ResumePlan{.obstacle = ResumePlan::LoadsOnlyTracked, .remedy = ResumePlan::EditTracker};
    ResumePlan byHand{.remedy = ResumePlan::AddSettings,
                      .settingsToAdd = "--"_L1 + swiftLoadSetting(from) +
                                       (hasMegatronLayout(from) ? " PATH/.."_L1 : " PATH"_L1) +
                                       (isMegatronSwift(from) ? " --finetune false"_L1 : ""_L1)};
    if (!from.invocation) {
        byHand.obstacle = ResumePlan::LaunchNotSeen;
    } else if (!from.configFile.isEmpty() && (from.lacksConfigFile || from.fileSettings().isEmpty())) {
        byHand.obstacle = ResumePlan::ConfigUnknown;
    } else if (swiftLoadSetting(from) == "load"_L1 && from.invocation->subcommand == "rlhf"_L1 &&
               !isOn(flagValue(from.flags, u"ref_load"_s))) {
        // The reference model is by default what `load` names, and would become the checkpoint.
        byHand.settingsToAdd += " --ref_load REFERENCE_MODEL"_L1;
    } else {
        return std::nullopt;
    }
    return byHand;
}

/// The event files and the log lie in the logging folder, which the settings may have put anywhere.
void findSwiftLoggingDir(RunFiles& files, const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                         const QVariantMap& settings) {
    files.loggingDir = joinPath(folder, u"runs"_s);
    // The stored paths are the job's own: the run may have been moved since, or written inside a container.
    const QString storedOutput = settings.value("output_dir"_L1).toString();
    const QString storedLogging = settings.value("logging_dir"_L1).toString();
    QString named = storedLogging;
    if (isWithin(storedLogging, storedOutput))
        named = rebase(storedLogging, storedOutput, folder);
    if (isAbsolute(named) && !isWithin(named, files.loggingDir) && host.has(named, FileInfo::Folder))
        files.loggingDir = named;

    const QList<FileInfo> inside = host.list(files.loggingDir).valueOr({});
    files.eventDirs = {files.loggingDir};
    if (files.loggingDir != folder) {
        files.eventDirs += folder;
        for (const FileInfo& entry : inside) { // Some versions add a folder for each launch.
            if (entry.kind == FileInfo::Folder && isWithin(entry.path, folder))
                files.eventDirs += entry.path;
        }
    }
    files.logFile = entryNamed(inside + entries, u"run.log"_s);
}

ResumePlan resumeSwift(const Resumption& from) {
    const Invocation invocation = from.invocation.value_or(Invocation());
    const QString& file = from.configFile;
    if (const auto refusal = swiftRefusal(from))
        return *refusal;

    const bool isMegatron = isMegatronSwift(from);
    QVariantMap changed{
        {hasMegatronLayout(from) ? u"save"_s : u"output_dir"_s, from.run},
        {u"add_version"_s, false},
        {swiftLoadSetting(from), hasMegatronLayout(from) ? parentOf(from.checkpoint) : from.checkpoint}};
    QStringList dropped{u"config"_s, u"overwrite_output_dir"_s, u"resume_only_model"_s};
    if (isOn(from.setting(u"resume_only_model"_s))) // Together they began a new training from a checkpoint's weights.
        dropped += u"ignore_data_skip"_s;
    if (isMegatron) {
        dropped += megatronsPartialLoadFlags();
        changed[u"finetune"_s] = false;
        if (isOn(from.setting(u"no_save_rng"_s)))
            changed[u"no_load_rng"_s] = true;
    }
    dropped += changed.keys();

    // ms-swift itself turns a file's settings into flags, in this same way.
    QVariantMap settings = file.isEmpty() ? QVariantMap() : from.fileSettings();
    for (const QString& name : std::as_const(dropped))
        settings.remove(name);
    ResumePlan plan;
    const QVariantMap variables = settings.take(u"ENV"_s).toMap();
    for (auto variable = variables.begin(); variable != variables.end(); ++variable)
        plan.variables[variable.key()] = variable->toString();
    QStringList arguments = withoutFlags(invocation.arguments, dropped);
    if (!file.isEmpty() && arguments.value(0) == file)
        arguments.removeFirst();
    plan.command = from.launcher.isEmpty() ? QStringList{isMegatron ? u"megatron"_s : u"swift"_s, invocation.subcommand}
                                           : from.launcher;
    plan.command += asFlags(settings) + arguments + asFlags(changed);
    return plan;
}

QStringList useSwiftCheckpoint(Use use, const Resumption& from) {
    if (use == Use::Merge && isMegatronSwift(from)) // That backend merges each adapter as it saves, by default.
        return {};
    QStringList words{u"swift"_s, use == Use::Merge ? u"export"_s : u"infer"_s,
                      from.isAdapter ? u"--adapters"_s : u"--model"_s, from.checkpoint};
    if (isOn(from.setting(u"use_hf"_s))) // A checkpoint names its base model, but not the model's hub.
        words << u"--use_hf"_s << u"true"_s;
    if (use == Use::Merge)
        words << u"--merge_lora"_s << u"true"_s;
    return words;
}

} // namespace

TrainerCode swiftCode() {
    return {.adjustFiles = {findSwiftLoggingDir}, .resumePlan = {resumeSwift}, .useCommand = {useSwiftCheckpoint}};
}

} // namespace tw
