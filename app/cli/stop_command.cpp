#include "commands.h"
#include "console.h"
#include "control/stopper.h"
#include "host/this_program.h"
#include "text/shell.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QThread>

#include <iostream>

namespace tw::cli {
namespace {

struct Stop {
    Q_DECLARE_TR_FUNCTIONS(Stop)
};

bool confirm(const Task& task) {
    constexpr qsizetype kShownCharacters = 150;
    for (const Process& process : task.processes) {
        const QString command = shortCommand(process.argv);
        printError(
            u"%1  %2"_s.arg(process.id.pid, 8)
                .arg(command.size() > kShownCharacters ? QString(command.left(kShownCharacters) + u'…') : command));
    }
    if (!task.isOwn)
        printError(Stop::tr("This task belongs to %1.").arg(task.owner.name));
    if (!isTerminal(stdin)) {
        printError(Stop::tr("Nothing was stopped: there is no terminal to ask on. Add --yes to stop these processes."));
        return false;
    }
    printError(Stop::tr("Stopping saves no checkpoint. Stop these processes? [y/N]"));
    std::string answer;
    std::getline(std::cin, answer);
    const bool agrees =
        QStringList{u"y"_s, u"yes"_s, u"是"_s}.contains(QString::fromStdString(answer).trimmed(), Qt::CaseInsensitive);
    if (!agrees)
        printError(Stop::tr("Nothing was stopped."));
    return agrees;
}

Problems recordStop(const Host& host, const Task& task) {
    if (!isWorthRemembering(host, task))
        return {};
    return RunStore()
        .update({[&](Memory& memory) {
            RunMemo& memo = memory.remember({task.runDir, {}});
            memo.noteTask(task);
            memo.stoppedMs = QDateTime::currentMSecsSinceEpoch();
        }})
        .problems;
}

} // namespace

ExitStatus stopTask(const HostPtr& host, const RunContext& context, const Options& options) {
    if (!context.task) {
        printError(
            Stop::tr("No task on this machine is known to write %1, so nothing was stopped. See trainwatch-cli tasks.")
                .arg(context.memo.location.path()));
        return CouldNot;
    }
    const Task& task = *context.task;
    if (!mayStop(*host, task)) {
        printError(Stop::tr("This task belongs to %1. Only its owner or root can stop it.").arg(task.owner.name));
        return CouldNot;
    }
    if (!options.yes && !confirm(task))
        return CouldNot;

    const double grace = options.force ? 0 : options.graceSeconds.value_or(kDefaultGraceSeconds);
    Stopper stopper(host, task, std::chrono::milliseconds(qint64(grace * 1000)));
    StopProgress progress = stopper.advance();
    (void)recordStop(*host, task); // Now, in case this program is interrupted while it waits.
    for (auto phase = progress.phase; progress.phase != StopProgress::Done; progress = stopper.advance()) {
        if (std::exchange(phase, progress.phase) != progress.phase)
            printError(
                Stop::tr("The grace period is over. Forcing %n process(es).", nullptr, int(progress.alive.size())));
        QThread::msleep(100);
    }
    printWarnings(recordStop(*host, task));

    QVariantList survivors;
    for (const StopProgress::Survivor& survivor : progress.alive) {
        printError(StopProgress::describe(survivor));
        survivors += survivor.process.id.pid;
    }
    if (options.json)
        printJson([&](JsonWriter& json) {
            json.beginObject()
                .field("pid", task.id.pid)
                .textField("run_dir", task.runDir)
                .field("survivors", survivors)
                .endObject();
        });
    else if (survivors.isEmpty())
        printLine(Stop::tr("Stopped. No process of this task is left."));
    return survivors.isEmpty() ? Done : CouldNot;
}

} // namespace tw::cli
