#include "base/secrets.h"
#include "commands.h"

namespace tw::cli {
namespace {

/// Of several processes, since the ranks that a scheduler started one by one are each examined alone.
QStringList sentencesOn(const Reasons& reasons, Reasons::Topic topic, const QList<Process>& processes) {
    QStringList sentences;
    for (const Process& process : processes) {
        for (const QString& sentence : reasons.about(topic, process.id.pid))
            sentences += maskSecrets(sentence);
    }
    sentences.removeDuplicates();
    return sentences;
}

void printSection(const QString& heading, const QStringList& sentences) {
    printLine(maskSecrets(heading));
    for (const QString& sentence : sentences)
        printLine("  "_L1 + sentence);
}

} // namespace

ExitStatus explainProcess(const HostPtr& host, qint64 pid, const Options& options) {
    const auto reasons = Reasons::recording();
    const QList<Task> tasks =
        TaskFinder(host, TaskFinder::kUsualTimeLimit, reasons).scan(RunStore().of(*host).load().catalog);
    const auto task = std::ranges::find_if(tasks, [pid](const Task& candidate) { return candidate.hasPid(pid); });
    const bool isInTask = task != tasks.end();
    const QStringList onProcess = sentencesOn(reasons, Reasons::OnProcess, {Process{.id = {pid}}});
    const QStringList onFolder = sentencesOn(reasons, Reasons::OnFolder, isInTask ? task->processes : QList<Process>());
    const QStringList onLog = sentencesOn(reasons, Reasons::OnLog, isInTask ? task->processes : QList<Process>());
    if (onProcess.isEmpty()) { // Every process that the scan saw has a reason.
        printError(Tr::tr("No process %1 can be seen. It may have ended, or run on another host.").arg(pid));
        return WrongCall;
    }
    if (options.json) {
        printJson([&](JsonWriter& json) {
            writeTask(json.beginObject().field("pid", pid).key(u"task"_s),
                      isInTask ? std::optional(*task) : std::nullopt);
            json.key(u"reasons"_s).beginObject();
            json.field("process", onProcess).field("folder", onFolder).field("log", onLog).endObject().endObject();
        });
    } else if (!isInTask) {
        printSection(Tr::tr("Process %1 is not part of a task.").arg(pid), onProcess);
    } else {
        const qint64 top = task->processes.first().id.pid;
        printSection(top == pid ? Tr::tr("Process %1 is a task.").arg(pid)
                                : Tr::tr("Process %1 is part of the task %2.").arg(pid).arg(top),
                     onProcess);
        printSection(task->runDir.isEmpty() ? Tr::tr("The task is tied to no folder.")
                                            : Tr::tr("The task's folder is %1.").arg(task->runDir),
                     onFolder);
        printSection(task->output.path.isEmpty() ? Tr::tr("The task has no log.")
                                                 : Tr::tr("The task's log is %1.").arg(task->output.path),
                     onLog);
        printWarnings(task->problems);
    }
    return Done;
}

} // namespace tw::cli
