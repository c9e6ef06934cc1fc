#pragma once

#include "engine/notices/notice.h"
#include "engine/notices/user_rules.h"
#include "model/device.h"

// What each kind of notice says, in the current language. `id` is the text of the run's id, and `nowMs` is by the clock
// of its host.
namespace tw {

/// The verdict, the cause, the step, and what a restart would lose.
[[nodiscard]] Notice noticeOfEnd(const QString& id, const RunSummary& run, qint64 nowMs);
[[nodiscard]] Notice noticeOfFinding(const QString& id, const RunSummary& run, const Finding& finding, qint64 nowMs);
[[nodiscard]] Notice noticeOfRule(const QString& id, const RunSummary& run, const UserRule& rule, const Point& point,
                                  qint64 nowMs);
[[nodiscard]] Notice noticeOfFreeDevices(const QString& machine, const QList<Device>& free);

} // namespace tw
