#include "engine/notices/free_device_reporter.h"

#include "engine/notices/notice_wording.h"

#include <QSysInfo>

namespace tw {
namespace {

/// The devices are free for a moment between the jobs of a shell loop.
constexpr qint64 kSteadyDevicesMs = 10'000;

QList<Device> freeAmong(QList<Device> devices) {
    devices.removeIf([](const Device& device) { return !device.isFree(); });
    return devices;
}

QString metKeyOf(const UserRule& rule, const QString& host) { return rule.key() + u'@' + host; }

} // namespace

FreeDeviceReporter::FreeDeviceReporter(const Engine* engine, WatchSync* sync) : m_engine(engine), m_sync(sync) {
    connect(sync, &WatchSync::synced, this, &FreeDeviceReporter::examine);
}

void FreeDeviceReporter::examine() {
    if (!m_sync->isActing() || !m_sync->isCurrent())
        return;
    const QStringList& met = m_sync->state().metDeviceRules;
    QStringList ofRemovedRules = met;
    const QHash<QString, qint64> changedSinceMs = std::exchange(m_changedSinceMs, {});
    for (const UserRule& rule : m_sync->rules()) {
        ofRemovedRules.removeIf([&](const QString& key) { return key.startsWith(metKeyOf(rule, {})); });
        for (const auto& [host, reading] : m_engine->devices().asKeyValueRange()) {
            const QList<Device> free = freeAmong(reading.devices);
            const QString key = metKeyOf(rule, host);
            const bool isMet = rule.isMetBy(double(free.size()));
            if (rule.kind != UserRule::FreeDevices || (!rule.scope.isEmpty() && rule.scope != host) ||
                reading.devices.isEmpty() || isMet == met.contains(key))
                continue;
            m_changedSinceMs.insert(key, changedSinceMs.value(key, reading.readMs));
            if (reading.readMs - m_changedSinceMs[key] < kSteadyDevicesMs)
                continue;
            const Notice notice = noticeOfFreeDevices(host.isEmpty() ? QSysInfo::machineHostName() : host, free);
            m_sync->edit([key, isMet, notice](WatchState& state) {
                if (!isMet) {
                    state.metDeviceRules.removeAll(key);
                } else if (!state.metDeviceRules.contains(key)) {
                    state.metDeviceRules += key;
                    state.add({.notice = notice});
                }
            });
        }
    }
    for (const QString& key : std::as_const(ofRemovedRules))
        m_sync->edit([key](WatchState& state) { state.metDeviceRules.removeAll(key); });
}

} // namespace tw
