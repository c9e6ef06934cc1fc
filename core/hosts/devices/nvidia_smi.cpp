#include "hosts/devices/vendors.h"

#include "base/encoding.h"

namespace tw {
namespace {

constexpr std::chrono::seconds kNvidiaSmiTimeout(8);

std::optional<qint64> smiBytes(const QString& cell) {
    const auto mebibytes = printedFigure(cell);
    return mebibytes ? std::optional(qint64(*mebibytes) * kMiB) : std::nullopt;
}

} // namespace

QList<Device> parseNvidiaSmi(const QString& gpus, const QString& processes) {
    QList<Device> devices;
    for (const QString& line : gpus.split(u'\n')) {
        const QStringList cells = line.trimmed().split(", "_L1);
        const auto number = cells.size() < 9 ? std::nullopt : printedFigure(cells[0]);
        if (!number)
            continue;
        Device& device = devices.emplaceBack();
        device.number = int(*number);
        device.key = cells[1];
        device.loadPercent = printedFigure(cells[2]);
        device.usedBytes = smiBytes(cells[3]);
        device.totalBytes = smiBytes(cells[4]);
        device.watts = printedFigure(cells[5]);
        device.limitWatts = printedFigure(cells[6]);
        device.celsius = printedFigure(cells[7]);
        device.model = withoutControls(cells.mid(8).join(", "_L1));
        device.isLost = line.contains("GPU is lost"_L1) || line.contains("GPU requires reset"_L1);
    }
    for (const QString& line : processes.split(u'\n')) {
        const QStringList cells = line.trimmed().split(", "_L1);
        if (const auto device = std::ranges::find(devices, cells[0], &Device::key);
            device != devices.end() && cells.size() == 3)
            device->holders += {cells[1].toLongLong(), smiBytes(cells[2])};
    }
    return devices;
}

DeviceReport readNvidiaSmi(const CommandRunner& commands) {
    const auto query = [&](const QString& what) {
        return commands.run({u"nvidia-smi"_s, what, u"--format=csv,noheader,nounits"_s}, kNvidiaSmiTimeout);
    };
    const CommandResult gpus = query(u"--query-gpu=index,uuid,utilization.gpu,memory.used,memory.total,power.draw,"
                                     "power.limit,temperature.gpu,name"_s);
    if (gpus.outcome == CommandResult::NotStarted)
        return {};
    const QString listed = decodeText(view(gpus.output));
    if (gpus.outcome != CommandResult::TimedOut && parseNvidiaSmi(listed, {}).isEmpty())
        return {.troubles = {{DriverTrouble::NvidiaSmiFailed,
                              withoutControls(listed.trimmed().section(u'\n', 0, 0).left(200))}}};
    // A process on a GPU takes hundreds of MiB there, so an idle host needs no second query.
    const auto isUnused = [](const Device& device) { return device.usedBytes && *device.usedBytes < 64 * kMiB; };
    if (const QList<Device> devices = parseNvidiaSmi(listed, {});
        gpus.outcome != CommandResult::TimedOut && std::ranges::all_of(devices, isUnused))
        return {.devices = devices};
    const CommandResult processes =
        gpus.outcome == CommandResult::TimedOut ? gpus : query(u"--query-compute-apps=gpu_uuid,pid,used_memory"_s);
    if (processes.outcome == CommandResult::TimedOut)
        return {.troubles = {{DriverTrouble::NoAnswer}}};
    return {.devices = parseNvidiaSmi(listed, decodeText(view(processes.output)))};
}

} // namespace tw
