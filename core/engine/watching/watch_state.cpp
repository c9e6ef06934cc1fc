#include "engine/watching/watch_state.h"

#include "base/literals.h"
#include "engine/watching/program_list.h"

#include <QDateTime>
#include <QUuid>

#include <algorithm>

namespace tw {
namespace {

constexpr qint64 kWatchDayMs = 24LL * 3'600'000;
constexpr qsizetype kMostStoredNotices = 500;

} // namespace

bool StoredNotice::isWaiting() const {
    return (!isAddressed && !isOnlyForWait) || !std::ranges::all_of(deliveries, &NoticeDelivery::isDone);
}

bool WatchState::wereGuardsClearedSince(qint64 ms, const HostPath& place) const {
    return std::any_of(guardsClearedMs.keyValueBegin(), guardsClearedMs.keyValueEnd(), [&](const auto& clearing) {
        return clearing.second >= ms && WatchingProgram{.under = clearing.first}.covers(place);
    });
}

void WatchState::add(StoredNotice stored) {
    stored.notice = presentable(stored.notice);
    stored.notice.id = QUuid::createUuid().toString(QUuid::WithoutBraces);
    stored.createdMs = QDateTime::currentMSecsSinceEpoch();
    notices += stored;
}

StoredNotice* WatchState::noticeWith(const QString& id) {
    const auto found = std::ranges::find_if(notices, [&](const StoredNotice& each) { return each.notice.id == id; });
    return found == notices.end() ? nullptr : &*found;
}

void WatchState::prune(qint64 nowMs) {
    // An end is kept for longer than it can be news, or it would be announced again.
    runs.removeIf([nowMs](const QMap<QString, ToldNews>::iterator& run) {
        const ToldEnding ending = run->ending.value_or(ToldEnding());
        const qint64 ageMs = nowMs - std::max({run->launchMs, run->signMs, ending.toldMs, ending.signMs});
        return ageMs > (run->isLive ? 180 : 3) * kWatchDayMs;
    });
    notices.removeIf([nowMs](const StoredNotice& each) {
        return nowMs - each.createdMs > (each.isWaiting() ? 7 : 1) * kWatchDayMs;
    });
    const auto worth = [](const StoredNotice& each) { return std::pair(each.isWaiting(), each.notice.isUrgent); };
    while (notices.size() > kMostStoredNotices)
        notices.erase(std::ranges::min_element(std::as_const(notices), {}, worth));
}

QString guardKeyOf(const Task& task) {
    QString name = task.job && task.isWholeJob() ? QString("task:job:"_L1 + task.job->id)
                                                 : u"task:%1:%2"_s.arg(task.id.pid).arg(task.id.startTicks);
    if (task.job && task.job->isRay()) // Users choose its id, and give it to the next job too.
        name += u':' + QString::number(task.job->submittedMs);
    return HostPath{task.hostName, name}.text();
}

} // namespace tw
