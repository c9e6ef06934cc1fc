#include "commands.h"
#include "engine/attaching.h"

namespace tw::cli {

ExitStatus attachToJob(const HostPtr& host, const Options& options) {
    const HostScan scan = lookAt(host).scan;
    const qint64 pid = options.target.toLongLong();
    const auto hasThatPid = [pid](const Task& task) { return task.hasPid(pid); };
    const QList<Task> jobs = scan.tasks + scan.otherJobs;
    const auto job = std::ranges::find_if(jobs, hasThatPid);
    if (job == jobs.end()) {
        printError(Tr::tr("%1 is not the pid of a task or of another Python job. See trainwatch-cli tasks --other.")
                       .arg(options.target));
        return WrongCall;
    }
    QList<RunStore::Edit> edits{choosingJob(*job)};
    for (const QString& path : {options.folder, options.logFile}) {
        if (path.isEmpty())
            continue;
        const Result<Attachment> attachment = attachmentOf(*host, {.task = *job}, path, scan.tasks);
        if (!attachment)
            return refuse(attachment.problem());
        edits += attachment->store;
    }
    const Problems problems = RunStore().of(*host).update(edits).problems;
    printWarnings(problems);
    const QList<Task> tasks = lookAt(host).scan.tasks;
    const auto task = std::ranges::find_if(tasks, hasThatPid);
    if (task == tasks.end())
        return refuse({.kind = Problem::NoSuchTask, .position = pid});
    if (options.json) {
        printJson([&](JsonWriter& json) { writeTask(json, *task); });
    } else {
        printLine(Tr::tr("Process %1 is a task.").arg(topPidOf(*task).toString()));
        printLine(task->runDir.isEmpty() ? Tr::tr("The task is tied to no folder.")
                                         : Tr::tr("The task's folder is %1.").arg(task->runDir));
        printLine(task->output.path.isEmpty() ? Tr::tr("The task has no log.")
                                              : Tr::tr("The task's log is %1.").arg(task->output.path));
    }
    return problems.isEmpty() ? Done : CouldNot;
}

} // namespace tw::cli
