#include "hosts/devices/device.h"

#include "base/secrets.h"
#include "base/shell.h"
#include "model/program.h"

#include <QSet>

namespace tw {
namespace {

DeviceUser deviceUserOf(const Task& task, DeviceUser::Basis basis) {
    return {basis, task.id, task.id.pid, task.owner.name, shortCommand(task.command)};
}

DeviceUser deviceUserOf(const Host& host, const Process& process) {
    const auto program = programOf(process.argv);
    const QStringList words = program ? QStringList{program->path} + program->arguments : process.argv;
    return {DeviceUser::Listed, std::nullopt, process.id.pid, host.processes()->inspect(process).owner.name,
            shortCommand(maskSecrets(words))};
}

/// The variable lists indexes among the devices of a kind, or prefixes of UUIDs. As in CUDA, a bad entry ends it.
bool isAmongVisible(const Device& device, const QString& variable, QList<Device> devices) {
    devices.removeIf([&](const Device& other) { return other.kind != device.kind; });
    for (const QString& untrimmed : variable.split(u',')) {
        const QString entry = untrimmed.trimmed();
        bool isIndex = false;
        qsizetype index = entry.toInt(&isIndex);
        if (entry.startsWith("GPU-"_L1))
            index = std::ranges::find_if(devices, [&](const Device& other) { return other.key.startsWith(entry); }) -
                    devices.begin();
        else if (!isIndex)
            return false;
        if (index < 0 || index >= devices.size())
            return false;
        if (devices[index].key == device.key)
            return true;
    }
    return false;
}

/// Unless it is told otherwise, CUDA numbers the fastest GPU first, and the driver does not say which that is.
bool hasUnknownOrder(const Task& task, Device::Kind kind, const QList<Device>& devices) {
    QSet<QString> models;
    for (const Device& device : devices) {
        if (device.kind == Device::Nvidia && !device.isLost)
            models += device.model;
    }
    const QString visible = task.environment.value(visibilityVariable(kind)).trimmed();
    return kind == Device::Nvidia && models.size() > 1 && !visible.isEmpty() && visible.front().isDigit() &&
           task.environment.value(u"CUDA_DEVICE_ORDER"_s) != "PCI_BUS_ID"_L1;
}

/// Prefers the tasks whose variable names the device. Failing those, a task with no such variable, if it is the only
/// one.
QList<DeviceUser> assumeDeviceUsers(const Device& device, const QList<Device>& devices,
                                    const QList<Task>& withoutDevice) {
    const QString variable = visibilityVariable(device.kind);
    QList<DeviceUser> naming;
    QList<DeviceUser> unlimited;
    for (const Task& task : withoutDevice) {
        if (!task.environment.contains(variable))
            unlimited += deviceUserOf(task, DeviceUser::Assumed);
        else if (hasUnknownOrder(task, device.kind, devices))
            unlimited += DeviceUser(); // It may hold any device, and nothing tells which.
        else if (isAmongVisible(device, task.environment[variable], devices))
            naming += deviceUserOf(task, DeviceUser::Assumed);
    }
    return !naming.isEmpty() ? naming : unlimited.size() == 1 ? unlimited : QList{DeviceUser()};
}

} // namespace

QList<Device> withUsers(QList<Device> devices, const Host& host, const QList<Task>& tasks) {
    QList<qsizetype> unexplained;
    QList<Task> withoutDevice = tasks;
    withoutDevice.removeIf([](const Task& task) { // The demo uses no device, and hidden variables are no evidence.
        return task.isDemo || std::ranges::count(task.problems, Problem::ProcessHidden, &Problem::kind) > 0;
    });
    for (qsizetype index = 0; index < devices.size(); ++index) {
        Device& device = devices[index];
        bool hasUnknownUser = device.holders.isEmpty() && device.isOccupied();
        for (const Device::Holder& holder : std::as_const(device.holders)) {
            const auto task = std::ranges::find_if(tasks, [&](const Task& each) { return each.hasPid(holder.pid); });
            if (task != tasks.end()) {
                withoutDevice.removeIf([&](const Task& each) { return each.id == task->id; });
                if (!device.isUsedBy(task->id))
                    device.users += deviceUserOf(*task, DeviceUser::Listed);
            } else if (const auto process = host.processes()->process(holder.pid)) {
                device.users += deviceUserOf(host, *process);
            } else {
                hasUnknownUser = true;
            }
        }
        if (hasUnknownUser)
            unexplained += index;
    }
    for (const qsizetype index : unexplained)
        devices[index].users += assumeDeviceUsers(devices.at(index), devices, withoutDevice);
    return devices;
}

} // namespace tw
