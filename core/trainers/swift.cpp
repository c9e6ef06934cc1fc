#include "trainers/swift.h"

#include "base/documents.h"
#include "base/encoding.h"
#include "base/paths.h"
#include "trainers/console_report.h"

#include <QRegularExpression>

#include <array>

namespace tw {
namespace {

constexpr std::array kSubcommands{"sft"_L1, "pt"_L1, "rlhf"_L1};
constexpr auto kRowsFile = "logging.jsonl"_L1;
constexpr auto kLogFile = "run.log"_L1;
constexpr auto kCheckpoint = "checkpoint-"_L1;
constexpr qint64 kSniffedBytes = 256 * kKiB;

/// SimPO is stored as CPO with another loss.
QString preferenceType(const QString& rlhfType, const QString& lossType) {
    return rlhfType == "cpo"_L1 && lossType == "simpo"_L1 ? lossType : rlhfType;
}

/// Classification, embedding and reranking run under `swift sft` too.
QString supervisedType(const QString& taskType, bool isPretraining) {
    if (!taskType.isEmpty() && taskType != "causal_lm"_L1)
        return taskType;
    return isPretraining ? u"pt"_s : u"sft"_s;
}

bool isOff(const QVariant& value) {
    static const QStringList words{u"false"_s, u"0"_s, u"no"_s, u"n"_s, u"f"_s};
    return words.contains(value.toString(), Qt::CaseInsensitive);
}

QByteArray startOf(const FileSystem& host, const QString& path) {
    return path.isEmpty() ? QByteArray() : fileToUtf8(view(host.readRange(path, 0, kSniffedBytes).valueOr({})));
}

bool isOn(const QVariant& value) { return !value.isNull() && !isOff(value) && value.toString() != "None"_L1; }

/// Up to version 3, its Megatron saved as Megatron-LM does.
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
std::optional<ResumePlan> swiftRefusal(const Resumption& from, bool hasConfigFile) {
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
    } else if (hasConfigFile && (from.lacksConfigFile || from.fileSettings().isEmpty())) {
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

} // namespace

std::optional<Invocation> SwiftTrainer::recognise(const Program& program) const {
    const bool isWrapper = program.is("swift"_L1) || program.is("megatron"_L1) || program.is("swift/cli/main.py"_L1);
    for (const QLatin1StringView subcommand : kSubcommands) {
        if (isWrapper && program.arguments.value(0) == subcommand)
            return Invocation{true, subcommand, program.arguments.mid(1)};
        const QString path = QString(u'/' + program.path).replace("/cli/_megatron/"_L1, "/cli/"_L1);
        if (!program.interpreter.isEmpty() && path.endsWith("/swift/cli/"_L1 + subcommand + ".py"_L1))
            return Invocation{false, subcommand, program.arguments};
    }
    return std::nullopt;
}

QString SwiftTrainer::configFile(const Invocation& invocation) const {
    QString first = invocation.arguments.value(0);
    if (isConfigName(first))
        return first;
    return flagValue(parseFlags(invocation.arguments), "config"_L1).toString(); // Up to version 3.
}

JobPlan SwiftTrainer::planOf(const Invocation& invocation, const Flags& flags) const {
    const auto text = [&](QLatin1StringView name) { return flagValue(flags, name).toString(); };
    JobPlan plan;
    if (invocation.subcommand == "rlhf"_L1)
        plan.taskType =
            preferenceType(text("rlhf_type"_L1).isEmpty() ? u"dpo"_s : text("rlhf_type"_L1), text("loss_type"_L1));
    else
        plan.taskType = supervisedType(text("task_type"_L1), invocation.subcommand == "pt"_L1);
    plan.model = text("model"_L1).isEmpty() ? text("model_type"_L1) : text("model"_L1);
    plan.outputDir = text("output_dir"_L1).isEmpty() ? text("save"_L1) : text("output_dir"_L1); // `megatron` up to 3.
    plan.defaultOutputRoot = u"output"_s;
    plan.addsVersion =
        !isOff(flagValue(flags, "add_version"_L1)) && !isOff(flagValue(flags, "add_output_dir_suffix"_L1));
    plan.loggingDir = text("logging_dir"_L1);
    return plan;
}

QString SwiftTrainer::versionOf(const QString& folderName) const {
    static const QRegularExpression versioned(uR"(^(v\d+)-\d{8}-\d{6}$)"_s);
    return versioned.match(folderName).captured(1);
}

bool SwiftTrainer::ownsFolder(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries) const {
    if (baseName(folder).startsWith(kCheckpoint)) // It has a copy of args.json.
        return false;
    const QString settings = entryNamed(entries, u"args.json"_s);
    const QString logs = entryNamed(entries, u"runs"_s, FileInfo::Folder);
    if (!entryNamed(entries, kRowsFile).isEmpty() || !entryNamed(entries, u"sft_args.json"_s).isEmpty())
        return true;
    if (!versionOf(baseName(folder)).isEmpty() && (!settings.isEmpty() || !logs.isEmpty()))
        return true;
    const QByteArray stored = startOf(host, settings);
    const bool isExportedModel = logs.isEmpty() && !entryNamed(entries, u"config.json"_s).isEmpty();
    if (!isExportedModel && (stored.contains("\"swift_version\"") || stored.contains("\"tuner_backend\"")))
        return true;
    return !logs.isEmpty() && startOf(host, joinPath(logs, kLogFile)).contains("swift/cli/");
}

bool SwiftTrainer::ownsSubfolder(const QString& name) const {
    return name == "runs"_L1 || name == "images"_L1 || name == "best"_L1 || name == "last"_L1 ||
           name.startsWith(kCheckpoint) || name.startsWith("iter_"_L1);
}

QStringList SwiftTrainer::settingsFiles() const {
    return {u"training_args.json"_s, u"sft_args.json"_s, u"args.json"_s};
}

RunPlan SwiftTrainer::planOf(const QVariantMap& settings) const {
    const auto text = [&](QLatin1StringView name) { return settings.value(name).toString(); };
    RunPlan plan;
    if (settings.isEmpty())
        return plan;
    const bool isPretraining = isOff(settings.value("use_chat_template"_L1)) && text("loss_scale"_L1) == "all"_L1;
    plan.taskType = text("rlhf_type"_L1).isEmpty() ? supervisedType(text("task_type"_L1), isPretraining)
                                                   : preferenceType(text("rlhf_type"_L1), text("loss_type"_L1));
    plan.model = text("model"_L1).isEmpty() ? text("model_type"_L1) : text("model"_L1);
    plan.outputDir = text("output_dir"_L1);
    if (const qint64 steps = settings.value("max_steps"_L1).toLongLong(); steps > 0)
        plan.maxSteps = steps;
    if (const qint64 steps = settings.value("logging_steps"_L1).toLongLong();
        steps > 0 && text("logging_strategy"_L1) != "epoch"_L1)
        plan.loggingSteps = steps;
    if (settings.contains("split_dataset_ratio"_L1)) {
        plan.hasValidationSet = settings.value("split_dataset_ratio"_L1).toDouble() > 0 ||
                                !settings.value("val_dataset"_L1).toList().isEmpty() ||
                                settings.value("_val_dataset_exists"_L1).toBool();
    }
    return plan;
}

RunFiles SwiftTrainer::filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                               const QVariantMap& settings) const {
    RunFiles files;
    files.rowsFile = entryNamed(entries, kRowsFile);
    files.loggingDir = joinPath(folder, u"runs"_s);
    // The stored paths are the job's own: the run may have been moved since, or written inside a container.
    const QString storedOutput = settings.value("output_dir"_L1).toString();
    const QString storedLogging = settings.value("logging_dir"_L1).toString();
    QString named = storedLogging;
    if (isWithin(storedLogging, storedOutput))
        named = rebase(storedLogging, storedOutput, folder);
    if (named.startsWith(u'/') && !isWithin(named, files.loggingDir) && host.has(named, FileInfo::Folder))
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
    files.logFile = entryNamed(inside + entries, kLogFile);
    return files;
}

std::optional<MetricRow> SwiftTrainer::readRow(std::string_view line) const {
    MetricRow row;
    // The summary repeats the whole history, so it can be huge, and it holds nothing new but this.
    if (contains(line, "\"last_model_checkpoint\"") || contains(line, "\"log_history\"")) {
        row.isSummary = true;
        // When tokens are counted, every entry of the history has the runtime so far.
        row.isCompletion =
            contains(line, contains(line, "\"train_tokens_per_second\"") ? "\"train_loss\"" : "\"train_runtime\"");
        return row;
    }
    auto parsed = parseJsonObject(line);
    if (!parsed)
        return std::nullopt;
    QVariantMap& fields = *parsed;
    for (const auto key : {"global_step/max_steps"_L1, "global_step"_L1, "iteration"_L1, "step"_L1}) {
        if (const QStringList counts = fields.take(key).toString().split(u'/'); !row.step) {
            row.step = printedCount(counts.value(0).toStdString());
            row.maxSteps = printedCount(counts.value(1).toStdString());
        }
    }
    row.isCompletion = fields.contains("train_runtime"_L1);
    if (const double seconds = fields.value("train_speed(s/it)"_L1).toDouble(); seconds > 0)
        row.secondsPerStep = seconds;
    else if (const double rate = fields.value("train_speed(iter/s)"_L1).toDouble(); rate > 0)
        row.secondsPerStep = 1 / rate;
    addNumbers(row, fields);
    return row;
}

bool SwiftTrainer::readDict(const Fields& fields, ConsoleReport& report) const {
    const auto progress = std::ranges::find_if(fields, [](const auto& field) {
        return (field.first == "global_step/max_steps" || field.first == "iteration") && contains(field.second, "/");
    });
    if (progress == fields.end())
        return false;
    const size_t slash = progress->second.find('/');
    if (const auto step = printedCount(progress->second.substr(0, slash))) {
        report.addDict(fields, step);
        report.latest.maxSteps = printedCount(progress->second.substr(slash + 1));
    }
    return true;
}

ResumePlan SwiftTrainer::resumePlan(const Resumption& from) const {
    const Invocation invocation = from.invocation.value_or(Invocation());
    const QString file = configFile(invocation);
    if (const auto refusal = swiftRefusal(from, !file.isEmpty()))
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

    // It turns a file's settings into flags itself, in this same way.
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

QStringList SwiftTrainer::useCommand(Use use, const Resumption& from) const {
    if (use == Use::Merge && isMegatronSwift(from)) // It merges each adapter as it saves it, unless told not to.
        return {};
    QStringList words{u"swift"_s, use == Use::Merge ? u"export"_s : u"infer"_s,
                      from.isAdapter ? u"--adapters"_s : u"--model"_s, from.checkpoint};
    if (isOn(from.setting(u"use_hf"_s))) // It takes the base model's name from the checkpoint, but not the hub.
        words << u"--use_hf"_s << u"true"_s;
    if (use == Use::Merge)
        words << u"--merge_lora"_s << u"true"_s;
    return words;
}

bool SwiftTrainer::readConsole(std::string_view line, ConsoleReport& /*report*/) const {
    return line.starts_with("[INFO:swift] ");
}

} // namespace tw
