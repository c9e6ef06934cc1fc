#include "analysis/verdicts.h"
#include "base/format.h"
#include "base/lists.h"
#include "base/paths.h"
#include "commands.h"
#include "model/finding.h"

namespace tw::cli {

QString isoTime(qint64 milliseconds) {
    return QDateTime::fromMSecsSinceEpoch(milliseconds).toUTC().toString(Qt::ISODateWithMs);
}

QString stepsText(const RunSummary& run) {
    const QString step = run.step ? formatCount(*run.step) : u"-"_s;
    return run.maxSteps ? QString(step + u'/' + formatCount(*run.maxSteps)) : step;
}

void writeWarnings(JsonWriter& json, const Problems& problems) {
    json.field("warnings", mapped(problems, [](const Problem& problem) { return describe(problem); }));
}

void writeFindings(JsonWriter& json, const RunSummary& run) {
    json.key(u"findings"_s).beginArray();
    for (const Finding& finding : run.findings) {
        const Cause& cause = finding.cause;
        json.beginObject()
            .field("kind", finding.kind())
            .field("severity", u"info warning error"_s.section(u' ', finding.level, finding.level));
        json.field("step", finding.step).field("rank", cause.rank).textField("file", finding.file);
        json.field("line", cause.line > 0 ? cause.line : QVariant())
            .field("evidence", evidenceOf(finding))
            .field("advice", adviceOf(finding));
        json.field("title", titleOf(finding))
            .field("count", finding.count)
            .field("ranks", QVariantList(cause.ranks.begin(), cause.ranks.end()));
        const Signature* signature = finding.signature();
        json.textField("category", signature ? signature->category : QString())
            .field("retry_helps", signature && finding.rule == Finding::Death ? signature->retryHelps : std::nullopt);
        json.key(u"own_frame"_s);
        if (const std::optional<CodePlace>& frame = cause.ownFrame) {
            json.beginObject().field("file", frame->file).field("line", frame->line);
            json.textField("function", frame->function).endObject();
        } else {
            json.null();
        }
        json.field("dismissed", finding.isDismissed).endObject();
    }
    json.endArray();
}

void printFinding(const Finding& finding) {
    printLine(QStringList{u"i "_s, u"! "_s, u"!! "_s}.at(finding.level) + headlineOf(finding));
    const QString place = finding.cause.line > 0
                              ? QString(shownPath(finding.file) + u':' + QString::number(finding.cause.line))
                              : QString();
    for (const QString& line :
         {place, evidenceOf(finding), ownFrameOf(finding), falloutOf(finding), adviceOf(finding)}) {
        if (!line.isEmpty())
            printLine("   "_L1 + line);
    }
}

void writeJob(JsonWriter& json, const std::optional<ClusterJob>& job) {
    json.key(u"job"_s);
    if (!job) {
        json.null();
        return;
    }
    const auto timeIf = [](bool applies, std::optional<qint64> ms) { return applies && ms ? isoTime(*ms) : QString(); };
    const bool isPending = job->status == ClusterJob::Pending;
    json.beginObject()
        .field("scheduler", job->isRay() ? u"ray"_s : u"slurm"_s)
        .field("id", job->id)
        .textField("name", job->name);
    json.field("status", statusName(job->status)).textField("reason", job->reason).textField("nodes", job->nodes);
    json.field("submitted", isoTime(job->submittedMs))
        .textField("expected_start", timeIf(isPending && !job->isRay(), job->startMs));
    json.textField("time_limit", timeIf(job->status == ClusterJob::Running, job->endMs))
        .field("restarts", job->restarts);
    json.textField("command", job->command).endObject();
}

QVariant topPidOf(const Task& task) { return task.processes.isEmpty() ? QVariant() : task.processes.first().id.pid; }

void writeTask(JsonWriter& json, const std::optional<Task>& known) {
    if (!known) {
        json.null();
        return;
    }
    const Task& task = *known;
    const auto pidOf = [](const Process& process) { return QVariant(process.id.pid); };
    json.beginObject().field("pid", topPidOf(task)).field("pids", mapped(task.processes, pidOf));
    json.field("trainer", task.trainer).textField("task_type", task.taskType);
    json.field("started", isoTime(task.startedMs)).field("command", task.command);
    json.textField("run_dir", task.runDir).textField("log_file", task.output.path);
    json.textField("model", task.model)
        .field("user", task.owner.name)
        .field("in_container", task.isContained)
        .field("demo", task.isDemo)
        .textField("host", task.hostName);
    json.field("notebook", task.isKernel).field("run_dir_guessed", task.isFolderGuessed);
    writeJob(json, task.job);
    writeWarnings(json, task.problems);
    json.endObject();
}

void writeRunSummary(JsonWriter& json, const RunSummary& run) {
    json.textField("run_dir", run.address())
        .textField("host", run.hostName)
        .field("name", run.shownName())
        .textField("trainer", run.trainer)
        .textField("task_type", run.taskType);
    json.field("state", stateName(run.state())).field("step", run.step).field("max_steps", run.maxSteps);
    const Verdict verdict = verdictOf(run);
    json.field("verdict", verdict.name()).textField("verdict_reason", verdict.reason);
    json.textField("project", run.project).textField("note", run.note).field("tags", run.tags);
}

} // namespace tw::cli
