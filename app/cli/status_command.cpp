#include "analysis/compare/plotted_runs.h"
#include "analysis/resuming.h"
#include "analysis/run_figures.h"
#include "analysis/scores.h"
#include "analysis/verdicts.h"
#include "base/format.h"
#include "base/lists.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "base/shell.h"
#include "commands.h"
#include "engine/checkpoint_commands.h"
#include "engine/report.h"
#include "follower.h"
#include "platform/this_program.h"

namespace tw::cli {
namespace {

void writeMetrics(JsonWriter& json, const RunDetail& run) {
    json.key(u"roles"_s).beginObject();
    for (auto role = run.roles.begin(); role != run.roles.end(); ++role)
        json.key(role.key()).string(*role);
    json.endObject().key(u"plots"_s).beginArray();
    for (const Plot& plot : run.plots) {
        if (const QStringList tags = mapped(plot.traces, &Trace::tag); !tags.isEmpty())
            json.beginObject().field("title", plot.title).field("tags", tags).endObject();
    }
    json.endArray().key(u"metrics"_s).beginObject();
    for (auto curve = run.curves.begin(); curve != run.curves.end(); ++curve) {
        const Series& line = curve->asLogged();
        if (line.isEmpty())
            continue;
        const Extent extent = line.extent();
        json.key(curve.key())
            .beginObject()
            .field("count", line.size())
            .field("last", QVariantList{line.last().step, line.last().value});
        json.field("min", extent.hasFinite() ? extent.min : QVariant())
            .field("max", extent.hasFinite() ? extent.max : QVariant())
            .endObject();
    }
    json.endObject();
}

void writeLaunches(JsonWriter& json, const RunDetail& run) {
    json.field("runs_in_folder", run.runCount).key(u"launches"_s).beginArray();
    for (const Launch& launch : run.launches) {
        json.beginObject().textField("started", launch.startMs > 0 ? isoTime(launch.startMs) : QString());
        json.field("first_step", launch.firstStep()).field("last_step", launch.lastStep());
        const QVariantList saved = mapped(launch.checkpoints, [](const auto& each) { return QVariant(each.step); });
        json.field("checkpoints", saved).endObject();
    }
    json.endArray();
}

void writeStatus(JsonWriter& json, const RunDetail& run) {
    writeRunSummary(json.beginObject(), run);
    json.textField("state_reason", explain(run.status))
        .textField("phase", run.phase.name())
        .textField("resumed_from", run.resumedFrom)
        .textField("log_file", run.logFile)
        .textField("logging_dir", run.loggingDir);
    writeTask(json.key(u"task"_s), run.task);
    writeJob(json, run.job);
    json.textField("unreachable_since", run.outage ? isoTime(run.outage->sinceMs) : QString());
    writeLaunches(json, run);
    json.field("seconds_per_step", run.secondsPerStep).field("eta_seconds", run.secondsLeft());
    json.field("epoch", latestOfRole(run, u"epoch"_s)).field("tokens_per_second", tokensPerSecond(run));
    json.textField("model", run.model);
    json.textField("updated", run.updatedMs ? isoTime(*run.updatedMs) : QString());
    for (const bool isEnvironment : {false, true}) {
        json.key(isEnvironment ? u"environment"_s : u"arguments"_s).beginObject();
        for (const Argument& argument : run.arguments) {
            if ((argument.origin == Argument::Environment) == isEnvironment)
                json.key(argument.name).value(argument.value);
        }
        json.endObject();
    }
    writeMetrics(json, run);
    json.key(u"texts"_s).beginObject();
    for (auto text = run.texts.begin(); text != run.texts.end(); ++text) {
        json.key(text.key()).beginArray();
        for (const TextEntry& entry : *text)
            json.value(QVariantList{entry.step, maskSecrets(entry.text)});
        json.endArray();
    }
    json.endObject();
    writeFindings(json, run);
    json.key(u"checks"_s).beginArray();
    for (const VerdictCheck& check : checksOf(run)) {
        json.beginObject().field("subject", check.subject);
        json.field("outcome", u"passed failed not_checked"_s.section(u' ', check.outcome, check.outcome)).endObject();
    }
    json.endArray();
    json.key(u"checkpoints"_s).beginArray();
    for (const Checkpoint& checkpoint : run.checkpoints) {
        json.beginObject()
            .field("step", checkpoint.epoch ? std::nullopt : std::optional(checkpoint.step))
            .field("epoch", checkpoint.epoch)
            .field("path", checkpoint.path)
            .field("bytes", checkpoint.bytes);
        json.field("condition", checkpoint.conditionName())
            .field("adapter", checkpoint.isAdapter)
            .field("written", isoTime(checkpoint.modifiedMs))
            .endObject();
    }
    const std::optional<Checkpoint> saved = lastGoodCheckpoint(run);
    const ResumeAdvice advice = saved ? resumeAdvice(run, *saved) : ResumeAdvice();
    json.endArray()
        .textField("resume_checkpoint", saved ? saved->path : QString())
        .textField("resume_command", advice.command)
        .textField("resume_note", advice.note);
    json.field("efficiency", run.efficiency).field("efficiency_estimates", run.estimates).key(u"ranks"_s).beginArray();
    for (const RankLocation& rank : run.ranks)
        json.beginObject().field("name", rank.name).field("host", rank.host).field("device", rank.device).endObject();
    json.endArray().key(u"scores"_s).beginObject();
    const Scores scores = scoresOf(run.curves, run.results);
    for (auto set = scores.begin(); set != scores.end(); ++set) {
        json.key(set.key()).beginObject();
        for (auto score = set->begin(); score != set->end(); ++score)
            json.key(score.key()).beginObject().field("latest", score->latest).field("best", score->best).endObject();
        json.endObject();
    }
    json.endObject();
    writeWarnings(json, run.problems);
    json.endObject();
}

void printStatus(const RunDetail& run) {
    QList<QStringList> rows;
    const auto add = [&](const QString& label, const QString& value) {
        if (!value.trimmed().isEmpty())
            rows += QStringList{label, value.trimmed()};
    };
    add(Tr::tr("Run"), run.shownName());
    add(Tr::tr("Note"), run.note);
    add(Tr::tr("Verdict"), verdictOf(run).line());
    add(Tr::tr("State"), stateText(run.state()));
    add({}, run.state() == State::Failed ? QString() : explain(run.status));
    add({}, run.outage ? describe(problemOf(run.hostName, *run.outage)) : QString());
    add(Tr::tr("Phase"), run.phase.text());
    add(Tr::tr("Trainer"), run.trainer + u' ' + run.taskType);
    add(Tr::tr("Model"), run.model);
    add(Tr::tr("Step"), stepsText(run));
    add(Tr::tr("Speed"), run.secondsPerStep ? formatSpeed(*run.secondsPerStep) : QString());
    add(Tr::tr("Time left"), run.secondsLeft() ? formatDuration(*run.secondsLeft()) : QString());
    add(Tr::tr("Updated"), run.updatedMs ? formatClock(QDateTime::fromMSecsSinceEpoch(*run.updatedMs)) : QString());
    add(Tr::tr("Host"), run.hostName);
    if (const std::optional<ClusterJob>& job = run.job)
        add(Tr::tr("Job"), (QStringList{job->title()} + (run.task ? job->facts() : QStringList())).join(u" · "_s));
    add(Tr::tr("Process"), run.task ? topPidOf(*run.task).toString() : QString());
    add(Tr::tr("Folder"), shownPath(run.address()));
    add(Tr::tr("Log"), shownPath(run.logFile));
    add(Tr::tr("Command"), shellJoin(run.startedWith.command));
    add(Tr::tr("Checkpoints"),
        run.state() == State::Finished || run.checkpoints.isEmpty() ? QString() : workAtRisk(run));
    const bool isCutShort = run.state() == State::Finished ? isSpoilt(run, run.step.value_or(0)) : isOver(run.state());
    if (const std::optional<Checkpoint> saved = isCutShort ? lastGoodCheckpoint(run) : std::nullopt) {
        const ResumeAdvice advice = resumeAdvice(run, *saved);
        add(Tr::tr("Resume from"), saved->path);
        add(Tr::tr("Resume with"), advice.command);
        add({}, advice.note);
    }
    printTable(rows);
    for (const Finding& finding : run.findings) {
        printLine({});
        printFinding(finding);
    }
    printLine({});
    rows = {{Tr::tr("METRIC"), Tr::tr("LAST"), Tr::tr("STEP"), Tr::tr("MIN"), Tr::tr("MAX"), Tr::tr("POINTS")}};
    for (auto curve = run.curves.begin(); curve != run.curves.end(); ++curve) {
        const Series& line = curve->line;
        const Extent extent = line.extent();
        const auto bound = [&](double value) { return extent.hasFinite() ? formatValue(value, 4) : u"-"_s; };
        if (!line.isEmpty())
            rows += QStringList{
                curve.key(),       formatValue(line.last().value, 4), formatCount(line.last().step), bound(extent.min),
                bound(extent.max), formatCount(line.size())};
    }
    if (rows.size() > 1)
        printTable(rows);
    else
        printLine(Tr::tr("No metrics have been logged."));
    printWarnings(run.problems);
}

/// Prints the run at once, and again whenever what it would print differs.
[[noreturn]] void watch(Follower& follower, bool asJson) {
    DetailPtr shown;
    std::string printed;
    while (true) {
        Follower::runUntil([&] { return follower.read() != shown; });
        const DetailPtr run = shown = follower.read();
        std::string text;
        JsonWriter json([&](std::string_view piece) { text += piece; });
        writeStatus(json, *run);
        if (text == printed)
            continue;
        if (asJson) {
            write(text + '\n');
        } else {
            write(isTerminal(stdout) ? "\x1B[H\x1B[2J" : printed.empty() ? "" : "\n");
            printStatus(*run);
        }
        printed = std::move(text);
        std::fflush(stdout);
    }
}

} // namespace

ExitStatus showStatus(const HostPtr& host, const RunContext& context, const Options& options) {
    Follower follower(host, context);
    if (options.watch)
        watch(follower, options.json);
    const DetailPtr run = follower.readOnceReachable();
    if (options.json)
        printJson([&](JsonWriter& json) { writeStatus(json, *run); });
    else
        printStatus(*run);
    return Done;
}

ExitStatus showReport(const HostPtr& host, const RunContext& context, const Options& options) {
    const DetailPtr run = Follower(host, context).readOnceReachable();
    if (!options.htmlFile.isEmpty()) {
        printWarnings(run->problems);
        return saveHtml(PlottedRuns(run), options.htmlFile);
    }
    if (options.json)
        printJson([&](JsonWriter& json) {
            json.beginObject().textField("run_dir", run->address()).field("markdown", reportOf(*run)).endObject();
        });
    else
        std::ranges::for_each(reportOf(*run).trimmed().split(u'\n'), printLine);
    printWarnings(run->problems);
    return Done;
}

} // namespace tw::cli
