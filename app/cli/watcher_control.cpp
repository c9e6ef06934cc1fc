#include "commands.h"

#include "../common/option_table.h"
#include "base/format.h"
#include "base/paths.h"
#include "engine/named_job.h"
#include "engine/notices/destinations.h"
#include "engine/watching/program_list.h"
#include "engine/watching/watch_store.h"
#include "engine/watching/watcher_launch.h"
#include "hosts/local/local_host.h"
#include "platform/this_program.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QThread>

// The forms of `watch` that return at once: they start, end or describe a watcher.
namespace tw::cli {
namespace {

QString ownWatchFolder() { return watchFolderIn(RunStore().folder()); }

/// What `--under` names, as the text of a HostPath. Empty if it was not given.
Result<QString> watchedFolderOf(const Options& options) {
    if (options.under.isEmpty())
        return QString();
    const LocalHost local;
    HostPath folder = hostPathOfArgument(options.under);
    folder.host = folder.host.isEmpty() ? options.host : folder.host;
    if (!folder.host.isEmpty()) {
        // The host may be out of reach when the watcher starts, so it is not asked what the path means.
        if (!isAbsolute(folder.path))
            refuseCall(u"trainwatch-cli"_s, Tr::tr("On another host, --under takes an absolute path."));
        return HostPath{folder.host, QDir::cleanPath(folder.path)}.text();
    }
    const QString path = absoluteOn(local, folder.path);
    if (const auto entries = local.list(path); !entries)
        return entries.problem();
    return local.canonical(path);
}

/// The command of a watcher with these options, which may be started in any folder.
QStringList commandLike(const Options& options, const QString& under) {
    QStringList words;
    if (!options.stopOn.isEmpty())
        words << u"--stop-on"_s << options.stopOn.join(u',');
    if (options.graceSeconds)
        words << u"--grace"_s << QString::number(*options.graceSeconds);
    if (!under.isEmpty())
        words << u"--under"_s << under;
    else if (!options.host.isEmpty())
        words << u"--host"_s << options.host;
    return watcherCommand(QCoreApplication::applicationFilePath(), words);
}

bool pollUntil(std::chrono::seconds limit, const std::function<bool()>& isDone) {
    const QDeadlineTimer end(limit);
    while (!isDone()) {
        if (end.hasExpired())
            return false;
        QThread::msleep(50);
    }
    return true;
}

QString lineAbout(const WatchingProgram& program) {
    const QString what = program.kind == WatchingProgram::Window ? Tr::tr("A window is watching while it is open")
                         : program.kind == WatchingProgram::Wait ? Tr::tr("A wait command is watching one run")
                         : program.under.isEmpty()
                             ? Tr::tr("A watcher is watching all your jobs")
                             : Tr::tr("A watcher is watching the runs under %1").arg(program.under);
    return Tr::tr("%1 (pid %2, since %3).")
        .arg(what, QString::number(program.pid), formatClock(QDateTime::fromMSecsSinceEpoch(program.startedMs)));
}

/// The kinds of finding on which the program will guard the jobs that it finds from now on.
QStringList guardedKindsOf(const WatchingProgram& program, const WatchState& state) {
    return state.wereGuardsClearedSince(program.startedMs, HostPath::parse(program.under)) ? QStringList()
                                                                                           : program.stopOn;
}

/// A watcher that cannot enter the list of programs, as on a full disk, could be neither shown nor ended.
std::optional<Problem> obstacleToListing() {
    return ProgramList(ownWatchFolder())
        .enter({.kind = WatchingProgram::Wait, .id = u"trial-%1"_s.arg(QCoreApplication::applicationPid())});
}

WatchState storedWatchState() {
    WatchStore store(ownWatchFolder());
    (void)store.update({});
    return store.state();
}

void writeWatchStatus(JsonWriter& json, const QList<WatchingProgram>& programs, const WatchState& state) {
    json.beginObject()
        .field("watching", std::ranges::count(programs, WatchingProgram::Watcher, &WatchingProgram::kind) > 0)
        .field("at_login", watchesAtLogin())
        .field("undelivered", qint64(std::ranges::count_if(state.notices, &StoredNotice::isWaiting)));
    json.key(u"programs"_s).beginArray();
    for (const WatchingProgram& program : programs) {
        json.beginObject().field("kind", program.kindName()).field("pid", program.pid);
        json.field("started", isoTime(program.startedMs)).textField("under", program.under);
        json.field("stop_on", guardedKindsOf(program, state)).endObject();
    }
    json.endArray().key(u"guards"_s).beginArray();
    for (const StoredGuard& guard : state.guards) {
        json.beginObject().field("run_id", guard.runId).field("stop_on", guard.rules.findingKinds);
        json.field("after_checkpoint", guard.rules.afterCheckpoint).endObject();
    }
    json.endArray().endObject();
}

void printWatchStatus(const QList<WatchingProgram>& programs, const WatchState& state) {
    for (const WatchingProgram& program : programs) {
        printLine(lineAbout(program));
        if (const QStringList kinds = guardedKindsOf(program, state); !kinds.isEmpty())
            printLine(Tr::tr("It will stop any job that it finds on: %1").arg(kinds.join(", "_L1)));
    }
    printLine(std::ranges::count(programs, WatchingProgram::Watcher, &WatchingProgram::kind) > 0
                  ? Tr::tr("To end the watcher: trainwatch-cli watch --end")
                  : Tr::tr("No watcher is running. To start one: trainwatch-cli watch --background"));
    if (watchesAtLogin())
        printLine(Tr::tr("A watcher starts when you log in."));
    for (const StoredGuard& guard : state.guards) {
        if (!guard.rules.findingKinds.isEmpty())
            printLine(Tr::tr("%1 will be stopped on: %2").arg(guard.runId, guard.rules.findingKinds.join(", "_L1)));
        if (guard.rules.afterCheckpoint)
            printLine(Tr::tr("%1 will be stopped after its next checkpoint.").arg(guard.runId));
    }
    if (const auto waiting = std::ranges::count_if(state.notices, &StoredNotice::isWaiting))
        printLine(Tr::tr("%n notification(s) have not been delivered yet.", nullptr, int(waiting)));
}

ExitStatus showWatchStatus(const Options& options) {
    WatchStore store(ownWatchFolder());
    (void)store.update({});
    if (const std::optional<Problem>& problem = store.problem())
        printWarnings({*problem});
    QList<WatchingProgram> programs = ProgramList(ownWatchFolder()).read();
    programs.removeIf([](const WatchingProgram& program) { return program.pid == 0; });
    WatchState state = store.state();
    state.guards.removeIf([&store](const QMap<QString, StoredGuard>::iterator& guard) {
        const ToldNews news = store.state().runs.value(guard->runId);
        return !guard->rules.isArmed() || (news.ending && !news.isLive && !news.ending->isRequeued);
    });
    if (options.json)
        printJson([&](JsonWriter& json) { writeWatchStatus(json, programs, state); });
    else
        printWatchStatus(programs, state);
    return Done;
}

/// What was done is said in a sentence, or shown by the new status in JSON.
ExitStatus concludeWith(const QString& sentence, const Options& options) {
    if (options.json)
        return showWatchStatus(options);
    printLine(sentence);
    return Done;
}

ExitStatus startWatcherNow(const Options& options, const QString& under) {
    ProgramList list(ownWatchFolder());
    const QList<WatchingProgram> before = list.read();
    const WatchState state = storedWatchState();
    const auto same = std::ranges::find_if(before, [&](const WatchingProgram& each) {
        return each.kind == WatchingProgram::Watcher && each.under == under &&
               (options.stopOn.isEmpty() || options.stopOn == guardedKindsOf(each, state));
    });
    if (same != before.end() && options.host.isEmpty()) {
        if (webhookFromEnvironment())
            printError(Tr::tr("A watcher that is already running keeps the TRAINWATCH_WEBHOOK that it started with."));
        return concludeWith(lineAbout(*same), options);
    }
    std::ranges::for_each(mistakesInSettings(NotifyStore()), printError);
    const Result<qint64> pid = startInBackground(commandLike(options, under), ownWatchFolder());
    if (!pid)
        return refuse(pid.problem());
    if (!pollUntil(std::chrono::seconds(15),
                   [&] { return std::ranges::count(list.read(), *pid, &WatchingProgram::pid) > 0; })) {
        printError(
            Tr::tr("The watcher did not report that it has started. See %1.").arg(watcherLogIn(ownWatchFolder())));
        return CouldNot;
    }
    return concludeWith(Tr::tr("Watching in the background (pid %1). To end it: trainwatch-cli watch --end").arg(*pid),
                        options);
}

ExitStatus endWatchers(const Options& options, const QString& under) {
    ProgramList list(ownWatchFolder());
    QList<WatchingProgram> watchers = list.read();
    watchers.removeIf([&](const WatchingProgram& each) {
        return each.kind != WatchingProgram::Watcher || (!under.isEmpty() && each.under != under);
    });
    for (const WatchingProgram& watcher : std::as_const(watchers))
        list.askToEnd(watcher);
    const auto isAsked = [&](const WatchingProgram& each) {
        return std::ranges::count(watchers, each.id, &WatchingProgram::id) > 0;
    };
    if (!pollUntil(std::chrono::seconds(45), [&] { return std::ranges::none_of(list.read(), isAsked); })) {
        printError(Tr::tr("The watcher has been asked to end, but still runs. It first finishes stopping a job."));
        return CouldNot;
    }
    if (std::ranges::any_of(storedWatchState().guards, [](const StoredGuard& guard) { return guard.rules.isArmed(); }))
        printError(Tr::tr(
            "The guards will act again whenever Trainwatch runs. To end that: trainwatch-cli watch --clear-guards"));
    return concludeWith(watchers.isEmpty() ? Tr::tr("No watcher was running.")
                                           : Tr::tr("The watcher has ended. Your jobs go on running."),
                        options);
}

ExitStatus clearGuards(const Options& options, const QString& under) {
    WatchStore store(ownWatchFolder());
    const WatchStore::Edit clear = [scope = WatchingProgram{.under = under},
                                    nowMs = QDateTime::currentMSecsSinceEpoch()](WatchState& state) {
        state.guardsClearedMs[scope.under] = nowMs;
        state.guards.removeIf([&](const QMap<QString, StoredGuard>::iterator& guard) {
            return guard->stopper.isEmpty() && scope.covers(HostPath::parse(guard->place));
        });
    };
    const bool isDone = pollUntil(std::chrono::seconds(10), [&] { return store.update({clear}); });
    const std::optional<Problem> problem =
        isDone ? store.problem() : Problem{Problem::NotWritten, ownWatchFolder(), Tr::tr("It is locked.")};
    if (problem && problem->kind != Problem::StoreDamaged)
        return refuse(*problem);
    return concludeWith(Tr::tr("The guards are off."), options);
}

ExitStatus chooseAtLogin(const Options& options, const QString& under) {
    const bool isOn = options.atLogin == "on"_L1;
    if (const auto problem = setWatchAtLogin(isOn ? commandLike(options, under) : QStringList()))
        return refuse(*problem);
    if (isOn && webhookFromEnvironment())
        printError(Tr::tr("That watcher will not have TRAINWATCH_WEBHOOK. Store the webhook in the settings instead."));
    return concludeWith(isOn ? Tr::tr("A watcher will start when you next log in. To start one now: "
                                      "trainwatch-cli watch --background")
                             : Tr::tr("No watcher will start when you log in."),
                        options);
}

} // namespace

ExitStatus watchOrControl(const Options& options) {
    const Result<QString> under = watchedFolderOf(options);
    if (!under)
        return refuse(under.problem());
    if (options.showsStatus)
        return showWatchStatus(options);
    if (options.endsWatcher)
        return endWatchers(options, *under);
    if (options.clearsGuards)
        return clearGuards(options, *under);
    if (!options.atLogin.isEmpty())
        return chooseAtLogin(options, *under);
    if (const auto problem = options.inBackground || !isTerminal(stderr) ? obstacleToListing() : std::nullopt)
        return refuse(*problem);
    return options.inBackground ? startWatcherNow(options, *under) : watchJobs(options, *under);
}

} // namespace tw::cli
