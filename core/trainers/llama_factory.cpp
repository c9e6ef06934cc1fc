#include "trainers/llama_factory.h"

#include "base/documents.h"
#include "base/paths.h"
#include "trainers/logged_values.h"
#include <QRegularExpression>

namespace tw {
namespace {

constexpr auto kRayTrial = "TorchTrainer_"_L1;
constexpr auto kTrainerLog = "trainer_log.jsonl"_L1;

/// After a configuration file, `key=value` overrides it.
QStringList withOverridesAsFlags(QStringList words) {
    for (qsizetype index = 1; index < words.size() && isConfigName(words.first()); ++index) {
        if (!words[index].startsWith(u'-') && words[index].contains(u'='))
            words[index].prepend("--"_L1);
    }
    return words;
}

bool isRayTrial(const FileInfo& entry) {
    return entry.kind == FileInfo::Folder && baseName(entry.path).startsWith(kRayTrial) &&
           baseName(entry.path).contains("_00000_"_L1);
}

bool isSwitchedOn(const QMap<QString, QString>& environment, const QString& variable) {
    return QStringList{u"1"_s, u"y"_s, u"true"_s}.contains(environment.value(variable), Qt::CaseInsensitive);
}

/// ORPO and SimPO run in the DPO stage.
QString typeOfStage(const QString& stage, const QString& loss) {
    return stage == "dpo"_L1 && (loss == "orpo"_L1 || loss == "simpo"_L1) ? loss : stage;
}

} // namespace

std::optional<Invocation> LlamaFactoryTrainer::recognise(const Program& program) const {
    const bool isCommand =
        program.is("llamafactory-cli"_L1) || program.is("lmf"_L1) || program.is("llamafactory/cli.py"_L1);
    if (isCommand && program.arguments.value(0) == "train"_L1)
        return Invocation{true, u"train"_s, withOverridesAsFlags(program.arguments.mid(1))};
    const bool isScript = program.is("src/train_bash.py"_L1) ||
                          (program.is("src/train.py"_L1) && program.arguments.contains("--stage"_L1));
    if (!program.interpreter.isEmpty() && (isScript || program.is("llamafactory/launcher.py"_L1)))
        return Invocation{false, u"train"_s, withOverridesAsFlags(program.arguments)};
    return std::nullopt;
}

QString LlamaFactoryTrainer::configFile(const Invocation& invocation) const {
    return isConfigName(invocation.arguments.value(0)) ? invocation.arguments.first() : QString();
}

JobPlan LlamaFactoryTrainer::planOf(const Invocation& /*invocation*/, const Flags& flags) const {
    const auto text = [&](const QString& name) { return flagValue(flags, name).toString(); };
    JobPlan plan = HuggingFaceTrainer::planOf(Invocation(), flags);
    plan.outputDir = text(u"output_dir"_s); // Unknown while the configuration has not been read.
    plan.taskType = typeOfStage(text(u"stage"_s).isEmpty() ? u"sft"_s : text(u"stage"_s), text(u"pref_loss"_s));
    return plan;
}

Flags LlamaFactoryTrainer::interpreted(const Flags& flags) const {
    Flags parsed = flags;
    for (Flag& flag : parsed) {
        if (flag.name != "resources_per_worker"_L1 && flag.name != "ray_init_kwargs"_L1)
            continue;
        if (const auto mapping = parseJsonObject(view(flag.value.toString().toUtf8())))
            flag.value = *mapping;
    }
    return parsed;
}

QString LlamaFactoryTrainer::resultsFolder(const Flags& flags, const QMap<QString, QString>& environment) const {
    if (!isSwitchedOn(environment, u"USE_RAY"_s))
        return {};
    const QString storage = flagValue(flags, u"ray_storage_path"_s).toString();
    const QString name = flagValue(flags, u"ray_run_name"_s).toString();
    return joinPath(storage.isEmpty() ? u"saves"_s : storage, name.isEmpty() ? QString(kRayTrial + u'*') : name);
}

bool LlamaFactoryTrainer::ownsFolder(const FileSystem& /*host*/, const QString& /*folder*/,
                                     const QList<FileInfo>& entries) const {
    return !entryNamed(entries, kTrainerLog).isEmpty() || !entryNamed(entries, u"llamaboard_config.yaml"_s).isEmpty() ||
           std::ranges::any_of(entries, isRayTrial);
}

bool LlamaFactoryTrainer::ownsSubfolder(const QString& name) const {
    return HuggingFaceTrainer::ownsSubfolder(name) || isRayTrial({.path = name, .kind = FileInfo::Folder});
}

QStringList LlamaFactoryTrainer::settingsFiles() const { return {u"finetuning_args.json"_s, u"training_args.yaml"_s}; }

RunPlan LlamaFactoryTrainer::planOf(const QVariantMap& settings) const {
    RunPlan plan = HuggingFaceTrainer::planOf(settings);
    plan.taskType = typeOfStage(settings.value(u"stage"_s).toString(), settings.value(u"pref_loss"_s).toString());
    return plan;
}

RunFiles LlamaFactoryTrainer::filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                      const QVariantMap& settings) const {
    RunFiles files = HuggingFaceTrainer::filesOf(host, folder, entries, settings);
    files.rowsFile = entryNamed(entries, kTrainerLog);
    for (const FileInfo& entry : entries) {
        if (isRayTrial(entry))
            files.eventDirs += entry.path;
    }
    for (const QString& log : {u"webui_subprocess.log"_s, u"running_log.txt"_s}) { // The second has no tracebacks.
        if (files.logFile.isEmpty())
            files.logFile = entryNamed(entries, log);
    }
    return files;
}

std::optional<MetricRow> LlamaFactoryTrainer::readRow(std::string_view line) const {
    auto parsed = parseJsonObject(line);
    if (!parsed)
        return std::nullopt;
    QVariantMap& fields = *parsed;
    MetricRow row;
    row.step = printedCount(fields.take(u"current_steps"_s).toString().toStdString());
    row.maxSteps = printedCount(fields.take(u"total_steps"_s).toString().toStdString());
    fields.remove(u"percentage"_s);
    for (const auto& [own, usual] :
         {std::pair(u"lr"_s, u"learning_rate"_s), std::pair(u"accuracy"_s, u"rewards/accuracies"_s)}) {
        if (fields.contains(own))
            fields.insert(usual, fields.take(own));
    }
    addNumbers(row, fields);
    // The closing row has no figures but the epoch. Early releases write null for the others.
    const bool hasLoss =
        std::ranges::any_of(row.values, [](const auto& value) { return value.first.endsWith("loss"_L1); });
    row.isCompletion = row.step && row.step == row.maxSteps && !hasLoss;
    return row;
}

ResumePlan LlamaFactoryTrainer::resumePlan(const Resumption& from) const {
    const QString resume = u"resume_from_checkpoint"_s;
    const QStringList replaced{resume, u"overwrite_output_dir"_s};
    const auto byHand = [](ResumePlan::Obstacle obstacle) {
        return ResumePlan{.obstacle = obstacle,
                          .remedy = ResumePlan::AddSettings,
                          .settingsToAdd = u"resume_from_checkpoint=PATH overwrite_output_dir=false"_s};
    };
    // It refuses to resume PPO. A reward model starts again from step 0 with a warning, or fails to load its adapter.
    if (const QString stage = from.setting(u"stage"_s).toString(); stage == "ppo"_L1 || stage == "rm"_L1)
        return {.obstacle = ResumePlan::TrainerCannotResume, .remedy = ResumePlan::StartFromWeights};

    const QStringList program =
        from.launcher.isEmpty() ? QStringList{u"llamafactory-cli"_s, u"train"_s} : from.launcher;
    if (!from.invocation)
        return byHand(ResumePlan::LaunchNotSeen);
    QStringList arguments = withoutFlags(from.invocation->arguments, replaced);
    if (configFile(*from.invocation).isEmpty())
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

QStringList LlamaFactoryTrainer::useCommand(Use use, const Resumption& from) const {
    const auto text = [&](const QString& name) {
        const QVariant value = from.setting(name);
        return value.typeId() == QMetaType::QVariantList ? value.toStringList().join(u',') : value.toString();
    };
    const bool isRewardModel = text(u"stage"_s) == "rm"_L1;
    // The v1 backend has other commands, and an adapter needs its base model.
    if (isSwitchedOn(from.environment, u"USE_V1"_s) || (isRewardModel && use == Use::Chat) ||
        (from.isAdapter && text(u"model_name_or_path"_s).isEmpty()))
        return {};
    // Training merges the adapters that it starts from into the model, but for the last if it goes on with that one.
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

bool LlamaFactoryTrainer::readConsole(std::string_view line, ConsoleReport& /*report*/) const {
    const std::string_view start = line.substr(0, 80);
    return contains(start, "] llamafactory.") || contains(start, " - llamafactory.") || contains(start, " - llmtuner.");
}

} // namespace tw
