#include "base/format.h"

#include "base/language.h"
#include "base/literals.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

QString withoutTrailingZeros(QString number) {
    while (number.contains(u'.') && (number.endsWith(u'0') || number.endsWith(u'.')))
        number.chop(1);
    return number;
}

QString format(double value, int digits, bool keepsZeros) {
    const auto trimmed = [keepsZeros](const QString& number) {
        return keepsZeros ? number : withoutTrailingZeros(number);
    };
    if (std::isnan(value))
        return u"NaN"_s;
    if (value < 0)
        return u'−' + format(-value, digits, keepsZeros);
    if (std::isinf(value))
        return u"∞"_s;
    if (value == 0)
        return u"0"_s;
    if (value >= 1e-3 && value < 1e6) {
        const int decimals = std::max(0, digits - 1 - int(std::floor(std::log10(value))));
        return trimmed(QString::number(value, 'f', decimals));
    }
    const QStringList parts = QString::number(value, 'e', digits - 1).split(u'e');
    return trimmed(parts[0]) + u'e' + QString::number(parts[1].toInt());
}

} // namespace

QString formatValue(double value, int digits) { return format(value, digits, false); }

QString formatSteady(double value) { return format(value, 3, true); }

QString formatCount(qint64 count) { return QLocale(QLocale::English).toString(count); }

QString formatBytes(qint64 bytes) { return QLocale(QLocale::English).formattedDataSize(bytes, 1); }

QString formatRanges(const std::set<int>& numbers) {
    QStringList ranges;
    for (auto at = numbers.begin(); at != numbers.end();) {
        const int first = *at;
        int last = first;
        while (++at != numbers.end() && *at == last + 1)
            last = *at;
        ranges += first == last ? QString::number(first) : u"%1-%2"_s.arg(first).arg(last);
    }
    return ranges.join(", "_L1);
}

QString formatDuration(double seconds) {
    const auto whole = qint64(std::clamp(seconds, 0.0, 1e12));
    const qint64 minutes = whole / 60;
    const qint64 hours = minutes / 60;
    if (minutes == 0)
        return Tr::tr("%1 s").arg(whole);
    if (hours == 0)
        return Tr::tr("%1 min").arg(minutes);
    if (hours < 24)
        return Tr::tr("%1 h %2 min").arg(hours).arg(minutes % 60);
    return Tr::tr("%1 d %2 h").arg(hours / 24).arg(hours % 24);
}

QString formatSpeed(double secondsPerStep) {
    if (secondsPerStep > 0 && secondsPerStep < 1)
        return Tr::tr("%1 steps/s").arg(formatSteady(1 / secondsPerStep));
    return Tr::tr("%1 s/step").arg(formatSteady(secondsPerStep));
}

QString formatClock(const QDateTime& time, const QDateTime& now) {
    const QDateTime local = time.toLocalTime();
    if (local.date() == now.date())
        return local.toString(u"HH:mm");
    //: A Qt date format.
    return local.toString(local.date().year() == now.date().year() ? Tr::tr("MMM d, HH:mm") : u"yyyy-MM-dd"_s);
}

QString formatMoment(const QDateTime& time, const QDateTime& now) {
    const QDateTime local = time.toLocalTime();
    return formatClock(local, now) + local.toString(local.date().year() == now.date().year() ? u":ss" : u" HH:mm:ss");
}

} // namespace tw
