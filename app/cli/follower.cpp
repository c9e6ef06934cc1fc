#include "follower.h"

#include "console.h"
#include "engine/run_store.h"
#include "runs/unreachable.h"
#include "target.h"

#include <QThread>

namespace tw::cli {

Follower::Follower(const HostPtr& host, const RunContext& context)
    : m_host(host), m_record(context.record), m_reading(std::make_shared<Reading>(host, context)) {
    m_record.ending
        .reset(); // Scripts act on the answer, and the run may have been launched again since that was stored.
}

SnapshotPtr Follower::Reading::read() {
    const std::optional<Task> task = context.task;
    const bool isGone =
        task && !task->isWholeJob() && host->processes()->process(task->id.pid).value_or(Process()).id != task->id;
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
        const auto run = executor().runWithin(
            m_patient, [reading = m_reading] { return reading->read(); }, std::chrono::milliseconds(250));
        if (const auto outage = m_host->outage()) {
            m_wasLost = true;
            if (!m_latest || m_latest->outage != outage)
                m_latest = whileUnreachable(m_latest, m_host, m_record, *outage);
            return m_latest;
        }
        if (run && !std::exchange(m_wasLost, false)) // The reading that was held up has its task from before.
            return m_latest = *run;
    }
}

SnapshotPtr Follower::readPatiently(QDeadlineTimer end, std::chrono::seconds longestSilence) {
    SnapshotPtr run = read();
    const auto mayGoOn = [&] {
        return run->step && run->verdict.basis == Verdict::NoWriterFound &&
               std::chrono::milliseconds(qAbs(m_host->nowMs() - run->lastSignMs)) < longestSilence;
    };
    for (; mayGoOn() && !end.hasExpired(); run = read())
        QThread::msleep(100);
    return run;
}

SnapshotPtr Follower::readOnceReachable() {
    const auto glance = [this] { return readPatiently(QDeadlineTimer(1500), std::chrono::seconds(10)); };
    SnapshotPtr run = glance();
    for (; run->outage; run = glance())
        QThread::msleep(100);
    return run;
}

void Follower::rememberFailure(const RunSnapshot& run) const {
    if (run.state() == State::Failed && !run.outage && !m_reading->context.record.taskLog.isEmpty())
        printWarnings(
            RunStore().of(*m_host).update({notingFailure(run.runDir, run.verdict, m_host->nowMs())}).problems);
}

} // namespace tw::cli
