#include "devices/run_devices.h"

#include "base/language.h"

namespace tw {

RunDevices::RunDevices(const RunSummary& run, QList<Device> ofItsHost) : held(std::move(ofItsHost)) {
    const std::optional<ProcessId> task = run.task ? std::optional(run.task->id) : std::nullopt;
    held.removeIf([&](const Device& device) { return !device.isUsedBy(task); });
    areAssumed = task && std::ranges::any_of(held, [&](const Device& device) { return device.isAssumedFor(*task); });
    if (run.state() == State::Stalled)
        idle = idleAmongBusy(held);
}

QString RunDevices::idleText() const { return idle.isEmpty() ? QString() : Tr::tr("%1 idle").arg(nameDevices(idle)); }

} // namespace tw
