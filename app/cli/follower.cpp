#include "follower.h"

#include <QCoreApplication>
#include <QTimer>

namespace tw::cli {
namespace {

using namespace std::chrono_literals;

// No process is seen to write the run, but a new step may yet show that it lives.
constexpr auto kNewStepSilence = 10s;
constexpr auto kNewStepWait = 1500ms;
// Another job may pass for the writer of a run that has just died, until that job's log has moved on.
constexpr auto kOtherWriterSilence = 5s;
constexpr auto kOtherWriterWait = 2800ms; ///< Covers the engine's next scan for tasks, and the reading after it.

} // namespace

Follower::Follower(const HostPtr& host, const RunContext& context, bool sendsNotices)
    : m_host(host), m_engine({.host = host,
                              .notifyStore = sendsNotices ? std::optional(NotifyStore()) : std::nullopt,
                              .followed = context,
                              .role = WatchingProgram{.kind = WatchingProgram::Wait}}) {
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
        m_isStopping = false;
        m_stopPhase.reset();
        m_stopOutcome = outcome;
    });
}

void Follower::printProgress(const StopProgress& progress) {
    const std::optional<StopProgress::Phase> before = std::exchange(m_stopPhase, progress.phase);
    if (progress.phase == StopProgress::AwaitingSave && before != progress.phase)
        printError(Tr::tr("The grace period is over, but a checkpoint is being written. Waiting for it."));
    if (progress.phase == StopProgress::Forcing && before &&
        before != progress.phase) // Else there was no grace period.
        printError(Tr::tr("The grace period is over. Forcing %n process(es).", nullptr, int(progress.alive.size())));
}

void Follower::runUntil(const std::function<bool()>& isDone) {
    QTimer wakeUp; // Conditions on time are met without any event.
    wakeUp.start(100ms);
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

DetailPtr Follower::read() {
    runUntil([this] { return m_latest != nullptr; });
    return m_latest;
}

DetailPtr Follower::readSettled(const QList<Doubt>& doubts) {
    const auto applies = [this](const Doubt& doubt) {
        const DetailPtr run = read();
        return run->step && run->status.basis == doubt.basis && !doubt.end.hasExpired() &&
               std::chrono::milliseconds(qAbs(m_host->nowMs() - run->lastSignMs)) < doubt.longestSilence;
    };
    runUntil([&] { return std::ranges::none_of(doubts, applies); });
    return read();
}

DetailPtr Follower::readOnceReachable() {
    while (true) {
        runUntil([this] { return !read()->outage; });
        DetailPtr run = readSettled({{RunStatus::NoWriterFound, kNewStepSilence, QDeadlineTimer(kNewStepWait)},
                                     {RunStatus::OutOfSight, kOtherWriterSilence, QDeadlineTimer(kOtherWriterWait)}});
        if (!run->outage)
            return run;
    }
}

StopRules stopRulesOf(const Options& options) {
    const double seconds = options.force ? 0 : options.graceSeconds.value_or(kDefaultGraceSeconds);
    return {std::chrono::milliseconds(qint64(seconds * 1000)), !options.force && !options.graceSeconds};
}

} // namespace tw::cli
