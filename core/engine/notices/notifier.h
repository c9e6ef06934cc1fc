#pragma once

#include "base/clock.h"
#include "engine/notices/desktop_notices.h"
#include "engine/notices/destinations.h"
#include "engine/notices/webhook_sender.h"
#include "engine/watching/watch_sync.h"

namespace tw {

/// Delivers the notices of the shared state, whichever program entered them.
///
/// Each program adds the destinations that it knows to each new notice, so a webhook that only one of them was given
/// gets its notices too. It then claims one notice at a time for each destination, sends it, and marks it as done.
/// It touches no bus or network until there is something to send.
class Notifier : public QObject {
    Q_OBJECT
public:
    Notifier(WatchSync* sync, NotifyStore store, SendingRules rules = {}, QObject* parent = nullptr);

    /// For `wait`, which sends only the notices of its run. See StoredNotice::runKey.
    void addFollowedRun(const QString& runKey) { m_followed += runKey; }
    /// Runs the event loop until each notice is delivered or has failed. False if the time ran out.
    bool waitUntilSent(std::chrono::milliseconds timeout);
    /// Begins nothing more, and runs the event loop until what is being sent has been marked as done.
    void finishSending(std::chrono::milliseconds timeout);

signals:
    /// Once for each new notice that concerns this program, whichever program delivers it.
    void announced(const tw::Notice& notice);
    /// Plain text with no secret in it. A desktop that shows no notifications is no problem.
    void problemArose(const QString& sentence);
    /// The user clicked a desktop notification. They are clickable only while this is connected.
    void activated(const QString& runId);

private:
    [[nodiscard]] bool isNew(const StoredNotice& stored) const;
    /// True for a notice that came while a watcher, which has this program's webhook, was being restarted.
    [[nodiscard]] bool wasMissed(const StoredNotice& stored) const;
    [[nodiscard]] bool maySend(const StoredNotice& stored) const;
    [[nodiscard]] bool isSettled() const;

    void readSettingsIfNeeded();
    void advance(const NotifyStore::Loaded& loaded);
    /// While the settings cannot be read, the notice keeps waiting for the webhooks that they name.
    void address(const StoredNotice& stored, bool knowsAllDestinations);
    void addDestinations(const StoredNotice& stored, const QStringList& ids, bool areAll);
    /// Null if there is none to send now.
    [[nodiscard]] const StoredNotice* nextFor(const Destination& destination) const;
    void claim(const StoredNotice& stored, const QString& destinationId);
    void send(const Notice& notice, const Destination& destination);
    void conclude(const Notice& notice, const Destination& destination, const WebhookOutcome& outcome);
    void reportDropped();
    [[nodiscard]] Notice withoutWebhookUrls(Notice notice) const;

    WatchSync* m_sync;
    NotifyStore m_store;
    std::chrono::milliseconds m_nextRound;
    QList<Destination> m_destinations;
    QString m_environmentsId;              ///< Of the environment's webhook. Empty if there is none.
    std::optional<Problem> m_storeProblem; ///< Told once, not with each notice.
    QSet<QString> m_followed;
    QSet<QString> m_addressed;         ///< The notices that this program has added its destinations to.
    QHash<QString, Notice> m_sending;  ///< By the destination's id, like the next.
    QHash<QString, Deadline> m_pauses; ///< Until a notice that has failed is sent again.
    QList<std::pair<Notice, Destination>> m_failed;
    bool m_isReadingSettings = false;
    bool m_isFinishing = false;
    WebhookSender m_webhooks;
    DesktopNotices m_desktop;
};

} // namespace tw
