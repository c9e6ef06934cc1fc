#include "hosts/devices/release.h"

#include "base/executor.h"
#include "base/language.h"

#include <QDeadlineTimer>

namespace tw {
namespace {

constexpr std::chrono::milliseconds kReleasePause(250);
constexpr qsizetype kLongestHolderCommand = 40;

/// Opens the drivers anew, so that closing them also happens on the calling thread, which can be abandoned.
QList<Device> readWithUsers(const HostPtr& host, const QList<Task>& tasks) {
    return withUsers(DeviceReader(host).read().devices, *host, tasks);
}

DeviceRelease checkRelease(const QList<Device>& held, const QList<Device>& devices) {
    DeviceRelease release;
    for (const Device& before : held) {
        const auto now = std::ranges::find(devices, before.key, &Device::key);
        if (now != devices.end() && (now->usedBytes || !now->holders.isEmpty()))
            release.checked += *now;
        else
            release.unchecked += before;
    }
    return release;
}

/// Other programs that hold a device will not leave by waiting.
bool isReleaseSettled(const DeviceRelease& release) {
    const auto mayLeave = [](const DeviceUser& user) { return user.basis != DeviceUser::Listed || user.task; };
    return release.unchecked.isEmpty() && std::ranges::none_of(release.checked, [&](const Device& device) {
               return std::ranges::any_of(device.users, mayLeave);
           });
}

QString nameHolders(const Device& device) {
    QStringList names;
    for (const DeviceUser& user : device.users) {
        const bool isLong = user.command.size() > kLongestHolderCommand;
        if (user.basis != DeviceUser::Listed)
            names += Tr::tr("a process that cannot be seen from here");
        else if (user.task)
            names += Tr::tr("what is left of this task");
        else
            names += Tr::tr("process %1 of %2 (%3)")
                         .arg(QString::number(user.pid), user.owner,
                              isLong ? QString(user.command.left(kLongestHolderCommand) + u'…') : user.command);
    }
    return names.join(", "_L1);
}

} // namespace

QList<Device> findHeldDevices(const HostPtr& host, const Task& task, QList<Task> tasks,
                              std::chrono::milliseconds timeout) {
    if (task.processes.isEmpty()) // The task runs on other nodes.
        return {};
    tasks.removeIf([&](const Task& other) { return other.id == task.id || other.id.host != task.id.host; });
    tasks += task;
    std::future<QList<Device>> reading;
    const auto read = [host, tasks] { return readWithUsers(host, tasks); };
    QList<Device> devices = executor().runWithin(reading, read, timeout).value_or(QList<Device>());
    devices.removeIf([&](const Device& device) { return !device.isUsedBy(task.id); });
    return devices;
}

DeviceRelease awaitRelease(const HostPtr& host, const Task& task, const QList<Device>& held,
                           std::chrono::milliseconds timeout) {
    DeviceRelease release{.unchecked = held};
    const auto check = [host, task, held] { return checkRelease(held, readWithUsers(host, {task})); };
    std::future<DeviceRelease> driver;
    const QDeadlineTimer deadline(timeout);
    while (!isReleaseSettled(release) && !deadline.hasExpired()) {
        const auto answer =
            executor().runWithin(driver, check, std::chrono::milliseconds(deadline.remainingTime()) + kReleasePause);
        release = answer.value_or(release);
        if (answer && !isReleaseSettled(release))
            std::this_thread::sleep_for(kReleasePause);
    }
    return release;
}

QString describe(const DeviceRelease& release) {
    std::map<std::tuple<bool, QString, Device::Kind>, QList<Device>> groups; // The free ones sort first.
    for (const Device& device : release.checked)
        groups[{false, nameHolders(device), device.kind}] += device;
    for (const Device& device : release.unchecked)
        groups[{true, {}, device.kind}] += device;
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
