#include "commands.h"
#include "follower.h"

#include "analysis/verdicts.h"
#include "engine/named_job.h"
#include "engine/watching/watch_duties.h"

#include <QThread>

namespace tw::cli {
namespace {

/// A run that no process is seen to write counts as ended only after this long without a new step.
constexpr std::chrono::seconds kSilenceBeforeEnd(30);

bool isOver(const RunDetail& run) { return tw::isOver(run.state()); }

void printOutcome(const RunDetail& run, bool asJson) {
    if (asJson) {
        printJson([&](JsonWriter& json) {
            writeRunSummary(json.beginObject(), run);
            writeFindings(json.textField("state_reason", explain(run.status)), run);
            json.endObject();
        });
        return;
    }
    const QString state = stateText(run.state()).toLower();
    if (run.step)
        printLine(
            (isOver(run) ? Tr::tr("%1: %2 at step %3.") : Tr::tr("%1: still %2 at step %3 when the time ran out."))
                .arg(run.shownName(), state, stepsText(run)));
    else
        printLine(
            (isOver(run) ? Tr::tr("%1: %2, with no step in sight.") : Tr::tr("%1: still %2 when the time ran out."))
                .arg(run.shownName(), state));
    printLine(verdictOf(run).line());
    if (const QString reason = explain(run.status); !reason.isEmpty() && run.state() != State::Failed)
        printLine(reason);
    for (const Finding& finding : run.findings)
        printFinding(finding);
}

/// For a run of which nothing has been read, since its host does not answer.
void printUnreadOutcome(const Options& options) {
    if (!options.json) {
        printLine(Tr::tr("%1: its host was not answering when the time ran out.").arg(options.target));
        return;
    }
    const HostPath address = typedHostPath(options.target);
    RunDetail run;
    run.hostName = address.host.isEmpty() ? options.host : address.host;
    run.name = address.path;
    run.status = {State::Unreachable, RunStatus::Task};
    printOutcome(run, true);
}

/// A scheduler's job cannot be looked up while its host is lost, so this tries again once the host is back.
std::variant<RunContext, ExitStatus> resolveOnceReachable(const HostPtr& host, const Options& options) {
    while (true) {
        auto resolved = resolveRun(host, options);
        if (std::holds_alternative<RunContext>(resolved) || !host->outage())
            return resolved;
        while (host->reach())
            QThread::msleep(250);
    }
}

} // namespace

ExitStatus waitForRun(Hosts& hosts, Options options) {
    const QDeadlineTimer end = options.timeoutSeconds ? QDeadlineTimer(qint64(*options.timeoutSeconds * 1000))
                                                      : QDeadlineTimer(QDeadlineTimer::Forever);
    hosts.setTimeLimit(end, [options] { printUnreadOutcome(options); });
    std::ranges::for_each(mistakesInSettings(NotifyStore()), printError);

    const auto named = hosts.connect(options.target);
    if (!named)
        return refuse(named.problem());
    const HostPtr& host = named->host;
    options.target = named->target;
    const auto resolved = resolveOnceReachable(host, options);
    if (const auto* refusal = std::get_if<ExitStatus>(&resolved))
        return *refusal;
    const auto& context = std::get<RunContext>(resolved);
    Follower follower(host, context, true);
    PollingEngine& engine = follower.engine();
    Notifier* notifier = engine.duties()->notifier();
    QObject::connect(notifier, &Notifier::announced, [&follower](const Notice& notice) {
        if (notice.event != stateName(follower.read()->state()) || !isOver(*follower.read()))
            printError(notice.title); // The end is printed with the outcome.
    });
    QObject::connect(&engine, &Engine::guardTriggered, [](const Task& /*task*/, const QString& kind) {
        printError(Tr::tr("The guard found %1 in new points, and is stopping the task.").arg(kind));
    });
    DetailPtr run = follower.readSettled({{RunStatus::NoWriterFound, kSilenceBeforeEnd, end}});
    if (!options.stopOn.isEmpty() && isLive(run->state()) && !isStoppable(*host, context, options))
        return CouldNot; // Better now than after a night unguarded.

    ProcessId guarded;
    QString obstacle;
    Follower::runUntil([&] {
        run = follower.read();
        hosts.setTimeLimit(end, [run, asJson = options.json] { printOutcome(*run, asJson); });
        printIfNew(obstacleToGuard(run->task.value_or(Task()), {options.stopOn}), obstacle);
        if (!options.stopOn.isEmpty() && run->task && std::exchange(guarded, run->task->id) != run->task->id &&
            mayStop(*host, *run->task))
            engine.send(command::SetGuard{guarded, {options.stopOn, false, stopRulesOf(options)}});
        return (!follower.isStopping() || run->outage) && (isOver(*run) || end.hasExpired());
    });
    engine.send(command::SetGuard{guarded, {}});
    hosts.stopWatching();
    printOutcome(*run, options.json);
    std::fflush(stdout);
    notifier->waitUntilSent(std::chrono::minutes(2));
    return !isOver(*run) ? TimedOut : run->state() == State::Finished ? Done : EndedBadly;
}

} // namespace tw::cli
