#include "formats/common/iso_time.h"

#include "base/literals.h"

#include <QDateTime>

namespace tw {

double secondsOfIsoTime(std::string_view text) {
    constexpr size_t kSecondsAt = 17;
    if (text.size() < kSecondsAt + 2)
        return 0;
    // Qt takes long to read a date, and most times share their minute with the one before.
    const size_t zoneAt = qMin(text.find_first_not_of("0123456789.", kSecondsAt), text.size());
    thread_local std::string minute;
    thread_local double minuteSeconds = 0;
    if (std::string own = std::string(text.substr(0, kSecondsAt)).append("00").append(text.substr(zoneAt));
        own != minute) {
        minute = std::move(own);
        minuteSeconds = double(QDateTime::fromString(fromUtf8(minute), Qt::ISODate).toSecsSinceEpoch());
    }
    return minuteSeconds > 0 ? minuteSeconds + toBytes(text.substr(kSecondsAt, zoneAt - kSecondsAt)).toDouble() : 0;
}

} // namespace tw
