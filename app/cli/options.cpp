#include "options.h"

#include "../common/option_table.h"
#include "console.h"
#include "engine/guard.h"
#include "hosts/clusters/ray_api.h"
#include "trainers/trainer.h"

#include <QRegularExpression>

namespace tw::cli {
namespace {

OptionEntry::Reader wholeNumberInto(std::optional<qint64>& number, const QString& error) {
    return [&number, error](const QString& value) {
        bool isNumber = false;
        number = value.toLongLong(&isNumber);
        return isNumber && *number >= 0 ? QString() : error;
    };
}

OptionEntry secondsOption(const QString& name, const QString& summary, std::optional<double>& seconds,
                          const QStringList& commands) {
    const auto read = [name, &seconds](const QString& value) {
        bool isNumber = false;
        seconds = value.toDouble(&isNumber);
        const bool isValid = isNumber && *seconds >= 0 && *seconds <= 1e9;
        return isValid ? QString() : Usage::tr("--%1 takes a number of seconds.").arg(name);
    };
    return {name, u"S"_s, summary, read, commands};
}

QList<CommandEntry> commandEntries() {
    return {
        {u"tasks"_s, {}, Usage::tr("list the training jobs that are running or queued")},
        {u"runs"_s, u"FOLDER"_s, Usage::tr("list the runs under a folder")},
        {u"status"_s, u"RUN"_s, Usage::tr("describe one run")},
        {u"scalars"_s, u"RUN"_s, Usage::tr("print every point")},
        {u"log"_s, u"RUN"_s, Usage::tr("print the log, with progress bars folded")},
        {u"stop"_s, u"RUN"_s, Usage::tr("end exactly that task"),
         u"It gets SIGTERM, a grace of 30 seconds, then SIGKILL. Without --grace, a save in progress is waited for."_s},
        {u"wait"_s, u"RUN"_s, Usage::tr("return when the run ends, and send notifications meanwhile")},
        {u"report"_s, u"RUN"_s, Usage::tr("print a report on the run in Markdown")},
        {u"compare"_s, u"RUN..."_s, Usage::tr("print the settings that differ, and the results")},
    };
}

QList<OptionEntry> optionEntries(Options& options) {
    const auto readGrep = [&options](const QString& value) {
        options.grep =
            std::make_shared<const LogPattern>(value, LogPattern::Options{.isRegex = true, .matchesCase = true});
        const QString error = options.grep->error();
        return error.isEmpty() ? error : Usage::tr("--grep takes a regular expression: %1").arg(error);
    };
    const auto readHost = [&options](const QString& value) {
        options.host = value;
        return value.isEmpty() ? describe({Problem::BadHostName}) : QString();
    };
    const auto readRay = [&options](const QString& value) {
        options.host = ray::dashboardName(value);
        return options.host.isEmpty() ? Usage::tr("--ray takes the address of a dashboard, such as http://head:8265.")
                                      : QString();
    };
    const QStringList tasks{u"tasks"_s};
    const QStringList scalars{u"scalars"_s};
    const QStringList log{u"log"_s};
    const QStringList stop{u"stop"_s};
    const QStringList wait{u"wait"_s};
    const QStringList compare{u"compare"_s};
    const QStringList onOneRun = QStringList{u"status"_s, u"report"_s} + scalars + log + stop + wait;
    return {
        {u"mine"_s, {}, Usage::tr("only your own jobs"), &options.onlyMine, tasks},
        {.name = u"explain"_s,
         .valueName = u"PID"_s,
         .summary = Usage::tr("say why that process is or is not a task"),
         .destination = wholeNumberInto(options.explainedPid, Usage::tr("--explain takes the pid of a process.")),
         .commands = tasks,
         .excludes = u"mine"_s,
         .details = u"For a task, it also says what tied it to its folder and its log, or why nothing did."_s},
        {u"watch"_s, {}, Usage::tr("again on each change"), &options.watch, {u"status"_s}},
        {u"tag"_s, u"TAG"_s, Usage::tr("only this tag; may be repeated"), &options.tags, scalars},
        {u"csv"_s, {}, Usage::tr("print CSV"), &options.csv, scalars + compare, {}, u"json"_s},
        {u"tail"_s, u"N"_s, Usage::tr("only the last N lines"),
         wholeNumberInto(options.tail, Usage::tr("--tail takes a number of lines.")), log},
        {u"follow"_s, {}, Usage::tr("go on printing as the log grows"), &options.follow, log},
        {.name = u"grep"_s,
         .valueName = u"REGEX"_s,
         .summary = Usage::tr("only the lines that match, with their numbers"),
         .destination = readGrep,
         .commands = log,
         .details = u"The syntax is RE2's."_s},
        {u"yes"_s, {}, Usage::tr("do not ask first"), &options.yes, stop},
        {u"force"_s, {}, Usage::tr("send SIGKILL at once"), &options.force, stop},
        {u"after-checkpoint"_s,
         {},
         Usage::tr("first wait for the next whole checkpoint"),
         &options.afterCheckpoint,
         stop},
        secondsOption(u"timeout"_s, Usage::tr("give up after S seconds"), options.timeoutSeconds, wait),
        {u"stop-on"_s, u"KIND,..."_s, Usage::tr("stop the run on such a finding, as zero_loss,non_finite"),
         &options.stopOn, wait, Guard::knownKinds()},
        secondsOption(u"grace"_s, Usage::tr("the seconds between SIGTERM and SIGKILL"), options.graceSeconds,
                      stop + wait),
        {u"json"_s, {}, Usage::tr("print JSON"), &options.json},
        {u"host"_s, u"HOST"_s, Usage::tr("look there, not on this machine"), readHost},
        {u"ray"_s,
         u"URL"_s,
         Usage::tr("ask this Ray dashboard, with the token in RAY_AUTH_TOKEN"),
         readRay,
         {},
         {},
         u"host"_s},
        {u"log"_s, u"FILE"_s, Usage::tr("the run's console log, if it is kept elsewhere"), &options.logFile, onOneRun},
        secondsOption(u"stall-after"_s, Usage::tr("call a live run stalled after S seconds without a step"),
                      options.stallSeconds, onOneRun + compare),
    };
}

} // namespace

std::variant<Options, ExitStatus> parseOptions(const QStringList& arguments) {
    Options options;
    options.language = applyLanguageOption(arguments);
    const OptionTable table{
        u"trainwatch-cli"_s, Usage::tr("COMMAND [OPTIONS]"), commandEntries(), optionEntries(options),
        Usage::tr("RUN is a run's folder, its logging folder, an event file, a log file, a pid,\n"
                  "slurm:JOBID or ray:JOBID. HOST:RUN is one on another host.\n"
                  "HOST is an SSH alias or user@host, docker/NAME or podman/NAME, or ALIAS/docker/NAME.")};
    const auto parsed = parseCall(table, arguments);
    const auto* call = std::get_if<ParsedCall>(&parsed);
    if (!call)
        return ExitStatus(std::get<int>(parsed));
    options.command = call->words.first();
    options.targets = call->words.mid(1);
    options.target = options.targets.value(0);
    static const QRegularExpression partOfJob(uR"(\bslurm:(\d+)\+\d+\z)"_s);
    if (const auto part = partOfJob.match(options.target);
        part.hasMatch() && (options.command == "stop"_L1 || !options.stopOn.isEmpty()))
        return ExitStatus(refuseCall(
            table.program,
            Usage::tr("A heterogeneous job is stopped only as a whole. Name it as slurm:%1.").arg(part.captured(1))));
    for (const Problem& problem : profileProblems())
        printError(describe(problem));
    return options;
}

} // namespace tw::cli
