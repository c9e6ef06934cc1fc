#pragma once

#include "engine/notices/notify_store.h"

namespace tw {

constexpr auto kDesktopDestination = QLatin1StringView("desktop");

/// A place to which this program can send notices.
struct Destination {
    QString id;                  ///< The same in every program. It does not give the URL away.
    std::optional<Webhook> hook; ///< Nothing for the desktop.
    QString label = {};          ///< Names it to the user, without its URL.
};

/// The desktop if there is one, the stored webhooks, and the environment's, each once.
[[nodiscard]] QList<Destination> destinationsOf(const NotifySettings& settings);
[[nodiscard]] QString destinationIdOf(const Webhook& hook);

/// A sentence for each setting that no notice could get past. It reads the store on this thread.
[[nodiscard]] QStringList mistakesInSettings(const NotifyStore& store);

} // namespace tw
