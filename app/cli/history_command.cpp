#include "base/format.h"
#include "commands.h"
#include "engine/history/history_store.h"

namespace tw::cli {
namespace {

/// In the order of UsageSample::Figure.
constexpr std::array<const char*, UsageSample::FigureCount> kFigureNames{
    "gpu_load_percent", "least_gpu_load_percent", "gpu_memory_mib",    "gpu_capacity_mib", "gpu_watts",
    "cpu_percent",      "task_memory_mib",        "machine_memory_mib"};

/// Over all its processes, in the times that were recorded.
double processorSecondsOf(const Recordings& recordings) {
    double seconds = 0;
    for (const Recording& recording : recordings) {
        for (qint64 beforeMs = recording.samples.first().timeMs; const UsageSample& sample : recording.samples) {
            const auto spanMs = double(sample.timeMs - std::exchange(beforeMs, sample.timeMs));
            seconds += double(sample.figures[UsageSample::Processor].value_or(0)) / 100 * spanMs / 1000;
        }
    }
    return seconds;
}

Recordings lastSamplesOf(Recordings recordings, qint64 count) {
    for (auto each = recordings.rbegin(); each != recordings.rend(); ++each) {
        each->samples = each->samples.last(qMin(count, each->samples.size()));
        count -= each->samples.size();
    }
    recordings.removeIf([](const Recording& each) { return each.samples.isEmpty(); });
    return recordings;
}

void printUsageJson(const Recordings& recordings, double processorSeconds) {
    printJson([&](JsonWriter& json) {
        json.beginObject().field("cpu_seconds", qRound64(processorSeconds)).key(u"recordings"_s).beginArray();
        for (const Recording& recording : recordings) {
            json.beginArray();
            for (const UsageSample& sample : recording.samples) {
                json.beginObject().field("time", isoTime(sample.timeMs)).field("step", sample.step);
                for (size_t figure = 0; figure < kFigureNames.size(); ++figure)
                    json.field(kFigureNames[figure], sample.figures[figure]);
                json.endObject();
            }
            json.endArray();
        }
        json.endArray().endObject();
    });
}

void printUsageCsv(const Recordings& recordings) {
    const auto cellOf = [](std::optional<qint64> value) { return ',' + (value ? std::to_string(*value) : ""); };
    std::string line = "recording,time,step";
    for (const char* name : kFigureNames)
        line.append(",").append(name);
    write(line + '\n');
    for (int number = 1; const Recording& recording : recordings) {
        for (const UsageSample& sample : recording.samples) {
            line = std::to_string(number) + ',' + isoTime(sample.timeMs).toStdString() + cellOf(sample.step);
            for (const std::optional<qint64>& figure : sample.figures)
                line += cellOf(figure);
            write(line + '\n');
        }
        ++number;
    }
}

QString figureText(const UsageSample& sample, UsageSample::Figure figure) {
    const std::optional<qint64>& value = sample.figures[figure];
    if (!value)
        return u"-"_s;
    if (figure == UsageSample::DeviceMemory || figure >= UsageSample::TaskMemory)
        return formatBytes(*value * kMiB);
    return QString::number(*value) + (figure == UsageSample::DevicePower ? " W"_L1 : "%"_L1);
}

void printUsageTable(const Recordings& recordings) {
    const QList<std::pair<UsageSample::Figure, QString>> columns{
        {UsageSample::DeviceLoad, Tr::tr("GPU LOAD")},    {UsageSample::DeviceMemory, Tr::tr("GPU MEMORY")},
        {UsageSample::DevicePower, Tr::tr("POWER")},      {UsageSample::Processor, u"CPU"_s},
        {UsageSample::TaskMemory, Tr::tr("HOST MEMORY")}, {UsageSample::MachineMemory, Tr::tr("WHOLE MACHINE")}};
    QList<QStringList> rows{{Tr::tr("TIME"), Tr::tr("STEP")}};
    for (const auto& [figure, title] : columns)
        rows.first() += title;
    for (const Recording& recording : recordings) {
        if (rows.size() > 1)
            rows += QStringList{Tr::tr("(gap)")};
        for (const UsageSample& sample : recording.samples) {
            rows += QStringList{formatMoment(QDateTime::fromMSecsSinceEpoch(sample.timeMs)),
                                sample.step ? formatCount(*sample.step) : u"-"_s};
            for (const auto& [figure, title] : columns)
                rows.last() += figureText(sample, figure);
        }
    }
    printTable(rows);
}

} // namespace

ExitStatus showHistory(const HostPtr& host, const RunContext& context, const Options& options) {
    const Result<Recordings> all = HistoryStore().recordingsOf(*RunReader(host).load(context));
    if (!all)
        return refuse(all.problem());
    const Recordings shown = options.tail ? lastSamplesOf(*all, *options.tail) : *all;
    if (options.json) {
        printUsageJson(shown, processorSecondsOf(*all));
    } else if (options.csv) {
        printUsageCsv(shown);
    } else if (all->isEmpty()) {
        printLine(Tr::tr("Nothing was recorded of this run. Trainwatch records while its window or its watcher runs."));
    } else {
        printUsageTable(shown);
        printLine(Tr::tr("Processor time in all: %1.").arg(formatDuration(processorSecondsOf(*all))));
    }
    return Done;
}

ExitStatus manageStorage(const Options& options) {
    const HistoryStore store;
    std::optional<Problem> problem = options.clears ? store.clear() : std::nullopt;
    if (!problem && options.limitMiB)
        problem = store.setLimit(*options.limitMiB);
    if (problem)
        return refuse(*problem);
    if (options.json)
        printJson([&](JsonWriter& json) {
            json.beginObject().field("folder", store.folder()).field("bytes", store.bytes());
            json.field("limit_bytes", store.limitBytes()).endObject();
        });
    else
        printLine(Tr::tr("The history in %1 takes %2 of at most %3.")
                      .arg(store.folder(), formatBytes(store.bytes()), formatBytes(store.limitBytes())));
    return Done;
}

} // namespace tw::cli
