#pragma once

#include "devices/run_devices.h"
#include "engine/engine.h"

#include <QDateTime>

// The short phrases in which lists describe a run. They are plain text in the current language.
namespace tw {

/// `09:10` today, `Mon` within a week, `24 Dec` within ten months, and otherwise the whole date. Empty for 0.
[[nodiscard]] QString shortDate(qint64 ms, const QDateTime& now = QDateTime::currentDateTime());
/// Like shortDate(), but with the time within a week: `Wed 01:20`.
[[nodiscard]] QString shortMoment(qint64 ms, const QDateTime& now = QDateTime::currentDateTime());
/// The time so many seconds from now, in milliseconds since the epoch.
[[nodiscard]] qint64 momentAfter(double seconds);
/// `Tuesday 09:12`
[[nodiscard]] QString weekdayAndTime(const QDateTime& time);

/// Leaves out the empty ones.
[[nodiscard]] QString joinedByDots(QStringList phrases);
/// The run's host as the user would name it.
[[nodiscard]] QString hostLabelOf(const RunSummary& run);
[[nodiscard]] RunDevices devicesOf(const RunSummary& run, const Engine& engine);
/// `GPUs 0-3`, with a question mark if that is only assumed. Or else the GPUs or nodes of its job, if they are known.
[[nodiscard]] QString resourcesOf(const RunSummary& run, const Engine& engine);
/// A sentence that names the hosts that cannot be reached. Empty if all can.
[[nodiscard]] QString lostHostsSentence(const Engine& engine);
/// The user's note and then the tags, on one line.
[[nodiscard]] QString noteLineOf(const RunSummary& run);
/// The verdict, the note and the path, each on a line of its own.
[[nodiscard]] QString fullDescriptionOf(const RunSummary& run);

} // namespace tw
