#include "hosts/host.h"

#include "base/logging.h"
#include "base/secrets.h"

#include <QDateTime>

#include <mutex>

namespace tw {

int Host::serial() const {
    static std::mutex mutex;
    static QStringList names{QString()};
    const QString own = name();
    const std::scoped_lock lock(mutex);
    if (!names.contains(own))
        names += own;
    return int(names.indexOf(own));
}

qint64 Host::nowMs() const { return QDateTime::currentMSecsSinceEpoch() + clockOffsetMs(); }

CommandResult Host::logged(CommandResult result, const QStringList& command) const {
    if (result.outcome != CommandResult::Succeeded) { // The output is left out, because it may hold secrets.
        const char* outcome = result.outcome == CommandResult::NotStarted ? "was not found"
                              : result.outcome == CommandResult::TimedOut ? "timed out"
                                                                          : "failed";
        qCDebug(hostsLog).noquote() << "A command" << outcome << "on" << (isRemote() ? name() : u"this machine"_s)
                                    << "-" << maskSecrets(command).join(u' ');
    }
    return result;
}

qint64 clockOffsetFrom(qint64 hostSeconds) {
    constexpr qint64 kSmallestOffsetSeconds = 3;
    const qint64 offset = hostSeconds - QDateTime::currentSecsSinceEpoch();
    return hostSeconds > 0 && qAbs(offset) >= kSmallestOffsetSeconds ? offset * 1000 : 0;
}

} // namespace tw
