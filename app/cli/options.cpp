#include "options.h"

#include "../common/option_table.h"
#include "engine/guard.h"
#include "engine/history/history_store.h"
#include "model/host_spec.h"
#include "trainers/trainer.h"

#include <QRegularExpression>

namespace tw::cli {
namespace {

QList<CommandEntry> commandEntries() {
    return {
        {u"tasks"_s, {}, Tr::tr("list the training jobs that are running or queued")},
        {u"attach"_s, u"PID"_s, Tr::tr("watch that job as a task, or give it a folder or a log")},
        {u"runs"_s, u"FOLDER"_s, Tr::tr("list the runs under a folder")},
        {u"status"_s, u"RUN"_s, Tr::tr("describe one run")},
        {u"scalars"_s, u"RUN"_s, Tr::tr("print every point")},
        {u"history"_s, u"RUN"_s, Tr::tr("print what the job has used of GPUs, processor and memory")},
        {u"media"_s, u"RUN"_s, Tr::tr("list or save histograms, images and tables")},
        {u"log"_s, u"RUN"_s, Tr::tr("print the log, with progress bars folded")},
        {u"stacks"_s, u"RUN"_s, Tr::tr("show where each rank of a live job stands")},
        {u"stop"_s, u"RUN"_s, Tr::tr("end exactly that task")},
        {u"wait"_s, u"RUN"_s, Tr::tr("return when the run ends, and send notifications meanwhile")},
        {u"watch"_s, {}, Tr::tr("watch all your jobs with no window: notify, guard and record")},
        {u"rules"_s, {}, Tr::tr("list what else you want to be told of")},
        {u"report"_s, u"RUN"_s, Tr::tr("print a report on the run in Markdown")},
        {u"compare"_s, u"RUN..."_s, Tr::tr("print the settings that differ, and the results")},
        {u"storage"_s, {}, Tr::tr("show the size of the history, limit it or clear it")},
    };
}

QList<OptionEntry> optionEntries(Options& options) {
    const auto readGrep = [&options](const QString& value) {
        options.grep =
            std::make_shared<const LogPattern>(value, LogPattern::Options{.isRegex = true, .matchesCase = true});
        const QString error = options.grep->error();
        return error.isEmpty() ? error : Tr::tr("--grep takes a regular expression: %1").arg(error);
    };
    const auto readHost = [&options](const QString& value) {
        options.host = value;
        return value.isEmpty() ? describe({Problem::BadHostName}) : QString();
    };
    const auto readRay = [&options](const QString& value) {
        options.host = dashboardName(value);
        return options.host.isEmpty() ? Tr::tr("--ray takes the address of a dashboard, such as http://head:8265.")
                                      : QString();
    };
    const auto readLimit = [&options](const QString& value) {
        options.limitMiB = value.toLongLong();
        return options.limitMiB >= HistoryStore::kLeastLimitMiB && options.limitMiB <= HistoryStore::kMostLimitMiB
                   ? QString()
                   : Tr::tr("--limit takes a whole number of MiB from %1 to %2.")
                         .arg(HistoryStore::kLeastLimitMiB)
                         .arg(HistoryStore::kMostLimitMiB);
    };
    const auto readUnder = [&options](const QString& value) {
        options.under = value; // An unset shell variable must not widen a guard to every job.
        return value.isEmpty() ? Tr::tr("--under takes a folder.") : QString();
    };
    const auto readHtml = [&options](const QString& value) {
        options.htmlFile = value;
        return value.isEmpty() ? Tr::tr("--html takes a file.") : QString();
    };
    const auto readRule = [&options](const QString& value) {
        options.addedRule = parseUserRule(value);
        return options.addedRule
                   ? QString()
                   : Tr::tr(
                         "--add takes a rule such as \"eval_loss below 0.5\", \"reward above 3\" or \"4 gpus free\".");
    };
    const QString onOneRun = u"status scalars history media log stacks stop wait report"_s;
    return {
        {u"mine"_s, Tr::tr("only your own jobs"), &options.onlyMine, u"tasks"_s, {}, u"explain"_s},
        {u"other"_s,
         Tr::tr("your other Python jobs, which show no training"),
         &options.listsOtherJobs,
         u"tasks"_s,
         {},
         u"explain"_s},
        {u"explain PID"_s, Tr::tr("say why that process is or is not a task"), &options.explainedPid, u"tasks"_s},
        {u"watch"_s, Tr::tr("again on each change"), &options.watch, u"status"_s},
        {u"tag TAG"_s, Tr::tr("only this tag; may be repeated"), &options.tags, u"scalars media"_s},
        {u"save FOLDER"_s, Tr::tr("write them as files into that folder"), &options.saveFolder, u"media"_s},
        {u"csv"_s, Tr::tr("print CSV"), &options.csv, u"scalars history compare"_s, {}, u"json"_s},
        {u"html FILE"_s,
         Tr::tr("write a web page with the charts into that file"),
         readHtml,
         u"report compare"_s,
         {},
         u"json"_s},
        {u"tail N"_s, Tr::tr("only the last N lines"), &options.tail, u"log history"_s},
        {u"follow"_s, Tr::tr("go on printing as the log grows"), &options.follow, u"log"_s},
        {u"grep REGEX"_s, Tr::tr("only the lines that match, with their numbers"), readGrep, u"log"_s},
        {u"yes"_s, Tr::tr("do not ask first"), &options.yes, u"stop"_s},
        {u"force"_s, Tr::tr("kill the processes at once"), &options.force, u"stop"_s},
        {u"after-checkpoint"_s, Tr::tr("first wait for the next checkpoint"), &options.afterCheckpoint, u"stop"_s},
        {u"timeout S"_s, Tr::tr("give up after S seconds"), &options.timeoutSeconds, u"wait"_s},
        {u"stop-on KIND,..."_s, Tr::tr("stop the run on such a finding, as zero_loss,non_finite"), &options.stopOn,
         u"wait watch"_s, Guard::knownKinds()},
        {u"grace S"_s, Tr::tr("the seconds between asking the processes to end and killing them"),
         &options.graceSeconds, u"stop wait watch"_s},
        {u"under FOLDER"_s, Tr::tr("only the runs under that folder"), readUnder, u"watch"_s},
        {u"background"_s, Tr::tr("start it with no terminal, and return"), &options.inBackground, u"watch"_s},
        {u"at-login on|off"_s, Tr::tr("have the system start it"), &options.atLogin, u"watch"_s, {u"on"_s, u"off"_s}},
        {u"status"_s, Tr::tr("say what is watching, and which jobs are guarded"), &options.showsStatus, u"watch"_s},
        {u"end"_s, Tr::tr("end the watcher"), &options.endsWatcher, u"watch"_s},
        {u"clear-guards"_s, Tr::tr("turn the stored guards off"), &options.clearsGuards, u"watch"_s},
        {u"add RULE"_s, Tr::tr("add one, as \"eval_loss below 0.5\" or \"4 gpus free\""), readRule, u"rules"_s},
        {u"run RUN"_s, Tr::tr("keep the new rule to that run"), &options.ruleRun, u"rules"_s},
        {u"remove N"_s, Tr::tr("remove the rule with that number"), &options.removedRule, u"rules"_s},
        {u"limit MIB"_s, Tr::tr("let the history take at most that many MiB"), readLimit, u"storage"_s},
        {u"clear"_s, Tr::tr("delete the history; names and notes stay"), &options.clears, u"storage"_s},
        {u"json"_s, Tr::tr("print JSON"), &options.json},
        {u"host HOST"_s, Tr::tr("look there, not on this machine"), readHost, {}, {}, u"ray"_s},
        {u"ray URL"_s, Tr::tr("ask this Ray dashboard, with the token in RAY_AUTH_TOKEN"), readRay},
        {u"log FILE"_s, Tr::tr("the run's console log, if it is kept elsewhere"), &options.logFile,
         onOneRun + " attach"_L1},
        {u"folder FOLDER"_s, Tr::tr("the folder that the job writes"), &options.folder, u"attach"_s},
        {u"stall-after S"_s, Tr::tr("call a live run stalled after S seconds without a step"), &options.stallSeconds,
         onOneRun + " compare"_L1},
    };
}

/// What the table cannot check. Empty if the options fit together.
QString conflictIn(const Options& options) {
    const QList<bool> forms{options.inBackground, options.showsStatus, options.endsWatcher, options.clearsGuards,
                            !options.atLogin.isEmpty()};
    if (forms.count(true) > 1)
        return Tr::tr("Choose one of --background, --at-login, --status, --end and --clear-guards.");
    if (!options.stopOn.isEmpty() && (options.showsStatus || options.endsWatcher || options.clearsGuards))
        return Tr::tr("--stop-on applies only to a watcher that is being started.");
    if (options.csv && !options.htmlFile.isEmpty())
        return Tr::tr("Choose one of --%1 and --%2.").arg("csv"_L1, "html"_L1);
    if (!options.ruleRun.isEmpty() && (!options.addedRule || options.addedRule->kind == UserRule::FreeDevices))
        return Tr::tr("--run applies only to a new rule on a metric.");
    return {};
}

} // namespace

Options parseOptions(const QStringList& arguments) {
    Options options;
    applyLanguageOption(arguments);
    const OptionTable table{
        u"trainwatch-cli"_s, Tr::tr("COMMAND [OPTIONS]"), commandEntries(), optionEntries(options),
        Tr::tr("RUN is a run's folder, its logging folder, an event file, a log file, a pid,\n"
               "slurm:JOBID or ray:JOBID. HOST:RUN is one on another host.\n"
               "HOST is an SSH alias or user@host, docker/NAME or podman/NAME, or ALIAS/docker/NAME.")};
    options.targets = parseCall(table, arguments);
    options.command = options.targets.takeFirst();
    options.target = options.targets.value(0);
    static const QRegularExpression partOfJob(uR"(\bslurm:(\d+)\+\d+\z)"_s);
    if (const auto part = partOfJob.match(options.target);
        part.hasMatch() && (options.command == "stop"_L1 || !options.stopOn.isEmpty()))
        refuseCall(
            table.program,
            Tr::tr("A heterogeneous job is stopped only as a whole. Name it as slurm:%1.").arg(part.captured(1)));
    if (const QString conflict = conflictIn(options); !conflict.isEmpty())
        refuseCall(table.program, conflict);
    for (const Problem& problem : profileProblems())
        printError(describe(problem));
    return options;
}

} // namespace tw::cli
