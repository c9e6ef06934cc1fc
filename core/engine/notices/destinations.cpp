#include "engine/notices/destinations.h"

#include "base/language.h"
#include "engine/notices/notice_display.h"
#include "engine/notices/webhook_reply.h"

#include <QCryptographicHash>

namespace tw {

QString destinationIdOf(const Webhook& hook) {
    constexpr qsizetype kDigits = 24;
    const QString identity = hook.url.trimmed() + u'\n' + hook.serviceFacts().code;
    return QString::fromLatin1(
        QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256).toHex().left(kDigits));
}

QList<Destination> destinationsOf(const NotifySettings& settings) {
    QList<Destination> all;
    // A program with no desktop, as one started over SSH, leaves it to those that have one.
    if (settings.showsOnDesktop && hasNoticeDisplay() && !isDesktopSwitchedOff())
        all += Destination{kDesktopDestination, std::nullopt};
    const auto add = [&all](const Webhook& hook, const QString& place) {
        const QString id = destinationIdOf(hook);
        if (std::ranges::count(all, id, &Destination::id) == 0)
            all += {id, hook, mistakeIn(hook) ? place : Tr::tr("%1 (%2)").arg(place, Tr::tr(hook.serviceFacts().name))};
    };
    for (int number = 1; const Webhook& hook : settings.webhooks)
        add(hook, Tr::tr("webhook %1").arg(number++));
    if (const auto extra = webhookFromEnvironment())
        add(*extra, QString::fromLatin1(kWebhookVariable));
    return all;
}

QStringList mistakesInSettings(const NotifyStore& store) {
    const NotifyStore::Loaded loaded = store.load();
    QStringList sentences;
    if (loaded.problem)
        sentences += describe(*loaded.problem);
    for (const Destination& each : destinationsOf(loaded.settings)) {
        if (const auto mistake = each.hook ? mistakeIn(*each.hook) : std::nullopt)
            sentences += Tr::tr("No notification will reach %1. %2").arg(each.label, describe({*mistake}));
    }
    for (const char* name : {kWebhookSecretVariable, kWebhookServiceVariable}) {
        if (!webhookFromEnvironment() && !qEnvironmentVariableIsEmpty(name))
            sentences += Tr::tr("%1 is set but %2 is not, so it has no effect.")
                             .arg(QLatin1StringView(name), QLatin1StringView(kWebhookVariable));
    }
    return sentences;
}

} // namespace tw
