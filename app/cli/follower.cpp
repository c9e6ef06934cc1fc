#include "follower.h"

#include "console.h"
#include "runs/unreachable.h"
#include "target.h"

#include <QDateTime>
#include <QThread>

namespace tw::cli {

Follower::Follower(const HostPtr& host, const RunContext& context)
    : m_host(host), m_memo(context.memo), m_reading(std::make_shared<Reading>(host, context)) {
    m_memo.ending.reset(); // Scripts act on the answer, and the run may have been launched again since that was stored.
}

SnapshotPtr Follower::Reading::read() {
    const std::optional<Task> task = context.task;
    const bool isGone = task && !task->isWholeJob() && host->process(task->id.pid).value_or(Process()).id != task->id;
    if (scanDue.hasExpired() || isGone) {
        context = updatedContext(*host, context, finder);
        scanDue.setRemainingTime(kScanPause);
        if (context.task && (!task || task->runDir != context.task->runDir || task->id != context.task->id ||
                             task->job != context.task->job))
            rememberTasks(*host, {*context.task});
    }
    return reader.load(context);
}

SnapshotPtr Follower::read() {
    if (!m_host->isRemote())
        return m_reading->read();
    while (true) {
        const auto run =
            m_patient.ask([reading = m_reading] { return reading->read(); }, std::chrono::milliseconds(250));
        if (const auto outage = m_host->outage()) {
            m_wasLost = true;
            if (!m_latest || m_latest->outage != outage)
                m_latest = whileUnreachable(m_latest, m_host, m_memo, *outage);
            return m_latest;
        }
        if (run && !std::exchange(m_wasLost, false)) // The reading that was held up has its task from before.
            return m_latest = *run;
    }
}

SnapshotPtr Follower::readPatiently() {
    constexpr qint64 kJustNowMs = 10'000;
    SnapshotPtr run = read();
    const bool isFresh = run->updatedMs && qAbs(QDateTime::currentMSecsSinceEpoch() - *run->updatedMs) < kJustNowMs;
    for (const QDeadlineTimer end(1500);
         isFresh && run->step && run->verdict.basis == Verdict::Nothing && !end.hasExpired();) {
        QThread::msleep(100);
        run = read();
    }
    return run;
}

SnapshotPtr Follower::readOnceReachable() {
    SnapshotPtr run = readPatiently();
    for (; run->outage; run = readPatiently())
        QThread::msleep(100);
    return run;
}

void Follower::rememberFailure(const RunSnapshot& run) const {
    if (run.state() == State::Failed && !run.outage && !m_reading->context.memo.taskLog.isEmpty())
        printWarnings(RunStore().of(*m_host).update({notingFailure(run.runDir, run.verdict)}).problems);
}

} // namespace tw::cli
