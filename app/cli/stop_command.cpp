#include "analysis/resuming.h"
#include "base/lists.h"
#include "base/shell.h"
#include "commands.h"
#include "engine/named_job.h"
#include "engine/notices/notice.h"
#include "follower.h"
#include "platform/this_program.h"

namespace tw::cli {
namespace {

/// True if the target is the task's pid or its log, so that no folder was needed to find the task.
bool namesTheTask(const Host& host, const Task& task, const Options& options) {
    return task.hasPid(options.target.toLongLong()) || jobIdIn(options.target) ||
           (!task.sharesLog && host.canonical(absoluteOn(host, options.target)) == task.output.path);
}

bool confirm(const Task& task, const RunDetail& run, bool awaitsCheckpoint) {
    constexpr qsizetype kShownCharacters = 150;
    const bool isJob = task.isWholeJob();
    if (task.job && isJob)
        printError((QStringList{task.job->title(), task.job->label()} + task.job->facts()).join(u" · "_s));
    for (const Process& process : task.processes)
        printError(u"%1  %2"_s.arg(process.id.pid, 8).arg(cutToLength(shortCommand(process.argv), kShownCharacters)));
    if (!task.isOwn)
        printError(Tr::tr("This task belongs to %1.").arg(task.owner.name));
    if (run.phase.kind == Phase::Saving && !awaitsCheckpoint)
        printError(Tr::tr("A checkpoint is being written, and stopping now would spoil it. See --after-checkpoint."));
    else if (const QString risk = workAtRisk(run); !risk.isEmpty() && !awaitsCheckpoint)
        printError(risk);
    if (!isTerminal(stdin)) {
        printError(
            isJob ? Tr::tr("Nothing was stopped: there is no terminal to ask on. Add --yes to cancel this job.")
                  : Tr::tr("Nothing was stopped: there is no terminal to ask on. Add --yes to stop these processes."));
        return false;
    }
    if (isJob)
        printError(awaitsCheckpoint ? Tr::tr("Cancel this whole job after the next checkpoint? [y/N]")
                                    : Tr::tr("Stopping saves no checkpoint. Cancel this whole job? [y/N]"));
    else
        printError(
            awaitsCheckpoint ? Tr::tr("Stop these processes after the next checkpoint? [y/N]")
            : task.isOnWindows
                ? Tr::tr(
                      "They get Ctrl-C if that harms no other program, and are otherwise forced at once. Stop these processes? [y/N]")
                : Tr::tr("Only a trainer that saves on SIGTERM saves now. Stop these processes? [y/N]"));
    const bool agrees = QStringList{u"y"_s, u"yes"_s, u"是"_s}.contains(readTypedLine().trimmed(), Qt::CaseInsensitive);
    if (!agrees)
        printError(Tr::tr("Nothing was stopped."));
    return agrees;
}

} // namespace

QString obstacleToGuard(const Task& task, const GuardRules& rules) {
    QString obstacle = rules.obstacleFor(task);
    if (obstacle.isEmpty() || !task.isFolderGuessed)
        return obstacle;
    QStringList attach{u"trainwatch-cli"_s, u"attach"_s, topPidOf(task).toString(), u"--folder"_s, task.runDir};
    if (!task.hostName.isEmpty())
        attach << u"--host"_s << task.hostName;
    return obstacle + u'\n' + Tr::tr("If that is its folder, confirm it: %1").arg(shellJoin(attach));
}

void printIfNew(const QString& warning, QString& last) {
    if (std::exchange(last, warning) != warning && !warning.isEmpty())
        printError(warning);
}

bool isStoppable(const Host& host, const RunContext& context, const Options& options) {
    const Task task = context.task.value_or(Task());
    if (const QString obstacle = obstacleToGuard(task, {options.stopOn, options.afterCheckpoint});
        !obstacle.isEmpty()) {
        printError(obstacle);
        return false;
    }
    if (task.isFolderGuessed && !namesTheTask(host, task, options)) {
        printError(
            Tr::tr("It is only a guess that the task %1 writes %2, so nothing was stopped. Name the task by its pid.")
                .arg(topPidOf(task).toString(), task.runDir));
        return false;
    }
    if (!context.task)
        printError(Tr::tr("No task is known to write %1, so nothing was stopped. See trainwatch-cli tasks.")
                       .arg(context.record.location.path()));
    else if (!mayStop(host, *context.task))
        printError(obstacleToStop(host, *context.task));
    return context.task && mayStop(host, *context.task);
}

ExitStatus stopTask(const HostPtr& host, const RunContext& context, const Options& options) {
    if (!isStoppable(*host, context, options) || !context.task)
        return CouldNot;
    if (!namesTheTask(*host, *context.task, options) && !context.task->rivals.isEmpty()) {
        QStringList pids{QString::number(context.task->id.pid)};
        for (const qint64 pid : context.task->rivals)
            pids += QString::number(pid);
        printError(Tr::tr("Several tasks write %1, so nothing was stopped. Name one by its pid: %2.")
                       .arg(context.task->runDir, pids.join(", "_L1)));
        return CouldNot;
    }
    std::ranges::for_each(context.task->cautionsOnStop(), printError);
    Follower follower(host, context);
    if (!options.yes && !confirm(*context.task, *follower.read(), options.afterCheckpoint))
        return CouldNot;
    Task task = *context.task;
    if (options.afterCheckpoint) {
        printError(Tr::tr("Waiting for the next checkpoint. Ctrl-C leaves the task running."));
        QObject::connect(&follower.engine(), &Engine::guardTriggered, [&](const Task& current) { task = current; });
        (void)follower.read();
        follower.engine().send(command::SetGuard{task.id, {{}, true, stopRulesOf(options)}});
    } else {
        follower.engine().send(command::Stop{task, stopRulesOf(options)});
    }
    QString obstacle;
    Follower::runUntil([&] {
        if (options.afterCheckpoint)
            printIfNew(obstacleToGuard(follower.read()->task.value_or(Task()), {{}, true}), obstacle);
        const bool hasEndedFirst =
            options.afterCheckpoint && !follower.isStopping() && follower.read()->task.value_or(Task()).id != task.id;
        return follower.stopOutcome() || hasEndedFirst;
    });
    if (!follower.stopOutcome()) {
        printError(Tr::tr("The task ended before its next checkpoint, so nothing was stopped."));
        return CouldNot;
    }
    const StopProgress outcome = follower.stopOutcome().value_or(StopProgress());
    const QVariantList survivors =
        mapped(outcome.alive, [](const auto& each) { return QVariant(each.process.id.pid); });
    if (options.json)
        printJson([&](JsonWriter& json) {
            json.beginObject()
                .field("pid", topPidOf(task))
                .textField("run_dir", task.runDir)
                .field("survivors", survivors)
                .endObject();
        });
    else if (outcome.hasSucceeded())
        printLine(task.isWholeJob() ? Tr::tr("Stopped. The job has ended.")
                                    : Tr::tr("Stopped. No process of this task is left."));
    return outcome.hasSucceeded() ? Done : CouldNot;
}

} // namespace tw::cli
