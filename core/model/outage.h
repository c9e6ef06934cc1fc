#pragma once

#include <QString>

namespace tw {

/// A host is out of reach.
struct Outage {
    qint64 sinceMs = 0;
    QString reason = {};    ///< The last words of ssh, or whatever else stands between.
    bool needsUser = false; ///< Only Host::reconnect() tries again: a refused login must not be repeated blindly.

    bool operator==(const Outage&) const = default;
};

} // namespace tw
