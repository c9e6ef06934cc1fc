#pragma once

#include "base/problem.h"

namespace tw {

/// A period during which a host cannot be reached.
struct Outage {
    enum Cause : quint8 {
        Failure,
        Unsupported, ///< The host is not a Linux machine.
        Asleep,      ///< A WSL distribution that is stopped or left to stop, which is no trouble.
    };

    qint64 sinceMs = 0;
    QString reason = {}; ///< The last message of ssh, or of whatever else connects to the host.
    /// Retry only when the user asks to reconnect, because a refused login must not be repeated automatically.
    bool needsUser = false;
    Cause cause = Failure;

    [[nodiscard]] bool isAsleep() const { return cause == Asleep; }
    [[nodiscard]] bool needsLogin() const { return needsUser && cause == Failure; }
    /// For the button that connects again.
    [[nodiscard]] QString retryText() const;
    /// Such as "Unreachable since 14:05".
    [[nodiscard]] QString sinceText(const QString& clock) const;
    bool operator==(const Outage&) const = default;
};

[[nodiscard]] inline Problem problemOf(const QString& hostName, const Outage& outage) {
    return {outage.isAsleep() ? Problem::Asleep : Problem::Unreachable, hostName, outage.reason, outage.sinceMs};
}

} // namespace tw
