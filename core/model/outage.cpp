#include "model/outage.h"

#include "base/language.h"

namespace tw {

QString Outage::retryText() const {
    return isAsleep() ? Tr::tr("Wake WSL") : needsLogin() ? Tr::tr("Log in") : Tr::tr("Retry");
}

QString Outage::sinceText(const QString& clock) const {
    return (isAsleep() ? Tr::tr("WSL asleep since %1") : Tr::tr("Unreachable since %1")).arg(clock);
}

} // namespace tw
