#include "trainers/hugging_face.h"

#include "base/documents.h"
#include "base/paths.h"
#include "model/event_name.h"
#include "trainers/console_report.h"

#include <QRegularExpression>

#include <re2/re2.h>

namespace tw {
namespace {

constexpr auto kStateFile = "trainer_state.json"_L1;
constexpr auto kResults = "_results.json"_L1;
constexpr auto kArgumentsTag = "args/text_summary"_L1;

std::optional<qint64> checkpointStep(const QString& name) {
    constexpr auto kPrefix = "checkpoint-"_L1;
    return name.startsWith(kPrefix) ? printedCount(name.mid(kPrefix.size()).toStdString()) : std::nullopt;
}

/// True if the history in one state file begins with all of that in the other. Then both have the same text at the
/// same distance from its start, so a few small reads tell.
bool continuesHistory(const FileSystem& host, const FileInfo& longer, const FileInfo& shorter) {
    constexpr qint64 kPiece = 8 * kKiB;
    constexpr qint64 kCompared = 300;
    const auto startOf = [&](const FileInfo& file) {
        return host.readRange(file.path, 0, kPiece).valueOr({}).indexOf("\"log_history\"");
    };
    const qint64 tailStart = qMax<qint64>(0, shorter.size - kPiece);
    const qint64 end = tailStart + host.readRange(shorter.path, tailStart, kPiece).valueOr({}).lastIndexOf("\"step\":");
    const qint64 ownStart = startOf(shorter);
    const qint64 otherStart = startOf(longer);
    if (ownStart < 0 || otherStart < 0 || end < qMax(ownStart, tailStart))
        return true;
    const qint64 from = qMax(ownStart, end - kCompared);
    return host.readRange(shorter.path, from, end - from).valueOr({}) ==
           host.readRange(longer.path, from - ownStart + otherStart, end - from).valueOr({});
}

/// The state file of the latest training: the one that its script saved at the end, or else its last checkpoint's. A
/// checkpoint with a higher step may be left from an earlier job. Times alone do not tell, since copying changes them.
QString newestStateFile(const FileSystem& host, const QList<FileInfo>& entries) {
    constexpr qint64 kCopySlackMs = 60'000;
    std::map<qint64, QString> byStep;
    for (const FileInfo& entry : entries) {
        if (const auto step = checkpointStep(baseName(entry.path)); step && entry.kind == FileInfo::Folder)
            byStep[*step] = joinPath(entry.path, kStateFile);
    }
    QStringList paths;
    for (const auto& [step, path] : byStep)
        paths.prepend(path);
    QList<FileInfo> saved; // The highest step first.
    for (const auto& info : paths.isEmpty() ? QList<Result<FileInfo>>() : host.statAll(paths)) {
        if (info)
            saved += *info;
    }
    const auto own = std::ranges::find(entries, entryNamed(entries, kStateFile), &FileInfo::path);
    if (saved.isEmpty())
        return own == entries.end() ? QString() : own->path;
    const auto written = std::ranges::max_element(saved, {}, &FileInfo::modifiedMs);
    const FileInfo& last =
        written == saved.begin() || continuesHistory(host, saved.first(), *written) ? saved.first() : *written;
    const bool isOwnLatest =
        own != entries.end() &&
        (own->modifiedMs >= last.modifiedMs ||
         (own->modifiedMs + kCopySlackMs >= last.modifiedMs && continuesHistory(host, *own, last)));
    return isOwnLatest ? own->path : last.path;
}

/// PyTorch's own writer also makes `runs/<date>_<host>`, and there each is a run of its own.
bool holdsTrainerEvents(const FileSystem& host, const QString& runs) {
    constexpr qsizetype kMostSniffed = 3;
    const QList<FileInfo> launches = host.list(runs).valueOr({});
    for (const FileInfo& launch : launches.first(qMin(launches.size(), kMostSniffed))) {
        const QList<FileInfo> files = host.list(launch.path).valueOr({});
        const auto first =
            std::ranges::find_if(files, [](const FileInfo& file) { return isWritersName(baseName(file.path)); });
        if (first == files.end())
            continue;
        const QByteArray start = host.readRange(first->path, 0, 2 * kKiB).valueOr({});
        if (start.contains(kArgumentsTag.latin1()) && start.contains("\"output_dir\""))
            return true;
    }
    return false;
}

/// True if a script's arguments name a file of settings. What a script makes of such a file is not known.
bool namesSettingsFile(const QStringList& arguments) {
    static const QRegularExpression flagName(uR"(^(config|cfg)(_?(file|path))?$)"_s);
    return isConfigName(arguments.value(0)) || std::ranges::any_of(parseFlags(arguments), [](const Flag& flag) {
               return flagName.match(flag.name).hasMatch() && isConfigName(flag.value.toString());
           });
}

/// Why the command of a user's script cannot be repeated with `--resume_from_checkpoint`.
std::optional<ResumePlan::Obstacle> obstacleForScript(const Resumption& from) {
    const auto program = programOf(from.seenCommand);
    if (!program)
        return ResumePlan::LaunchNotSeen;
    if (from.support == ResumeSupport::Ignored)
        return ResumePlan::ScriptIgnoresSetting;
    if (namesSettingsFile(launchedBy(*program).value_or(*program).arguments))
        return ResumePlan::ConfigUnknown;
    if (!flagValue(from.flags, u"output_dir"_s).isValid())
        return ResumePlan::ScriptTakesNoFlags;
    if (from.support == ResumeSupport::Unknown)
        return ResumePlan::ScriptUnread;
    return from.lacksLauncher() ? std::optional(ResumePlan::LauncherNotSeen) : std::nullopt;
}

} // namespace

std::optional<Invocation> HuggingFaceTrainer::recognise(const Program& program) const {
    static const QStringList methods = u"sft dpo grpo kto orpo cpo rloo reward distillation"_s.split(u' ');
    if (program.is("trl"_L1) && methods.contains(program.arguments.value(0)))
        return Invocation{true, program.arguments.first(), program.arguments.mid(1)};
    if (program.interpreter.isEmpty() || !program.path.endsWith(".py"_L1))
        return std::nullopt;
    if (const QString script = baseName(program.path).chopped(3);
        program.path.contains("trl/scripts/"_L1) && methods.contains(script))
        return Invocation{false, script, program.arguments};
    // Other scripts are known by the event file that they write.
    const Flags flags = parseFlags(program.arguments);
    const auto has = [&](const QString& name) { return flagValue(flags, name).isValid(); };
    const bool trains = has(u"do_train"_s) || (has(u"per_device_train_batch_size"_s) && has(u"logging_steps"_s));
    return trains && has(u"output_dir"_s) ? std::optional(Invocation{false, {}, program.arguments, true})
                                          : std::nullopt;
}

QString HuggingFaceTrainer::configFile(const Invocation& invocation) const {
    return invocation.subcommand.isEmpty() ? QString()
                                           : flagValue(parseFlags(invocation.arguments), u"config"_s).toString();
}

JobPlan HuggingFaceTrainer::planOf(const Invocation& invocation, const Flags& flags) const {
    JobPlan plan;
    plan.taskType = invocation.subcommand == "reward"_L1 ? u"rm"_s
                    : invocation.subcommand == "rloo"_L1 ? u"grpo"_s
                                                         : invocation.subcommand;
    plan.model = flagValue(flags, u"model_name_or_path"_s).toString();
    plan.outputDir = flagValue(flags, u"output_dir"_s).toString();
    if (plan.outputDir.isEmpty())
        plan.outputDir = u"trainer_output"_s;
    plan.loggingDir = flagValue(flags, u"logging_dir"_s).toString();
    return plan;
}

bool HuggingFaceTrainer::ownsFolder(const FileSystem& host, const QString& folder,
                                    const QList<FileInfo>& entries) const {
    if (checkpointStep(baseName(folder)))
        return false;
    const QString runs = entryNamed(entries, u"runs"_s, FileInfo::Folder);
    return !newestStateFile(host, entries).isEmpty() || (!runs.isEmpty() && holdsTrainerEvents(host, runs));
}

bool HuggingFaceTrainer::ownsSubfolder(const QString& name) const { return name == "runs"_L1 || checkpointStep(name); }

RunPlan HuggingFaceTrainer::planOf(const QVariantMap& settings) const {
    RunPlan plan;
    plan.model = settings.value(u"model_name_or_path"_s).toString();
    plan.outputDir = settings.value(u"output_dir"_s).toString();
    if (const qint64 steps = settings.value(u"max_steps"_s).toLongLong(); steps > 0)
        plan.maxSteps = steps;
    if (const QVariant strategy = settings.value(u"eval_strategy"_s, settings.value(u"evaluation_strategy"_s));
        strategy.isValid())
        plan.hasValidationSet = strategy.toString() != "no"_L1;
    return plan;
}

RunFiles HuggingFaceTrainer::filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                     const QVariantMap& /*settings*/) const {
    RunFiles files;
    const QString runs = entryNamed(entries, u"runs"_s, FileInfo::Folder);
    files.loggingDir = runs.isEmpty() ? folder : runs;
    files.eventDirs = {folder};
    for (const FileInfo& launch : runs.isEmpty() ? QList<FileInfo>() : host.list(runs).valueOr({})) {
        if (launch.kind == FileInfo::Folder)
            files.eventDirs += launch.path;
    }
    files.logFile = entryNamed(entries, u"run.log"_s);
    if (const QString state = newestStateFile(host, entries); !state.isEmpty())
        files.documents += state;
    for (const FileInfo& entry : entries) {
        if (entry.kind == FileInfo::File && entry.path.endsWith(kResults) &&
            entry.size <= kMiB) // Larger ones are samples.
            files.documents += entry.path;
    }
    return files;
}

std::optional<QVariantMap> HuggingFaceTrainer::settingsIn(const Texts& texts) const {
    const QList<TextEntry> written = texts.value(kArgumentsTag);
    const auto settings = parseJsonObject(view(written.value(written.size() - 1).text.toUtf8()));
    return settings && settings->contains(u"output_dir"_s) ? std::optional(*settings) : std::nullopt;
}

History HuggingFaceTrainer::readDocuments(const QMap<QString, QVariantMap>& documents) const {
    const QVariantMap state = documents.value(kStateFile);
    History history;
    for (const QVariant& entry : state.value(u"log_history"_s).toList()) {
        QVariantMap fields = entry.toMap();
        const QVariant step = fields.take(u"step"_s);
        MetricRow row;
        addNumbers(row, isNumber(step) ? fields : QVariantMap());
        for (const auto& [tag, value] : std::as_const(row.values))
            history.points.track(tag.toStdString()).add(step.toLongLong(), value, 0);
    }
    if (const QVariant step = state.value(u"global_step"_s); isNumber(step))
        history.step = step.toLongLong();
    if (const qint64 steps = state.value(u"max_steps"_s).toLongLong(); steps > 0)
        history.maxSteps = steps;
    for (auto document = documents.begin(); document != documents.end(); ++document) {
        if (document.key().endsWith(kResults))
            history.results.insert(*document);
    }
    return history;
}

bool HuggingFaceTrainer::readDict(const Fields& fields, ConsoleReport& report) const {
    const auto has = [&](std::string_view key) {
        return std::ranges::count(fields, key, &Fields::value_type::first) > 0;
    };
    if (!has("epoch") && !has("train_runtime") && !(has("loss") && has("learning_rate")))
        return false;
    report.addDict(fields, std::nullopt);
    return true;
}

ResumePlan HuggingFaceTrainer::resumePlan(const Resumption& from) const {
    const QString resume = u"resume_from_checkpoint"_s;
    const QStringList replaced{resume, u"overwrite_output_dir"_s};
    const QStringList added{"--"_L1 + resume, from.checkpoint};
    const Invocation invocation = from.invocation.value_or(Invocation());
    if (invocation.subcommand.isEmpty() || from.seenCommand.isEmpty()) {
        if (const auto obstacle = obstacleForScript(from))
            return {.obstacle = *obstacle, .remedy = ResumePlan::CallTrain};
        return {withoutFlags(from.seenCommand, replaced) + added};
    }

    // One of TRL's own scripts.
    if (from.support != ResumeSupport::Honoured)
        return {.obstacle = from.support == ResumeSupport::Ignored ? ResumePlan::TrlIgnoresSetting
                                                                   : ResumePlan::TrlVersionUnknown,
                .remedy = ResumePlan::UpgradeTrl};
    const bool hasFile = !configFile(invocation).isEmpty();
    QVariantMap settings = hasFile ? from.fileSettings() : QVariantMap();
    const bool lacksSettings = hasFile && (from.lacksConfigFile || settings.isEmpty());
    if (lacksSettings || (!invocation.isWrapper && from.lacksLauncher()))
        return {.obstacle = lacksSettings ? ResumePlan::ConfigUnknown : ResumePlan::LauncherNotSeen,
                .remedy = ResumePlan::AddSettings,
                .settingsToAdd = u"--resume_from_checkpoint PATH"_s};
    for (const QString& name : replaced)
        settings.remove(name);
    const QStringList kept = withoutFlags(from.seenCommand, replaced + QStringList{u"config"_s});
    if (fitCommandLine(settings))
        return {kept + asFlags(settings) + added};
    return {.command = kept + QStringList{u"--config"_s} + added,
            .settingsFile = settings,
            .settingsFileAt = kept.size() + 1};
}

bool HuggingFaceTrainer::readConsole(std::string_view line, ConsoleReport& report) const {
    static const RE2 timing(R"(STEP: (\d{1,15}), data_time: (\S+), model_time: ([^\s,]+))");
    static const RE2 total(R"(Total optimization steps = ([\d,]{1,19})$)");
    const re2::StringPiece text(line);
    qint64 step = 0;
    double waiting = 0;
    double working = 0;
    if (contains(line, "model_time: ") && RE2::PartialMatch(text, timing, &step, &waiting, &working)) {
        report.add(step, "train/data_time", waiting);
        report.add(step, "train/model_time", working);
        return true;
    }
    std::string digits;
    if (!contains(line, "Total optimization") || !RE2::PartialMatch(text, total, &digits))
        return false;
    std::erase(digits, ',');
    report.expectTotal(printedCount(digits).value_or(0));
    return true;
}

} // namespace tw
