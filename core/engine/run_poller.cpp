#include "engine/run_poller.h"

#include "base/executor.h"

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto kInViewPause = 200ms;
constexpr auto kLivePause = 2s;
constexpr auto kUnattendedPauseEach = 1s; ///< So that a watcher costs about the same however many jobs there are.
constexpr auto kDormantPause = 20s;
constexpr auto kDormantPauseEach = 100ms; ///< So that a long list does not keep a shared file system busy.
constexpr auto kLogViewHeadStart = 1500ms;
constexpr int kParallelReads = 2; ///< Beside the run in view.

} // namespace

void RunPoller::setContext(const QString& key, const RunContext& context) {
    Run& run = m_runs[key];
    if (std::exchange(run.context, context) != context || !run.reader)
        run.due = Deadline();
    if (!run.reader)
        run.reader = std::make_shared<RunReader>(m_host, m_host->isRemote());
}

void RunPoller::makeAllDue() {
    for (Run& run : m_runs)
        run.due = Deadline();
}

void RunPoller::pollDue() {
    int reading = 0;
    for (const auto& [key, run] : m_runs.asKeyValueRange())
        reading += run.inFlight && !run.inFlight->hasExpired() && key != m_inView ? 1 : 0;
    for (const auto& [key, run] : m_runs.asKeyValueRange()) {
        if (!run.inFlight && run.due && run.due->hasExpired() && (key == m_inView || reading++ < kParallelReads))
            poll(key, run);
    }
}

void RunPoller::poll(const QString& key, Run& run) {
    run.due.reset();
    run.inFlight.emplace(kCountsAsBlocked);
    const std::optional<Task>& task = run.context.task;
    const ProcessId top = key == m_inView && task && task->id != run.goneTask ? task->id : ProcessId();
    executor().submit(
        this,
        [host = m_host, reader = run.reader, context = run.context, top] {
            const bool isGone = top.pid > 0 && host->processes()->process(top.pid).value_or(Process()).id != top;
            const SummaryPtr reading = reader->poll(context);
            return std::tuple(reading, reader->takeDetail(), isGone);
        },
        [this, key, top, reader = std::weak_ptr(run.reader)](const std::tuple<SummaryPtr, DetailPtr, bool>& result) {
            const auto& [reading, detail, isGone] = result;
            const auto polled = m_runs.find(key);
            if (polled == m_runs.end() || polled->reader != reader.lock())
                return;
            const bool isNew = std::exchange(polled->reading, reading) != reading;
            polled->inFlight.reset();
            if (!polled->due)
                polled->due.emplace(pauseAfter(key, *polled));
            if (isGone) {
                polled->goneTask = top;
                emit taskEnded();
            }
            if (detail)
                emit detailWasRead(key, detail, detail == reading);
            emit wasRead(key, isNew);
        });
}

std::chrono::milliseconds RunPoller::pauseAfter(const QString& key, const Run& run) const {
    if (run.reading->loadedShare == 0 && m_yieldsToLogView && run.context.depth == RunContext::Full)
        return kLogViewHeadStart;
    if (!run.reading->isLoaded())
        return 0ms;
    if (key == m_inView)
        return kInViewPause;
    if (m_isUnattended && isLive(run.reading->state()) && run.context.depth == RunContext::Summary) {
        const auto live = std::ranges::count_if(
            m_runs, [](const Run& each) { return each.reading && isLive(each.reading->state()); });
        return std::clamp<std::chrono::milliseconds>(kUnattendedPauseEach * live, kLivePause, kDormantPause);
    }
    return isLive(run.reading->state())
               ? kLivePause
               : std::max<std::chrono::milliseconds>(kDormantPause, kDormantPauseEach * m_runs.size());
}

} // namespace tw
