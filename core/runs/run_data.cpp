#include "runs/run_data.h"

#include "base/documents.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "runs/launches/run_grouping.h"

namespace tw {
namespace {

bool isWrittenByTask(const RunParts& run, const Task& task, const QString& machineName) {
    return std::ranges::any_of(task.processes, [&](const Process& process) {
        return run.isWrittenBy({0, machineName, process.id.pid});
    });
}

/// A trainer rewrites the names of models and data, but stores numbers as they were given.
bool contradicts(const Flags& flags, const RunParts& run) {
    QVariantMap numbers = settingsOf(flags);
    numbers.removeIf([](const QVariantMap::iterator& flag) { return !isNumber(*flag); });
    return differInDefiningSetting(numbers, recordedSettings(run.events));
}

/// True if the flags only ask for an evaluation or for predictions.
bool onlyEvaluates(const Flags& flags) {
    const auto isOn = [&](const QString& name) { return flagValue(flags, name).toBool(); };
    return !isOn(u"do_train"_s) && (isOn(u"do_eval"_s) || isOn(u"do_predict"_s));
}

/// When the task, live or remembered, began to write. 0 for a requeued job that has not started again: the last lines
/// of its log come after its new submission, but belong to its earlier launch.
qint64 taskStartOf(const RunContext& context) {
    const std::optional<ClusterJob>& job = context.task ? context.task->job : context.record.job;
    if (job && job->restarts > 0 && (job->status == ClusterJob::Pending || job->nodes.isEmpty()))
        return 0;
    return context.task ? context.task->startedMs : context.record.taskSeenMs;
}

/// True for a task, live or remembered, that has written nothing and clearly does not continue the folder's last run.
bool beginsNewRun(const RunContext& context, const RunParts& last, const QString& machineName) {
    const std::optional<Task>& task = context.task;
    const qint64 startedMs = taskStartOf(context);
    const Flags& flags = task ? task->flags : context.record.startedWith.flags;
    if (last.best().empty() || last.modifiedMs() == 0 || last.modifiedMs() >= startedMs ||
        (task ? isWrittenByTask(last, *task, machineName) : onlyEvaluates(flags)) ||
        flagValue(flags, u"resume_from_checkpoint"_s).toBool() ||
        (!last.printed.empty() && last.printed.back().lastStep() > 0 && last.printed.back().modifiedMs > startedMs))
        return false;
    return hasCompleted(last.best()) || contradicts(flags, last);
}

/// The run that the folder's name stands for: its task's, or else the newest. Of two that ran at once, one that has
/// long been silent gives way to the other.
size_t newestOf(const std::vector<RunParts>& runs, const std::optional<Task>& task, const QString& machineName) {
    constexpr qint64 kLongSilenceMs = 600'000;
    for (size_t index = runs.size(); task && index > 0; --index) {
        if (isWrittenByTask(runs[index - 1], *task, machineName) && runs[index - 1].modifiedMs() >= task->startedMs)
            return index - 1;
    }
    const auto endOf = [](const RunParts& run) { return run.events.empty() ? 0 : run.events.back().endMs; };
    const auto longest = std::ranges::max_element(runs, {}, endOf);
    const bool hasOutlived = endOf(runs.back()) > 0 && endOf(*longest) > endOf(runs.back()) + kLongSilenceMs;
    return hasOutlived ? size_t(longest - runs.begin()) : runs.size() - 1;
}

/// The run of the last task that was seen in the folder: the first that was written to after that task began. One
/// process may have gone on to later runs.
bool isRememberedTasksRun(const std::vector<RunParts>& runs, size_t index, const RunRecord& record) {
    const auto first = std::find_if(runs.begin(), runs.end() - 1,
                                    [&](const RunParts& run) { return run.modifiedMs() >= record.taskSeenMs; });
    const RunParts& run = runs[index];
    const bool hasSameProcess = !run.events.empty() && !run.events.front().writers.isEmpty() &&
                                first->isWrittenBy(run.events.front().writers.first());
    return (&run == &*first || (&run > &*first && hasSameProcess)) &&
           (run.events.size() > 1 || !contradicts(record.startedWith.flags, run));
}

/// By the clock of the file system. 0 if that is unknown, or if the run began from a checkpoint.
qint64 beginningOf(const RunParts& run, qint64 taskStartMs) {
    constexpr qint64 kFlushMs = 130'000; // A file is written up to two minutes after its last record was made.
    const Launches& launches = run.events.empty() ? run.printed : run.events;
    if (launches.empty())
        return run.best().empty() ? taskStartMs : 0;
    const Launch& first = launches.front();
    if (first.firstStep() ? !startsAfresh(first) : first.startStep != 0 && run.events.empty())
        return 0;
    if (run.events.empty())
        return launches.size() == 1 && run.rows.empty() && run.documents.empty() ? taskStartMs : 0;
    if (!first.firstStep() && launches.size() == 1 && !run.documents.empty())
        return 0; // It has only just begun, and may be about to resume.
    const qint64 clockError = first.modifiedMs - first.endMs;
    return first.startMs + (clockError >= 0 && clockError <= kFlushMs ? 0 : clockError);
}

/// The record without what it says of the folder's other runs.
RunRecord recordOfRun(const RunRecord& record, bool isTasksRun, int number) {
    RunRecord own = isTasksRun ? record : RunRecord{.location = record.location, .addedMs = record.addedMs};
    const bool isNamedRun = record.shownRun == 0 || record.shownRun >= number;
    own.alias = isNamedRun ? record.alias : QString();
    own.annotation = isNamedRun ? record.annotation : Annotation();
    own.colour = isNamedRun ? record.colour : std::nullopt;
    own.dismissed = isNamedRun ? record.dismissed : QStringList();
    return own;
}

/// The trainer whose log or event texts these are. `printer` is the one that the log shows, or null.
const Trainer& trainerOfOutput(const Trainer* printer, const Texts& texts) {
    const auto writer = std::ranges::find_if(allTrainers(), [&](const Trainer* trainer) {
        return trainer == printer || (trainer->profile().isKnownByEventTexts && trainer->code().settingsIn(texts));
    });
    return writer == allTrainers().end() ? genericTrainer() : **writer;
}

/// Adds the settings and the plan. The command line is trusted most, also on who the trainer is. Then come the
/// settings that are `stored` in the folder, the event files' texts, and the console.
void addSettings(RunData& data, const QVariantMap& stored, QVariantMap saved) {
    StartCommand& start = data.startedWith;
    JobPlan job;
    const bool isEchoed = start.command.isEmpty();
    if (isEchoed)
        start.command = splitEchoedCommand(data.current().console().command, stored);
    if (const auto known = recogniseCommand(start.command)) {
        start.flags = isEchoed ? parseFlags(known->invocation.arguments) : start.flags;
        job = known->trainer->planOf(known->invocation, start.flags);
        data.trainer = known->trainer;
    }

    QVariantMap written = data.trainer->code().settingsIn(data.texts).value_or(data.loggedSettings);
    written.insert(data.printedSettings);
    // What was saved with the weights may be an earlier launch's, so everything else overrides it.
    for (const Flag& flag : std::as_const(start.flags))
        saved.remove(flag.name);
    saved.insert(maskSecrets({}, written).toMap());
    written = std::move(saved);
    written.insert(stored);
    data.settings = maskSecrets({}, data.hyperparameters).toMap();
    data.settings.insert(written);
    data.settingsAndFlags = data.settings;
    for (const Flag& flag : std::as_const(start.flags)) {
        if (data.settings.value(flag.name).isNull())
            data.settingsAndFlags[flag.name] = flag.value;
    }

    RunPlan& plan = data.plan = data.trainer->planOf(written);
    if (data.task && !data.task->taskType.isEmpty())
        plan.taskType = data.task->taskType;
    if (data.task && !data.task->model.isEmpty())
        plan.model = data.task->model;
    plan.taskType = plan.taskType.isEmpty() ? job.taskType : plan.taskType;
    plan.model = plan.model.isEmpty() ? job.model : plan.model;
}

} // namespace

RunData selectRun(const RunContext& context, const QString& machineName, const RunFolder& folder,
                  const FileContents& files, const LogContents& log, Joiner& joiner) {
    const RunLocation& location = context.record.location;
    const qint64 taskStartMs = taskStartOf(context);
    std::vector<RunParts> runs =
        runsInFolder(files, log,
                     {.folder = location.folder,
                      .plan = folder.trainer().planOf(folder.settings()),
                      .liesInFolder = location.folder.isEmpty() || isWithin(log.path, location.folder),
                      .isNamedOrLive = context.task || !location.logFile.isEmpty(),
                      .taskStartMs = taskStartMs});
    if (files.record.status == ReportedStatus::None && beginsNewRun(context, runs.back(), machineName)) {
        RunParts next{.isLogOwn = true};
        if (Launches& printed = runs.back().printed; !printed.empty() && !(printed.back().lastStep() > 0)) {
            next.printed = {printed.back()};
            next.printed.back().startStep = 0;
            printed.pop_back();
        }
        if (runs.back().hasOnlyDocuments())
            runs.pop_back();
        runs.push_back(std::move(next));
    }

    RunData data;
    const size_t newest = newestOf(runs, context.task, machineName);
    const size_t index = location.number > 0 ? size_t(location.number) - 1 : newest;
    data.count = int(runs.size());
    data.isNewest = index == newest;
    data.number = index < runs.size() ? int(index) + 1 : 0;
    const RunParts none;
    const RunParts& parts = index < runs.size() ? runs[index] : none;
    data.task = data.isNewest ? context.task : std::nullopt;
    const bool isTasksRun =
        data.task ||
        (index < runs.size() &&
         (context.record.taskSeenMs == 0 ? data.isNewest : isRememberedTasksRun(runs, index, context.record)));
    data.record = recordOfRun(context.record, isTasksRun, data.number);
    data.beganMs = beginningOf(parts, isTasksRun ? taskStartMs : 0);
    data.nextBeganMs =
        index + 1 < runs.size() ? beginningOf(runs[index + 1], index + 2 == runs.size() ? taskStartMs : 0) : 0;

    // The folder's files of settings are those of the last launch that wrote them.
    const bool hasStoredSettings =
        index + 1 == runs.size() &&
        !differInDefiningSetting(runs.size() > 1 ? folder.settings() : QVariantMap(), recordedSettings(parts.events)) &&
        (index == 0 || folder.settingsModifiedMs() >= runs[index - 1].modifiedMs() ||
         runs[index - 1].modifiedMs() >= parts.modifiedMs());
    const QVariantMap stored = hasStoredSettings ? folder.settings() : QVariantMap();
    data.startedWith = data.task && !data.task->command.isEmpty() ? data.task->startCommand() : data.record.startedWith;
    const QString loadsBest = u"load_best_model_at_end"_s;
    static_cast<JoinedRun&>(data) =
        joinRun(parts, joiner, stored.value(loadsBest, flagValue(data.startedWith.flags, loadsBest)).toBool(),
                isTasksRun ? taskStartMs : 0);

    data.reported =
        parts.documents.empty() || files.record.status == ReportedStatus::None ? data.current().end : files.record;
    data.hasLog = !parts.printed.empty() || (data.task && !log.launches.empty());
    data.isLogOwn = parts.isLogOwn;
    data.endsLog = data.current().log && data.current().log->serial == log.launches.back().console().serial;
    data.progressLogMs = data.hasLog ? log.progressMs : 0;
    data.launchedMs = qMax(std::ranges::max_element(data.launches, {}, &Launch::startMs)->startMs,
                           hasStoredSettings ? folder.settingsModifiedMs() : 0);
    data.trainer = &folder.trainer();
    if (data.trainer == &genericTrainer())
        data.trainer = &trainerOfOutput(parts.printed.empty() ? nullptr : log.trainer, data.texts);
    const bool hasSavedSettings = !parts.documents.empty() || (files.documents.empty() && data.isNewest && !data.task);
    addSettings(data, stored, hasSavedSettings ? files.savedSettings : QVariantMap());
    return data;
}

} // namespace tw
