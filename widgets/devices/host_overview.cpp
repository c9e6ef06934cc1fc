#include "devices/host_overview.h"

#include "analysis/verdicts.h"
#include "base/format.h"
#include "base/language.h"
#include "devices/run_devices.h"
#include "engine/engine.h"

#include <QRegularExpression>

#include <numeric>

namespace tw {
namespace {

using Tile = HostOverview::Tile;
using Holder = HostOverview::Holder;

QString clockAt(qint64 ms) { return formatClock(QDateTime::fromMSecsSinceEpoch(ms)); }

/// `H100` for `NVIDIA H100 80GB HBM3`
QString shortModelOf(const Device& device) {
    static const QRegularExpression extras(uR"(^(NVIDIA |GeForce |Tesla )+|[ ,-]+(SXM|PCIE|PCIe|\d+GB).*)"_s);
    return QString(device.model).remove(extras);
}

QString equipmentOf(const QList<Device>& devices) {
    QMap<QString, int> counts;
    for (const Device& device : devices) {
        if (!device.model.isEmpty())
            ++counts[shortModelOf(device)];
    }
    QStringList parts;
    for (const auto& [model, count] : counts.asKeyValueRange())
        parts += u"%1 × %2"_s.arg(QString::number(count), model);
    return parts.join(", "_L1);
}

/// Without the devices, and with a figure only if the verdict is grave. Its run is empty unless that is listed.
Holder holderOfTask(const Engine& engine, const Task& task, const QString& otherName) {
    const RunId id = Engine::idOf(task);
    const SummaryPtr run = engine.snapshot(id);
    Holder holder{.name = run ? run->shownName() : otherName, .use = task.isOwn ? Tile::Own : Tile::Others};
    if (!task.isOwn)
        holder.name += u" · "_s + task.owner.name;
    if (!run)
        return holder;
    holder.run = id;
    if (const Verdict verdict = verdictOf(*run, QDateTime::currentMSecsSinceEpoch());
        task.isOwn && verdict.kind <= Verdict::AtRisk) {
        holder.use = verdict.kind <= Verdict::Failed ? Tile::InTrouble : Tile::AtRisk;
        holder.figure = verdict.word();
    }
    return holder;
}

Holder holderOfUser(const Engine& engine, const DeviceUser& user) {
    if (user.basis == DeviceUser::Hidden)
        return {.name = Tr::tr("A process out of sight")};
    const auto task = std::ranges::find(engine.tasks(), user.task, &Task::id);
    Holder holder = task == engine.tasks().end() ? Holder{.name = user.command + u" · "_s + user.owner}
                                                 : holderOfTask(engine, *task, user.command);
    if (user.basis == DeviceUser::Assumed)
        holder.name = Tr::tr("Probably %1").arg(holder.name);
    return holder;
}

QString percentText(double percent) { return QString::number(qRound(percent)) + u'%'; }

Tile tileOf(const Device& device, const QList<Holder>& holders) {
    Tile tile{device.number, device.isFree() ? Tile::Free : Tile::Unknown, device.loadPercent};
    QStringList lines{nameDevices({device}), device.model};
    for (const Holder& holder : holders) {
        tile.use = qMin(tile.use, holder.use);
        tile.run = tile.run.isEmpty() ? holder.run : tile.run;
        lines += holder.name;
    }
    if (device.isFree())
        lines += Tr::tr("Free");
    if (device.isLost)
        lines += Tr::tr("Not answering");
    if (!device.health.isEmpty())
        lines += Tr::tr("Health: %1").arg(device.health);
    if (device.loadPercent)
        lines += Tr::tr("Load %1").arg(percentText(*device.loadPercent));
    if (device.usedBytes && device.totalBytes)
        lines += Tr::tr("Memory %1 of %2").arg(formatBytes(*device.usedBytes), formatBytes(*device.totalBytes));
    lines.removeAll(QString());
    tile.description = lines.join(u'\n');
    return tile;
}

/// Points out the devices of a stalled run that do no work.
void markIdle(HostOverview& host, const Engine& engine, const Holder& holder, const QList<Device>& devices) {
    const SummaryPtr run = engine.snapshot(holder.run);
    if (!run || holder.use != Tile::AtRisk)
        return;
    for (const Device& idle : RunDevices(*run, devices).idle) {
        Tile& tile = host.tiles[std::ranges::find(devices, idle.key, &Device::key) - devices.begin()];
        tile.use = Tile::InTrouble;
        tile.description += u'\n' + Tr::tr("It is idle, while the stalled task's other devices are busy.");
    }
}

void addDevices(HostOverview& host, const Engine& engine, const QList<Device>& devices) {
    struct Held {
        Holder holder;
        std::set<int> numbers = {};
        QList<double> loads = {};
    };
    QList<Held> held;
    for (const Device& device : devices) {
        QList<Holder> holders;
        for (const DeviceUser& user : device.users) {
            const Holder& holder = holders.emplaceBack(holderOfUser(engine, user));
            const auto known = std::ranges::find(held, holder, &Held::holder);
            Held& entry = known == held.end() ? held.emplaceBack(Held{holder}) : *known;
            if (entry.numbers.insert(device.number).second && device.loadPercent)
                entry.loads += *device.loadPercent;
        }
        host.tiles += tileOf(device, holders);
    }
    for (auto& [holder, numbers, loads] : held) {
        markIdle(host, engine, holder, devices);
        holder.devices = formatRanges(numbers).replace(u'-', u'–').remove(u' ');
        if (holder.figure.isEmpty() && !loads.isEmpty())
            holder.figure = percentText(std::accumulate(loads.begin(), loads.end(), 0.0) / double(loads.size()));
        host.holders += holder;
    }
    host.equipment = equipmentOf(devices);
    host.hasOnlyNpus = std::ranges::count(devices, Device::Nvidia, &Device::kind) == 0;
    host.freeCount = int(std::ranges::count_if(devices, &Device::isFree));
    host.status = host.freeCount > 0 ? Tr::tr("%1 free").arg(host.freeCount) : Tr::tr("none free");
    host.statusTone = host.freeCount > 0 ? Tone::Good : Tone::Muted;
}

/// The user's jobs that wait, or that run on nodes whose devices cannot be seen from this host.
void addSchedulersJobs(HostOverview& host, const Engine& engine) {
    int queued = 0;
    for (const Task& task : engine.tasks()) {
        if (task.hostName != host.host || !task.isOwn || !task.job || !task.processes.isEmpty())
            continue;
        if (host.equipment.isEmpty())
            host.equipment = task.job->isRay() ? u"Ray"_s : u"Slurm"_s;
        if (task.job->status == ClusterJob::Pending) {
            ++queued;
            continue;
        }
        Holder& holder = host.holders.emplaceBack(holderOfTask(engine, task, task.job->label()));
        if (holder.figure.isEmpty())
            holder.figure = task.job->gpus > 0 ? Tr::tr("%n GPU(s)", nullptr, task.job->gpus) : task.job->nodes;
    }
    if (queued > 0 && host.tiles.isEmpty())
        host.status = Tr::tr("%1 queued").arg(queued);
}

void markUnreachable(HostOverview& host, const Outage& outage, qint64 readMs) {
    host.note = host.tiles.isEmpty() ? Tr::tr("Since %1").arg(clockAt(outage.sinceMs))
                : host.freeCount > 0 ? Tr::tr("%1 free at %2").arg(host.freeCount).arg(clockAt(readMs))
                                     : Tr::tr("None was free at %1").arg(clockAt(readMs));
    host.noteDetail = outage.reason;
    host.status = outage.isAsleep() ? Tr::tr("Asleep") : Tr::tr("Unreachable");
    host.statusTone = outage.isAsleep() ? Tone::Muted : Tone::Warning;
    host.retryText = outage.retryText();
    host.freeCount = 0;
    host.holders.clear();
    for (Tile& tile : host.tiles) {
        tile.use = Tile::Unknown;
        tile.loadPercent.reset();
    }
}

} // namespace

QList<HostOverview> overviewsOf(const Engine& engine) {
    QMap<QString, HostStatus> statuses = engine.hosts();
    statuses.insert({}, {.hasAnswered = true});
    QList<HostOverview> hosts;
    for (const auto& [name, status] : statuses.asKeyValueRange()) {
        HostOverview host{name, name.isEmpty() ? Tr::tr("This machine") : name};
        const HostDevices read = engine.devices().value(name);
        if (!read.devices.isEmpty())
            addDevices(host, engine, read.devices);
        addSchedulersJobs(host, engine);
        if (!read.troubles.isEmpty())
            host.note = describe(read.troubles.first());
        if (status.outage && status.outage->isAsleep() && host.tiles.isEmpty())
            continue;
        if (status.outage)
            markUnreachable(host, *status.outage, read.readMs);
        else if (!status.hasAnswered)
            host.status = Tr::tr("Connecting…");
        if (!host.equipment.isEmpty() || !host.status.isEmpty() || !host.note.isEmpty())
            hosts += host;
    }
    return hosts;
}

QString freeHeadline(const QList<HostOverview>& hosts) {
    int count = 0;
    int npus = 0;
    bool hasReading = false;
    bool hasGpus = false;
    for (const HostOverview& host : hosts) {
        const bool isRead = !host.tiles.isEmpty() && host.retryText.isEmpty();
        count += host.freeCount;
        npus += host.hasOnlyNpus ? host.freeCount : 0;
        hasReading = hasReading || isRead;
        hasGpus = hasGpus || (isRead && !host.hasOnlyNpus);
    }
    if (!hasReading)
        return Tr::tr("Hosts");
    if (count == 0)
        return hasGpus ? Tr::tr("No GPU is free") : Tr::tr("No NPU is free");
    return npus == 0       ? Tr::tr("%n GPU(s) free", nullptr, count)
           : npus == count ? Tr::tr("%n NPU(s) free", nullptr, count)
                           : Tr::tr("%1 GPUs and NPUs are free").arg(count);
}

QString freePlaces(const QList<HostOverview>& hosts) {
    constexpr qsizetype kMostNamedHosts = 3;
    QList<HostOverview> sorted = hosts;
    sorted.removeIf([](const HostOverview& host) { return host.freeCount == 0; });
    std::ranges::stable_sort(sorted, std::greater(), &HostOverview::freeCount);
    QStringList places;
    for (const HostOverview& host : sorted.first(qMin(sorted.size(), kMostNamedHosts)))
        places += host.host.isEmpty()
                      ? Tr::tr("%1 on this machine").arg(host.freeCount)
                      : Tr::tr("%1 on %2", "free devices on a host").arg(QString::number(host.freeCount), host.host);
    if (sorted.size() > kMostNamedHosts)
        places += Tr::tr("and more on other hosts");
    return places.join(currentLanguage() == Language::English ? u", "_s : u"，"_s);
}

} // namespace tw
