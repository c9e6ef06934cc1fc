#include "hosts/host.h"

#include <QDateTime>

#include <mutex>

namespace tw {

int Host::serial() const {
    static std::mutex mutex;
    static QStringList places{QString()};
    const QString own = name();
    const std::scoped_lock lock(mutex);
    if (!places.contains(own))
        places += own;
    return int(places.indexOf(own));
}

qint64 Host::nowMs() const { return QDateTime::currentMSecsSinceEpoch() + clockOffsetMs(); }

qint64 clockOffsetFrom(qint64 itsSeconds) {
    constexpr qint64 kSmallestOffsetSeconds = 3;
    const qint64 offset = itsSeconds - QDateTime::currentSecsSinceEpoch();
    return itsSeconds > 0 && qAbs(offset) >= kSmallestOffsetSeconds ? offset * 1000 : 0;
}

Problem problemOf(const QString& place, const Outage& outage) {
    return {Problem::Unreachable, place, outage.reason, outage.sinceMs};
}

} // namespace tw
