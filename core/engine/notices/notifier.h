#pragma once

#include "engine/notices/desktop_notices.h"
#include "engine/notices/notify_store.h"
#include "engine/notices/webhook_sender.h"

namespace tw {

/// Sends each notice wherever the user wants them: the desktop, the stored webhooks, and the environment's.
/// It touches no file, bus or network until it is first used.
class Notifier : public QObject {
    Q_OBJECT
public:
    explicit Notifier(NotifyStore store = NotifyStore(), SendingRules rules = {}, QObject* parent = nullptr);

    /// Reads the store on this thread, and emits problemArose() for each setting that no notice could get past.
    void checkSettings();
    /// Returns at once. The store is read afresh, on another thread.
    void send(const Notice& notice);
    /// Runs the event loop until each notice is delivered or given up on. False if the time ran out.
    bool waitUntilSent(std::chrono::milliseconds timeout);

signals:
    /// Plain text with no secret in it. A desktop that shows no notifications is no problem.
    void problemArose(const QString& sentence);
    /// The user clicked a desktop notification. They are clickable only while this is connected.
    void activated(const QString& runId);

private:
    void dispatch(const NotifyStore::Loaded& loaded);
    void reportStoreProblem(const std::optional<Problem>& problem);
    [[nodiscard]] bool isIdle() const { return m_waiting.isEmpty() && m_webhooks.isIdle() && m_desktop.isIdle(); }

    NotifyStore m_store;
    std::optional<Problem> m_storeProblem; ///< Told once, not with each notice.
    QList<Notice> m_waiting;               ///< For the store.
    WebhookSender m_webhooks;
    DesktopNotices m_desktop;
};

} // namespace tw
