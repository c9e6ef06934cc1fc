#include "engine/notices/notifier.h"

#include "base/language.h"
#include <QEventLoop>
#include <QMetaMethod>
#include <QTimer>

namespace tw {
namespace {

struct LabelledWebhook {
    Webhook hook;
    QString label; ///< Names it to the user, without its URL.
};

/// The stored webhooks and the environment's, each once.
QList<LabelledWebhook> labelledWebhooks(const NotifySettings& settings) {
    QList<LabelledWebhook> hooks;
    const auto add = [&hooks](const Webhook& hook, const QString& place) {
        if (std::ranges::count(hooks, hook, &LabelledWebhook::hook) == 0)
            hooks +=
                {hook, mistakeIn(hook) ? place : Notifier::tr("%1 (%2)").arg(place, Tr::tr(hook.serviceFacts().name))};
    };
    for (int number = 1; const Webhook& hook : settings.webhooks)
        add(hook, Notifier::tr("webhook %1").arg(number++));
    if (const auto extra = webhookFromEnvironment())
        add(*extra, QString::fromLatin1(kWebhookVariable));
    return hooks;
}

} // namespace

Notifier::Notifier(NotifyStore store, SendingRules rules, QObject* parent)
    : QObject(parent), m_store(std::move(store)), m_webhooks(rules) {
    connect(&m_desktop, &DesktopNotices::activated, this, &Notifier::activated);
}

void Notifier::send(const Notice& notice) {
    m_waiting += notice;
    if (m_waiting.size() == 1) // One reading at a time keeps the notices in order.
        executor().submit(
            this, [store = m_store] { return store.load(); },
            [this](const NotifyStore::Loaded& loaded) { dispatch(loaded); }, Executor::Short);
}

void Notifier::checkSettings() {
    const NotifyStore::Loaded loaded = m_store.load();
    reportStoreProblem(loaded.problem);
    for (const auto& [hook, label] : labelledWebhooks(loaded.settings)) {
        if (const auto mistake = mistakeIn(hook))
            emit problemArose(tr("No notification will reach %1. %2").arg(label, describe({*mistake})));
    }
    for (const char* name : {kWebhookSecretVariable, kWebhookServiceVariable}) {
        if (!webhookFromEnvironment() && !qEnvironmentVariableIsEmpty(name))
            emit problemArose(tr("%1 is set but %2 is not, so it has no effect.")
                                  .arg(QLatin1StringView(name), QLatin1StringView(kWebhookVariable)));
    }
}

void Notifier::reportStoreProblem(const std::optional<Problem>& problem) {
    if (std::exchange(m_storeProblem, problem) != problem && problem)
        emit problemArose(describe(*problem));
}

void Notifier::dispatch(const NotifyStore::Loaded& loaded) {
    const QList<LabelledWebhook> hooks = labelledWebhooks(loaded.settings);
    for (Notice& notice : std::exchange(m_waiting, {})) {
        for (const auto& [hook, label] : hooks) { // A job that posts to the same bot may have logged its URL.
            notice.title = hook.scrub(notice.title);
            notice.body = hook.scrub(notice.body);
        }
        if (loaded.settings.showsOnDesktop)
            m_desktop.show(notice, isSignalConnected(QMetaMethod::fromSignal(&Notifier::activated)));
        for (const LabelledWebhook& each : hooks)
            m_webhooks.send(each.hook, notice, [this, notice, label = each.label](const WebhookOutcome& outcome) {
                if (outcome.kind != WebhookOutcome::Delivered)
                    emit problemArose(
                        tr("“%1” did not reach %2. %3").arg(presentable(notice).title, label, describe(outcome)));
            });
    }
    reportStoreProblem(loaded.problem);
}

bool Notifier::waitUntilSent(std::chrono::milliseconds timeout) {
    QEventLoop loop;
    for (const QDeadlineTimer end(timeout); !isIdle() && !end.hasExpired(); loop.exec())
        QTimer::singleShot(std::chrono::milliseconds(20), &loop, &QEventLoop::quit);
    if (!m_waiting.isEmpty() || !m_webhooks.isIdle())
        emit problemArose(tr("Some messages had not been delivered when the wait for them ended."));
    return isIdle();
}

} // namespace tw
