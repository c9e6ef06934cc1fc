#include "analysis/plots/axis.h"

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tw {
namespace {

/// The smallest spacing of the form 1, 2 or 5 times a power of ten that puts at most `maxTicks` ticks on the axis.
double roundSpacing(const Axis& axis, int maxTicks) {
    maxTicks = std::max(maxTicks, 3);
    const double power = std::pow(10.0, std::floor(std::log10(axis.high / (maxTicks + 1) - axis.low / (maxTicks + 1))));
    for (const double factor : {1, 2, 5, 10}) {
        const double spacing = factor * power;
        if (std::floor(axis.high / spacing) - std::ceil(axis.low / spacing) < maxTicks)
            return spacing;
    }
    return 20 * power;
}

template <typename Label>
void addTicks(Axis& axis, double spacing, Label label) {
    const double first = std::ceil(axis.low / spacing);
    for (int number = 0; number < 100 && (first + number) * spacing <= axis.high; ++number)
        axis.ticks += Axis::Tick{(first + number) * spacing, label((first + number) * spacing)};
}

int digitsToTellApart(const Axis& axis, double spacing) {
    const double largest = std::max(std::abs(axis.low), std::abs(axis.high));
    return std::clamp(int(std::floor(std::log10(largest)) - std::floor(std::log10(spacing))) + 1, 1, 16);
}

void addRoundTicks(Axis& axis, int maxTicks) {
    const double spacing = roundSpacing(axis, maxTicks);
    const int digits = digitsToTellApart(axis, spacing);
    addTicks(axis, spacing, [digits](double value) { return formatValue(value, digits); });
}

/// Ticks at powers of ten, with further ticks between them if there is room. A narrow range gets linear ticks.
void addLogTicks(Axis& axis, int maxTicks) {
    const double decades = std::log10(axis.high) - std::log10(axis.low);
    if (decades < 1) {
        addRoundTicks(axis, maxTicks);
        return;
    }
    const auto stride = int(std::ceil(decades / maxTicks));
    const QList<double> factors = 3 * decades <= maxTicks                  ? QList<double>{1, 2, 5}
                                  : 2 * decades <= maxTicks || decades < 2 ? QList<double>{1, 3}
                                                                           : QList<double>{1};
    for (int power = int(std::floor(std::log10(axis.low) / stride)) * stride; power <= std::log10(axis.high);
         power += stride) {
        for (const double factor : factors) {
            if (const double value = factor * std::pow(10.0, power); axis.holds(value))
                axis.ticks += Axis::Tick{value, formatValue(value, 1)};
        }
    }
}

void addStepTicks(Axis& axis, int maxTicks) {
    double spacing = std::max(1.0, roundSpacing(axis, maxTicks));
    const int digits = digitsToTellApart(axis, spacing);
    if (digits > 4) // Such labels are written in full, and need more room.
        spacing = std::max(1.0, roundSpacing(axis, maxTicks * 2 / 3));
    addTicks(axis, spacing, [&](double step) -> QString {
        const double size = std::abs(step);
        if (size >= 1e9 || digits > 4)
            return size < 1e9 ? formatCount(qint64(step)) : formatValue(step, digits);
        if (size >= 1e6)
            return formatValue(step / 1e6, digits) + u'M';
        return axis.high >= 1e4 && size >= 1e3 ? QString(formatValue(step / 1e3, digits) + u'k')
                                               : formatCount(qint64(step));
    });
}

constexpr double kMinute = 60;
constexpr double kHour = 60 * kMinute;
constexpr double kDay = 24 * kHour;

double timeSpacing(const Axis& axis, int maxTicks) {
    if (const double spacing = roundSpacing(axis, maxTicks); spacing <= 5)
        return spacing;
    for (const double spacing : {10.0, 15.0, 30.0, kMinute, 2 * kMinute, 5 * kMinute, 10 * kMinute, 15 * kMinute,
                                 30 * kMinute, kHour, 2 * kHour, 3 * kHour, 6 * kHour, 12 * kHour}) {
        if (axis.width() / spacing <= std::max(maxTicks, 3))
            return spacing;
    }
    return kDay * std::max(1.0, roundSpacing({{axis.low / kDay, axis.high / kDay}}, maxTicks));
}

/// `6 h` or `20 min` for short, round durations, and otherwise `26:03:20`.
QString durationLabel(double seconds, double spacing, double largest) {
    if (seconds < 0)
        return u'−' + durationLabel(-seconds, spacing, largest);
    if (seconds == 0)
        return u"0"_s;
    if (spacing >= kHour)
        return spacing >= kDay ? Tr::tr("%1 d").arg(seconds / kDay) : Tr::tr("%1 h").arg(seconds / kHour);
    if (largest <= (spacing >= kMinute ? 3 * kHour : 3 * kMinute))
        return spacing >= kMinute ? Tr::tr("%1 min").arg(seconds / kMinute) : Tr::tr("%1 s").arg(seconds);
    const auto milliseconds = qint64(std::round(std::min(seconds, 1e15) * 1000));
    return QString::number(milliseconds / 3'600'000) + QTime::fromMSecsSinceStartOfDay(int(milliseconds % 3'600'000))
                                                           .toString(spacing < 1 ? u":mm:ss.z" : u":mm:ss");
}

void addClockTicks(Axis& axis, double spacing) {
    const auto localTime = [](double seconds) {
        return QDateTime::fromMSecsSinceEpoch(qint64(std::round(std::clamp(seconds, -1e12, 1e12) * 1000)));
    };
    const double zone = localTime(axis.low).offsetFromUtc(); // Put ticks at round local times.
    Axis local{{axis.low + zone, axis.high + zone}};
    addTicks(local, spacing, [&](double seconds) {
        const QDateTime time = localTime(seconds - zone);
        if (spacing >= kDay || (spacing >= kMinute && time.time() == QTime(0, 0))) //: A Qt date format.
            return time.addSecs(qint64(kHour)).toString(Tr::tr("MMM d")); // Summer time may have begun or ended.
        return time.toString(spacing >= kMinute ? u"HH:mm" : spacing >= 1 ? u"HH:mm:ss" : u"HH:mm:ss.z");
    });
    for (const Axis::Tick& tick : std::as_const(local.ticks))
        axis.ticks += Axis::Tick{tick.value - zone, tick.label};
}

} // namespace

Axis valueAxis(double min, double max, int maxTicks, bool isLog) {
    constexpr double kLargest = std::numeric_limits<double>::max();
    if (isLog) {
        const double margin = max / min < 1 + 1e-9 ? 2 : std::exp((std::log(max) - std::log(min)) * 0.06);
        Axis axis{{std::clamp(min / margin, 1e-300, 1e299), std::clamp(max * margin, 1e-299, 1e300)}, true};
        addLogTicks(axis, maxTicks);
        return axis;
    }
    const double size = std::max(std::abs(min), std::abs(max));
    double margin = max * 0.06 - min * 0.06;
    if (size < 1e-300)
        margin = 1;
    else if (margin < size * 1e-12)
        margin = size * 0.6;
    Axis axis{{std::max(min - margin, -kLargest), std::min(max + margin, kLargest)}};
    addRoundTicks(axis, maxTicks);
    return axis;
}

Range wholeRange(double first, double last, const XMapping& xMapping) {
    Range range{first, last};
    if (first > 0 && first <= last / 4 && xMapping.mode() != XMode::ClockTime)
        range.low = 0;
    if (const double least = std::max(xMapping.finest() / 4, std::abs(last) * 1e-12); range.width() < least)
        range = {range.low - least, range.high + least};
    return range;
}

Axis xAxis(const Range& range, XMode mode, int maxTicks) {
    Axis axis{range};
    if (mode == XMode::Step || mode == XMode::Samples || mode == XMode::Tokens) {
        addStepTicks(axis, maxTicks);
    } else if (mode == XMode::Epoch) {
        addRoundTicks(axis, maxTicks);
    } else if (const double spacing = timeSpacing(axis, maxTicks * 3 / 4); mode == XMode::ClockTime) {
        addClockTicks(axis, spacing);
    } else {
        addTicks(axis, spacing, [&](double seconds) { return durationLabel(seconds, spacing, axis.high); });
    }
    return axis;
}

} // namespace tw
