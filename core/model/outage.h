#pragma once

#include "base/problem.h"

namespace tw {

/// A period during which a host cannot be reached.
struct Outage {
    qint64 sinceMs = 0;
    QString reason = {}; ///< The last message of ssh, or of whatever else connects to the host.
    /// Retry only when the user asks to reconnect, because a refused login must not be repeated automatically.
    bool needsUser = false;

    bool operator==(const Outage&) const = default;
};

[[nodiscard]] inline Problem problemOf(const QString& hostName, const Outage& outage) {
    return {Problem::Unreachable, hostName, outage.reason, outage.sinceMs};
}

} // namespace tw
