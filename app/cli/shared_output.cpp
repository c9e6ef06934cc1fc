#include "commands.h"
#include "text/format.h"

namespace tw::cli {

QString isoTime(qint64 milliseconds) {
    return QDateTime::fromMSecsSinceEpoch(milliseconds, Qt::UTC).toString(Qt::ISODateWithMs);
}

QString stepsText(const RunSnapshot& run) {
    const QString step = run.step ? formatCount(*run.step) : u"-"_s;
    return run.maxSteps ? QString(step + u'/' + formatCount(*run.maxSteps)) : step;
}

void writeWarnings(JsonWriter& json, const Problems& problems) {
    json.key(u"warnings"_s).beginArray();
    for (const Problem& problem : problems)
        json.string(describe(problem));
    json.endArray();
}

void writeTask(JsonWriter& json, const Task& task) {
    json.beginObject().field("pid", task.id.pid).key(u"pids"_s).beginArray();
    for (const Process& process : task.processes)
        json.integer(process.id.pid);
    json.endArray().field("trainer", task.trainer->name()).textField("task_type", task.taskType);
    json.field("started", isoTime(task.startedMs)).field("command", task.command);
    json.textField("run_dir", task.runDir).textField("log_file", task.output.path);
    json.textField("model", task.model)
        .field("user", task.owner.name)
        .field("in_container", task.isContained)
        .field("demo", task.isDemo);
    writeWarnings(json, task.problems);
    json.endObject();
}

void writeRunSummary(JsonWriter& json, const RunSnapshot& run) {
    json.textField("run_dir", run.runDir)
        .field("name", run.name)
        .field("trainer", run.trainer)
        .textField("task_type", run.taskType);
    json.field("state", stateName(run.state())).field("step", run.step).field("max_steps", run.maxSteps);
}

} // namespace tw::cli
