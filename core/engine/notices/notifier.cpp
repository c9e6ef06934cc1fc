#include "engine/notices/notifier.h"

#include "base/language.h"
#include "base/lists.h"
#include "base/logging.h"

#include <QDateTime>
#include <QMetaMethod>
#include <QTimer>

namespace tw {
namespace {

/// Only a window's notifications can be clicked, so the other programs let it go first.
constexpr qint64 kWindowsHeadStartMs = 3000;
/// Notices keep their order unless the program that is sending one takes longer than this, as a suspended one does.
constexpr qint64 kLongestTurnMs = 30'000;

bool runEventsUntil(std::chrono::milliseconds timeout, const std::function<bool()>& isDone) {
    QTimer wakeUp;
    wakeUp.start(std::chrono::milliseconds(20));
    for (const QDeadlineTimer end(timeout); !isDone() && !end.hasExpired();)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return isDone();
}

} // namespace

Notifier::Notifier(WatchSync* sync, NotifyStore store, SendingRules rules, QObject* parent)
    : QObject(parent), m_sync(sync), m_store(std::move(store)), m_nextRound(rules.nextRound), m_webhooks(rules) {
    connect(sync, &WatchSync::synced, this, &Notifier::readSettingsIfNeeded);
    connect(&m_desktop, &DesktopNotices::activated, this, &Notifier::activated);
    connect(&m_desktop, &DesktopNotices::finished, this, [this] {
        const Destination desktop{kDesktopDestination, std::nullopt};
        conclude(m_sending.value(desktop.id), desktop, {WebhookOutcome::Delivered});
    });
    if (const auto hook = webhookFromEnvironment(); hook && sync->self().kind != WatchingProgram::Wait) {
        m_environmentsId = destinationIdOf(*hook);
        sync->edit([id = m_environmentsId, startedMs = sync->self().startedMs](WatchState& state) {
            state.webhookSinceMs.insert(id, state.webhookSinceMs.value(id, startedMs));
        });
    }
}

bool Notifier::isNew(const StoredNotice& stored) const {
    const WatchingProgram& self = m_sync->self();
    const bool isConcerned =
        self.kind == WatchingProgram::Wait
            ? m_followed.contains(stored.runKey)
            : !stored.isOnlyForWait && (stored.runKey.isEmpty() || self.covers(HostPath::parse(stored.place)));
    const bool isLeftOver = !stored.isAddressed && !stored.isOnlyForWait;
    return isConcerned && !m_addressed.contains(stored.notice.id) &&
           (stored.createdMs >= self.startedMs || isLeftOver || wasMissed(stored));
}

bool Notifier::wasMissed(const StoredNotice& stored) const {
    return !m_environmentsId.isEmpty() && !stored.deliveries.contains(m_environmentsId) &&
           stored.createdMs >= m_sync->state().webhookSinceMs.value(m_environmentsId, m_sync->self().startedMs);
}

bool Notifier::maySend(const StoredNotice& stored) const {
    return m_sync->self().kind != WatchingProgram::Wait || m_followed.contains(stored.runKey);
}

void Notifier::readSettingsIfNeeded() {
    reportDropped();
    const bool hasWork = std::ranges::any_of(m_sync->state().notices, [this](const StoredNotice& stored) {
        return isNew(stored) || (stored.isWaiting() && maySend(stored));
    });
    if (hasWork && !std::exchange(m_isReadingSettings, true))
        executor().submit(
            this, [store = m_store] { return store.load(); },
            [this](const NotifyStore::Loaded& loaded) { advance(loaded); }, Executor::Short);
}

void Notifier::advance(const NotifyStore::Loaded& loaded) {
    m_isReadingSettings = false;
    if (std::exchange(m_storeProblem, loaded.problem) != loaded.problem && loaded.problem)
        emit problemArose(describe(*loaded.problem));
    if (!m_sync->isCurrent()) // The state may still show a claim that has been concluded.
        return;
    m_destinations = destinationsOf(loaded.settings);
    const bool isReadable = !loaded.problem || loaded.problem->kind == Problem::StoreNewer;
    for (const StoredNotice& stored : m_sync->state().notices) {
        if (isNew(stored))
            address(stored, isReadable);
        else if (isReadable && !stored.isAddressed && m_addressed.contains(stored.notice.id))
            addDestinations(stored, mapped(m_destinations, &Destination::id), true);
    }
    for (const Destination& destination : std::as_const(m_destinations)) {
        const StoredNotice* next = m_sending.contains(destination.id) ? nullptr : nextFor(destination);
        if (next && next->deliveries.value(destination.id).sender == m_sync->self().id)
            send(next->notice, destination);
        else if (next && !m_isFinishing)
            claim(*next, destination.id);
    }
}

void Notifier::address(const StoredNotice& stored, bool knowsAllDestinations) {
    m_addressed += stored.notice.id;
    const bool isOnlyMissed = stored.isAddressed && stored.createdMs < m_sync->self().startedMs;
    addDestinations(stored, isOnlyMissed ? QStringList{m_environmentsId} : mapped(m_destinations, &Destination::id),
                    knowsAllDestinations);
    emit announced(withoutWebhookUrls(stored.notice));
}

void Notifier::addDestinations(const StoredNotice& stored, const QStringList& ids, bool areAll) {
    m_sync->edit([noticeId = stored.notice.id, ids, areAll](WatchState& state) {
        if (StoredNotice* found = state.noticeWith(noticeId)) {
            found->isAddressed = found->isAddressed || areAll;
            for (const QString& id : ids)
                found->deliveries.insert(id, found->deliveries.value(id));
        }
    });
}

const StoredNotice* Notifier::nextFor(const Destination& destination) const {
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    const bool yieldsToWindow = !destination.hook && m_sync->self().kind != WatchingProgram::Window &&
                                m_sync->programs().value(0).kind == WatchingProgram::Window;
    const StoredNotice* next = nullptr;
    bool isOthersTurn = false;
    for (const StoredNotice& stored : m_sync->state().notices) {
        const NoticeDelivery delivery = stored.deliveries.value(destination.id, {.isDone = true});
        if (delivery.isDone)
            continue;
        if (delivery.sender == m_sync->self().id)
            return &stored;
        const bool isTaken = m_sync->isRunning(delivery.sender);
        isOthersTurn = isOthersTurn || (isTaken && qAbs(nowMs - delivery.claimedMs) < kLongestTurnMs);
        const bool isDue = (delivery.failures == 0 || m_pauses.value(destination.id).hasExpired()) &&
                           (!yieldsToWindow || qAbs(nowMs - stored.createdMs) > kWindowsHeadStartMs);
        // One that keeps failing must not hold up the others.
        if (!isTaken && isDue && maySend(stored) &&
            (!next || delivery.failures < next->deliveries.value(destination.id).failures))
            next = &stored;
    }
    return isOthersTurn ? nullptr : next;
}

void Notifier::claim(const StoredNotice& stored, const QString& destinationId) {
    m_sync->edit([noticeId = stored.notice.id, destinationId, seen = stored.deliveries.value(destinationId),
                  self = m_sync->self().id, nowMs = QDateTime::currentMSecsSinceEpoch()](WatchState& state) {
        if (StoredNotice* found = state.noticeWith(noticeId); found && found->deliveries.value(destinationId) == seen)
            found->deliveries.insert(destinationId, {self, nowMs, seen.failures});
    });
}

void Notifier::send(const Notice& notice, const Destination& destination) {
    qCDebug(noticesLog) << "Sending the notice" << notice.event << "to" << destination.id;
    const Notice shown = withoutWebhookUrls(notice);
    m_sending.insert(destination.id, shown);
    if (destination.hook)
        m_webhooks.send(*destination.hook, shown, std::bind_front(&Notifier::conclude, this, shown, destination));
    else
        m_desktop.show(shown, isSignalConnected(QMetaMethod::fromSignal(&Notifier::activated)));
}

void Notifier::conclude(const Notice& notice, const Destination& destination, const WebhookOutcome& outcome) {
    const bool isKept = outcome.isWorthRetrying();
    if (!isKept)
        (void)executor().submit([folder = m_sync->folder(), noticeId = notice.id, id = destination.id] {
            return WatchStore::markDelivered(folder, noticeId, id);
        });
    m_sync->edit([noticeId = notice.id, id = destination.id, isKept](WatchState& state) {
        if (StoredNotice* found = state.noticeWith(noticeId))
            found->deliveries.insert(
                id, {.failures = found->deliveries.value(id).failures + (isKept ? 1 : 0), .isDone = !isKept});
    });
    m_sending.remove(destination.id);
    const bool hasFailedBefore = m_failed.removeIf([&](const std::pair<Notice, Destination>& failed) {
        return failed.first.id == notice.id && failed.second.id == destination.id;
    }) > 0;
    m_pauses.insert(destination.id, isKept
                                        ? Deadline(std::max<std::chrono::milliseconds>(m_nextRound, outcome.retryAfter))
                                        : Deadline());
    if (isKept)
        m_failed.append({notice, destination});
    const QString failure = tr("“%1” did not reach %2. %3").arg(notice.title, destination.label, describe(outcome));
    if (outcome.kind != WebhookOutcome::Delivered && !(isKept && hasFailedBefore))
        emit problemArose(isKept ? tr("%1 It is kept, and will be sent again.").arg(failure) : failure);
}

void Notifier::reportDropped() {
    QSet<QString> stored;
    for (const StoredNotice& each : m_sync->state().notices)
        stored += each.notice.id;
    m_addressed &= stored;
    for (const auto& [notice, destination] : std::exchange(m_failed, {})) {
        if (stored.contains(notice.id))
            m_failed.append({notice, destination});
        else
            emit problemArose(tr("“%1” did not reach %2. %3")
                                  .arg(notice.title, destination.label, describe({WebhookOutcome::Dropped})));
    }
}

Notice Notifier::withoutWebhookUrls(Notice notice) const {
    for (const Destination& each : m_destinations) { // A job that posts to the same bot may have logged its URL.
        if (each.hook) {
            notice.title = each.hook->scrub(notice.title);
            notice.body = each.hook->scrub(notice.body);
        }
    }
    return notice;
}

bool Notifier::isSettled() const {
    const auto isOpen = [this](const StoredNotice& stored) {
        const auto isUntried = [&](const Destination& destination) {
            const NoticeDelivery delivery = stored.deliveries.value(destination.id, {.isDone = true});
            return !delivery.isDone && delivery.failures == 0;
        };
        return isNew(stored) || (maySend(stored) && std::ranges::any_of(m_destinations, isUntried));
    };
    return m_sync->isCurrent() && !m_isReadingSettings && m_sending.isEmpty() &&
           std::ranges::none_of(m_sync->state().notices, isOpen);
}

bool Notifier::waitUntilSent(std::chrono::milliseconds timeout) {
    const bool isSent = runEventsUntil(timeout, [this] { return isSettled(); });
    if (!isSent)
        emit problemArose(tr("Some messages had not been delivered when the wait for them ended."));
    return isSent;
}

void Notifier::finishSending(std::chrono::milliseconds timeout) {
    m_isFinishing = true;
    runEventsUntil(timeout, [this] { return m_sending.isEmpty(); });
}

} // namespace tw
