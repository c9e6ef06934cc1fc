#include "hosts/devices/release.h"

#include "base/executor.h"
#include "base/language.h"

#include <QDeadlineTimer>

namespace tw {
namespace {

constexpr std::chrono::milliseconds kReleasePause(250);
constexpr qsizetype kLongestHolderCommand = 40;

DeviceRelease checkRelease(const Host& host, const HeldDevices& held, const QList<Device>& devices) {
    const QList<QList<DeviceUser>> deviceUsers = findDeviceUsers(host, devices, {held.task});
    DeviceRelease release;
    for (const Device& before : held.devices) {
        const auto now = std::ranges::find(devices, before.key, &Device::key);
        const bool isChecked = now != devices.end() && (now->usedBytes || !now->holders.isEmpty());
        release.entries += isChecked ? DeviceRelease::Entry{*now, true, deviceUsers[now - devices.begin()]}
                                     : DeviceRelease::Entry{before};
    }
    return release;
}

/// Other programs that hold a device will not leave by waiting.
bool isReleaseSettled(const DeviceRelease::Entry& entry) {
    return entry.isChecked && std::ranges::all_of(entry.deviceUsers, [](const DeviceUser& deviceUser) {
               return deviceUser.basis == DeviceUser::Listed && !deviceUser.task;
           });
}

QString nameHolders(const DeviceRelease::Entry& entry) {
    QStringList names;
    for (const DeviceUser& deviceUser : entry.deviceUsers) {
        const bool isLong = deviceUser.command.size() > kLongestHolderCommand;
        if (deviceUser.basis != DeviceUser::Listed)
            names += Tr::tr("a process that cannot be seen from here");
        else if (deviceUser.task)
            names += Tr::tr("what is left of this task");
        else
            names +=
                Tr::tr("process %1 of %2 (%3)")
                    .arg(QString::number(deviceUser.pid), deviceUser.owner,
                         isLong ? QString(deviceUser.command.left(kLongestHolderCommand) + u'…') : deviceUser.command);
    }
    return names.join(", "_L1);
}

} // namespace

HeldDevices findHeldDevices(const HostPtr& host, const Task& task, QList<Task> tasks,
                            std::chrono::milliseconds timeout) {
    if (task.processes.isEmpty()) // The task runs on other nodes.
        return {task, {}};
    tasks.removeIf([&](const Task& other) { return other.id == task.id || other.id.host != task.id.host; });
    tasks += task;
    const auto find = [host, tasks] {
        const QList<Device> devices = openDevices(host)->read().devices;
        const QList<QList<DeviceUser>> deviceUsers = findDeviceUsers(*host, devices, tasks);
        QList<Device> held;
        for (qsizetype index = 0; index < devices.size(); ++index) {
            if (std::ranges::count(deviceUsers[index], std::optional(tasks.last().id), &DeviceUser::task) > 0)
                held += devices[index];
        }
        return held;
    };
    std::future<QList<Device>> search;
    return {task, executor().runWithin(search, find, timeout).value_or(QList<Device>())};
}

DeviceRelease awaitRelease(const HostPtr& host, const HeldDevices& held, std::chrono::milliseconds timeout) {
    DeviceRelease release = checkRelease(*host, held, {});
    // Each check opens the drivers anew, so that closing them also happens on the thread that can be abandoned.
    const auto check = [host, held] { return checkRelease(*host, held, openDevices(host)->read().devices); };
    std::future<DeviceRelease> driver;
    const QDeadlineTimer deadline(timeout);
    while (!std::ranges::all_of(release.entries, isReleaseSettled) && !deadline.hasExpired()) {
        const auto answer =
            executor().runWithin(driver, check, std::chrono::milliseconds(deadline.remainingTime()) + kReleasePause);
        release = answer.value_or(release);
        if (answer && !std::ranges::all_of(release.entries, isReleaseSettled))
            std::this_thread::sleep_for(kReleasePause);
    }
    return release;
}

QString describe(const DeviceRelease& release) {
    std::map<std::tuple<bool, QString, Device::Kind>, QList<Device>> groups; // The free ones sort first.
    for (const DeviceRelease::Entry& entry : release.entries)
        groups[{!entry.isChecked, nameHolders(entry), entry.device.kind}] += entry.device;
    QStringList sentences;
    for (const auto& [key, devices] : groups) {
        const auto& [isUnchecked, holders, kind] = key;
        const QString name = nameDevices(devices);
        const bool isOne = devices.size() == 1;
        if (isUnchecked)
            sentences += Tr::tr("%1 could not be checked.").arg(name);
        else if (holders.isEmpty())
            sentences += (isOne ? Tr::tr("%1 is free.") : Tr::tr("%1 are free.")).arg(name);
        else
            sentences +=
                (isOne ? Tr::tr("%1 is still held by %2.") : Tr::tr("%1 are still held by %2.")).arg(name, holders);
    }
    return sentences.join(u' ');
}

} // namespace tw
