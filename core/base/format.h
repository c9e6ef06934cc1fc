#pragma once

#include <QDateTime>
#include <QString>
#include <set>

namespace tw {

/// A few significant digits, for people: `0.412`, `−262`, `3.5e-6`, `NaN`.
[[nodiscard]] QString formatValue(double value, int digits = 3);
/// Three digits with trailing zeros (`0.560`), so that a number that is updated keeps its width.
[[nodiscard]] QString formatSteady(double value);
/// `1,200`
[[nodiscard]] QString formatCount(qint64 count);
/// `1.4 GiB`
[[nodiscard]] QString formatBytes(qint64 bytes);
/// `0-3, 7`
[[nodiscard]] QString formatRanges(const std::set<int>& numbers);
/// The two largest units: `2 h 14 min`.
[[nodiscard]] QString formatDuration(double seconds);
/// `16.8 s/step`, or `12.5 steps/s` when steps take less than a second.
[[nodiscard]] QString formatSpeed(double secondsPerStep);
/// The local time of day, with the date unless it is today. For another year, only the date.
[[nodiscard]] QString formatClock(const QDateTime& time, const QDateTime& now = QDateTime::currentDateTime());

/// Like formatClock(), but always with the time, and to the second.
[[nodiscard]] QString formatMoment(const QDateTime& time, const QDateTime& now = QDateTime::currentDateTime());

} // namespace tw
