#include "engine/notices/notice_detector.h"

#include "engine/notices/notice_wording.h"

namespace tw {
namespace {

/// Two programs can compute start times for one process that differ a little.
constexpr qint64 kSameLaunchMs = 50;
/// The processes of one launch start within this time of each other.
constexpr qint64 kLaunchSpreadMs = 120'000;
/// A program may still list a task for this long after another has seen it go.
constexpr qint64 kScanLagMs = 10'000;
// How long an end stays news: if the run was seen alive, if only its task was remembered, and with neither.
constexpr qint64 kNewsOfWatchedRunMs = 7LL * 24 * 3'600'000;
constexpr qint64 kNewsOfKnownTaskMs = 24LL * 3'600'000;
constexpr qint64 kNewsOfFolderMs = 10LL * 60'000;

QString outcomeOf(const RunSummary& run) {
    const QString step = QString::number(run.step.value_or(0));
    return run.state() == State::Failed ? QString(step + u'/' + QString::number(run.status.line)) : step;
}

/// False if the sighting is of the launch whose end has been announced, by a program that may be lagging behind.
bool isLaterThan(const ToldEnding& ending, const RunSighting& seen) {
    const RunSummary& run = *seen.run;
    if (seen.launchMs > qMax(ending.signMs, ending.launchMs) + kSameLaunchMs ||
        (ending.isRequeued && isOver(run.state())))
        return true;
    if (!isLive(run.state())) // A script may go on printing to the log of a run that is over.
        return run.lastSignMs > ending.toldMs && outcomeOf(run) != ending.outcome;
    const bool isSameTask = run.task && seen.launchMs <= ending.launchMs + kSameLaunchMs;
    return run.lastSignMs > ending.toldMs + (isSameTask ? kScanLagMs : 0);
}

/// For a run that is not live, and whose end has not been announced.
bool isEndNews(const ToldNews& news, const RunSighting& seen) {
    const RunSummary& run = *seen.run;
    // A job also leaves the queue's list when it is renamed, as an array's waiting rest is at each start.
    if (seen.wasLive || (seen.wasQueued && isOver(run.state()) && (!run.job || run.job->isOver())))
        return true;
    if (!isOver(run.state()) || (run.job && !run.job->isOver() && !news.isLive))
        return false;
    const std::optional<qint64> jobEndMs = run.job && run.job->isOver() ? run.job->endMs : std::nullopt;
    const bool hadTask = seen.launchMs > 0 || run.job;
    // A copy of an old run has new files, but old points.
    const qint64 endedMs = hadTask || news.isLive ? std::max({run.lastSignMs, seen.launchMs, jobEndMs.value_or(0)})
                                                  : run.updatedMs.value_or(0);
    if (news.isLive) {
        const bool isThatLaunch =
            (news.launchMs > 0 && seen.launchMs + kSameLaunchMs >= news.launchMs) || run.lastSignMs >= news.signMs;
        return isThatLaunch && seen.nowMs - endedMs < kNewsOfWatchedRunMs;
    }
    return endedMs > seen.watchedSinceMs && seen.nowMs - endedMs < (hadTask ? kNewsOfKnownTaskMs : kNewsOfFolderMs);
}

/// True while a new task has added no point to those that an earlier one left.
bool showsOnlyEarlierPoints(const RunSummary& run) {
    qint64 newestMs = 0;
    for (const Point& point : run.latest)
        newestMs = qMax(newestMs, point.timeMs);
    return run.state() == State::Starting || (run.task && newestMs > 0 && newestMs < run.task->startedMs);
}

void noteLaunch(ToldNews& news, const RunSighting& seen) {
    const std::optional<Task>& task = seen.run->task;
    const bool isRelaunched =
        task && !task->isOrphaned && news.launchMs > 0 && seen.launchMs > news.launchMs + kLaunchSpreadMs;
    if (!std::exchange(news.isLive, true) || isRelaunched) {
        news.told.clear();
        news.signMs = seen.run->lastSignMs;
    }
    if (seen.launchMs > news.launchMs + kSameLaunchMs)
        news.launchMs = seen.launchMs;
    if (news.taskKey.isEmpty() || isRelaunched)
        news.taskKey = seen.taskKey;
}

QList<Notice> detectFindings(ToldNews& news, const RunSighting& seen) {
    QList<Notice> notices;
    for (const Finding& finding : seen.run->findings) {
        const bool isStall = finding.rule == Finding::Stalled;
        const QString key = isStall ? finding.key() : finding.kind();
        if ((finding.level != Finding::Error && !isStall) || news.told.contains(key) ||
            (finding.provenFrom && showsOnlyEarlierPoints(*seen.run)))
            continue;
        news.told += key;
        if (!finding.isDismissed)
            notices += noticeOfFinding(seen.id, *seen.run, finding, seen.nowMs);
    }
    return notices;
}

QList<Notice> detectMetRules(ToldNews& news, const RunSighting& seen) {
    QList<Notice> notices;
    for (const UserRule& rule : seen.rules) {
        if (rule.kind == UserRule::FreeDevices || (!rule.scope.isEmpty() && rule.scope != seen.key) ||
            news.told.contains(rule.key()) || showsOnlyEarlierPoints(*seen.run))
            continue;
        if (const std::optional<Point> point = rule.pointIn(*seen.run); point && rule.isMetBy(point->value)) {
            news.told += rule.key();
            notices += noticeOfRule(seen.id, *seen.run, rule, *point, seen.nowMs);
        }
    }
    return notices;
}

} // namespace

QList<Notice> detectNews(ToldNews& news, const RunSighting& seen) {
    const RunSummary& run = *seen.run;
    if (!run.isLoaded() || run.outage || (news.ending && !isLaterThan(*news.ending, seen)))
        return {};
    if (isLive(run.state())) {
        noteLaunch(news, seen);
        const QList<Notice> findings = detectFindings(news, seen);
        return findings + detectMetRules(news, seen);
    }
    if (!isEndNews(news, seen))
        return {};
    QList<Notice> notices;
    if (news.isLive || seen.wasLive || !seen.wasOpened) {
        notices = detectMetRules(news, seen);
        notices += noticeOfEnd(seen.id, run, seen.nowMs);
    }
    news = {.taskKey = seen.taskKey,
            .ending = ToldEnding{run.state() == State::Queued, seen.nowMs, run.lastSignMs,
                                 qMax(news.launchMs, seen.launchMs), outcomeOf(run)}};
    return notices;
}

bool isUsersOwnStop(const RunSummary& run) {
    return run.state() == State::Stopped &&
           (run.status.basis != RunStatus::StoppedHere || run.status.evidence.isEmpty());
}

} // namespace tw
