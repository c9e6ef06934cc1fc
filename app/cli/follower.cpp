#include "follower.h"

#include "console.h"

#include <QCoreApplication>
#include <QTimer>

namespace tw::cli {

Follower::Follower(const HostPtr& host, const RunContext& context, bool sendsNotices)
    : m_host(host), m_engine({.host = host,
                              .notifyStore = sendsNotices ? std::optional(NotifyStore()) : std::nullopt,
                              .scope = HostMonitor::FollowedRun}) {
    const auto on = [this](auto signal, auto react) { QObject::connect(&m_engine, signal, react); };
    on(&Engine::runChanged, [this](const RunId& /*id*/, const SummaryPtr& run) {
        if (run->isLoaded())
            m_latest = detailSoFar(run);
    });
    on(&Engine::problemArose, [](const Problem& problem) { printWarnings({problem}); });
    on(&Engine::noticeFailed, printError);
    on(&Engine::guardTriggered, [this] { m_isStopping = true; });
    on(&Engine::stopProgressed,
       [this](const Task& /*task*/, const StopProgress& progress) { printProgress(progress); });
    on(&Engine::stopFinished, [this](const Task& /*task*/, const StopProgress& outcome, const QString& devices) {
        std::ranges::for_each(outcome.shortcomings(), printError);
        if (!devices.isEmpty())
            printError(devices);
        m_isStopping = m_hasStopProgressed = false;
        m_stopOutcome = outcome;
    });
    m_engine.send(command::Follow{context});
}

void Follower::printProgress(const StopProgress& progress) {
    const bool isNewPhase = std::exchange(m_stopPhase, progress.phase) != progress.phase;
    if (isNewPhase && progress.phase == StopProgress::AwaitingSave)
        printError(Tr::tr("The grace period is over, but a checkpoint is being written. Waiting for it."));
    if (isNewPhase && progress.phase == StopProgress::Forcing && m_hasStopProgressed)
        printError(Tr::tr("The grace period is over. Forcing %n process(es).", nullptr, int(progress.alive.size())));
    m_hasStopProgressed = true;
}

void Follower::runUntil(const std::function<bool()>& isDone, QDeadlineTimer end) {
    QTimer wakeUp; // Conditions on time are met without any event.
    wakeUp.start(std::chrono::milliseconds(100));
    while (!isDone() && !end.hasExpired())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

DetailPtr Follower::read() {
    runUntil([this] { return m_latest != nullptr; });
    return m_latest;
}

DetailPtr Follower::readSettled(QDeadlineTimer end, std::chrono::seconds longestSilence) {
    const auto mayGoOn = [&](const RunDetail& run) {
        return run.step && run.verdict.basis == Verdict::NoWriterFound &&
               std::chrono::milliseconds(qAbs(m_host->nowMs() - run.lastSignMs)) < longestSilence;
    };
    runUntil([&] { return !mayGoOn(*read()); }, end);
    return read();
}

DetailPtr Follower::readOnceReachable() {
    while (true) {
        runUntil([this] { return !read()->outage; });
        // Another job may pass for the writer of a run that has just died, until that job's log has moved on.
        const auto isWriterInDoubt = [this](const RunDetail& run) {
            return run.verdict.basis == Verdict::OutOfSight && qAbs(m_host->nowMs() - run.lastSignMs) < 5000;
        };
        runUntil([&] { return !isWriterInDoubt(*read()); }, QDeadlineTimer(2800));
        if (DetailPtr run = readSettled(QDeadlineTimer(1500), std::chrono::seconds(10)); !run->outage)
            return run;
    }
}

StopRules stopRulesOf(const Options& options) {
    const double seconds = options.force ? 0 : options.graceSeconds.value_or(kDefaultGraceSeconds);
    return {std::chrono::milliseconds(qint64(seconds * 1000)), !options.force && !options.graceSeconds};
}

} // namespace tw::cli
