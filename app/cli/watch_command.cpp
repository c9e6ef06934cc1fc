#include "commands.h"
#include "follower.h"

#include "engine/named_job.h"
#include "engine/notices/webhook_request.h"
#include "engine/settings_file.h"
#include "engine/watching/watch_duties.h"
#include "hosts/local/local_host.h"
#include "platform/desktop.h"
#include "platform/this_program.h"

#include <QCoreApplication>
#include <QDateTime>

namespace tw::cli {
namespace {

void printNotice(const Notice& notice, bool asJson) {
    const QDateTime now = QDateTime::currentDateTime();
    if (asJson)
        write(view(buildRequest(WebhookService::Json, {}, {}, notice, now.toMSecsSinceEpoch()).body + '\n'));
    else
        printLine(QStringList{now.toString(u"yyyy-MM-dd HH:mm:ss"_s), notice.title, notice.body.simplified()}
                      .join("  "_L1)
                      .trimmed());
    std::fflush(stdout);
    endIfOutputIsClosed();
}

/// Keeps the engine's hosts in step with those that the window remembers.
void followRememberedHosts(Engine& engine, const QString& alwaysWatched) {
    auto* timer = new QTimer(&engine);
    const auto take = [&engine, timer, alwaysWatched,
                       known = std::make_shared<QStringList>()](const std::optional<QStringList>& names) {
        const QStringList before = std::exchange(*known, names.value_or(*known));
        for (const QString& name : *known + before) {
            if (!before.contains(name))
                engine.send(command::AddHost{name});
            else if (!known->contains(name) && name != alwaysWatched)
                engine.send(command::RemoveHost{name});
        }
        timer->start(std::chrono::seconds(10));
    };
    timer->setSingleShot(true);
    timer->callOnTimeout(timer, [timer, take] {
        executor().submit(
            timer, [] { return rememberedHosts(settingsPath()); }, take);
    });
    timer->start(0);
}

void printOutages(const Engine& engine) {
    QObject::connect(&engine, &Engine::hostsChanged, &engine, [&engine, lost = QSet<QString>()]() mutable {
        const QMap<QString, HostStatus> hosts = engine.hosts();
        for (const auto& [name, status] : hosts.asKeyValueRange()) {
            if (status.outage && !status.outage->isAsleep() && !lost.contains(name)) {
                printError(describe(problemOf(name, *status.outage)));
                lost += name;
            } else if (!status.outage && lost.remove(name)) {
                printError(Tr::tr("%1 is reachable again.").arg(name));
            }
        }
    });
}

void printGuardsWork(const Engine& engine, const WatchingProgram& self) {
    const auto nameOf = [&engine](const Task& task) {
        const SummaryPtr run = engine.snapshot(Engine::idOf(task));
        return run ? run->shownName() : runNameOf(task);
    };
    const auto say = [nameOf](const Task& task, const QString& sentence) {
        printError(Tr::tr("%1: %2").arg(nameOf(task), sentence));
    };
    QObject::connect(&engine, &Engine::guardTriggered, &engine, [say](const Task& task, const QString& kind) {
        say(task, kind.isEmpty() ? Tr::tr("The checkpoint is complete, so the task is being stopped.")
                                 : Tr::tr("The guard found %1 in new points, and is stopping the task.").arg(kind));
    });
    QObject::connect(&engine, &Engine::stopFinished, &engine, [say](const Task& task, const StopProgress& outcome) {
        for (const QString& sentence : outcome.shortcomings())
            say(task, sentence);
    });
    QObject::connect(
        &engine, &Engine::runChanged, &engine,
        [&engine, self, say, told = QHash<RunId, QString>()](const RunId& id, const SummaryPtr& run) mutable {
            const QString obstacle = run->task && self.covers({id.host, id.key})
                                         ? obstacleToGuard(*run->task, engine.guardOf(run->task->id))
                                         : QString();
            if (obstacle.isEmpty())
                told.remove(id);
            else if (std::exchange(told[id], obstacle) != obstacle)
                say(*run->task, obstacle);
        });
}

} // namespace

ExitStatus watchJobs(const Options& options, const QString& under) {
    std::ranges::for_each(mistakesInSettings(NotifyStore()), printError);
    quitOnTermination();
    platform::quitAtLogout();
    const WatchingProgram role{.kind = WatchingProgram::Watcher, .under = under, .stopOn = options.stopOn};
    PollingEngine engine({.host = std::make_shared<LocalHost>(),
                          .notifyStore = NotifyStore(),
                          .role = role,
                          .guardForAll = {options.stopOn, false, stopRulesOf(options)}});
    WatchDuties& duties = *engine.duties();
    QObject::connect(&engine, &Engine::problemArose, [](const Problem& problem) { printWarnings({problem}); });
    QObject::connect(&engine, &Engine::noticeFailed, printError);
    QObject::connect(duties.notifier(), &Notifier::announced,
                     [&options](const Notice& notice) { printNotice(notice, options.json); });
    QObject::connect(&duties.sync(), &WatchSync::askedToEnd, [] { QCoreApplication::exit(); });
    printOutages(engine);
    printGuardsWork(engine, role);
    const QString host = under.isEmpty() ? options.host : HostPath::parse(under).host;
    engine.send(command::AddHost{host});
    if (!engine.host(host))
        return WrongCall;
    if (under.isEmpty())
        followRememberedHosts(engine, host);
    if (isTerminal(stderr))
        printError(under.isEmpty()
                       ? Tr::tr("Watching your jobs. Ctrl-C ends this, and leaves them running.")
                       : Tr::tr("Watching the runs under %1. Ctrl-C ends this, and leaves them running.").arg(under));
    QCoreApplication::exec();
    engine.finishSending();
    const auto guarded = std::ranges::count_if(
        engine.tasks(), [&engine](const Task& task) { return engine.guardOf(task.id).isArmed(); });
    if (guarded > 0)
        printError(Tr::tr("%n job(s) will be guarded again whenever Trainwatch runs. To end that: "
                          "trainwatch-cli watch --clear-guards",
                          nullptr, int(guarded)));
    return Done;
}

} // namespace tw::cli
