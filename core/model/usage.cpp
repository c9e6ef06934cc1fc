#include "model/usage.h"

#include "base/literals.h"

#include <QCoreApplication>

namespace tw {
namespace {

struct UsageLine {
    UsageSample::Figure figure;
    const char* title;
    const char* label;
    double unit; ///< How many of the sample's units make one of the chart's.
    Trace::Colour colour;
};

constexpr auto kDeviceMemoryTitle = QT_TRANSLATE_NOOP("Layouts", "GPU memory (GiB)");
constexpr auto kDeviceLoadTitle = QT_TRANSLATE_NOOP("Layouts", "GPU load (%)");
constexpr auto kHostMemoryTitle = QT_TRANSLATE_NOOP("Layouts", "Host memory (GiB)");

/// Lines with the same title share a chart.
constexpr std::array<UsageLine, UsageSample::FigureCount> kUsageLines{{
    {UsageSample::DeviceMemory, kDeviceMemoryTitle, QT_TRANSLATE_NOOP("Layouts", "fullest"), 1024, Trace::First},
    {UsageSample::DeviceCapacity, kDeviceMemoryTitle, QT_TRANSLATE_NOOP("Layouts", "capacity"), 1024, Trace::Second},
    {UsageSample::DeviceLoad, kDeviceLoadTitle, QT_TRANSLATE_NOOP("Layouts", "mean"), 1, Trace::First},
    {UsageSample::LeastDeviceLoad, kDeviceLoadTitle, QT_TRANSLATE_NOOP("Layouts", "least busy"), 1, Trace::Second},
    {UsageSample::DevicePower, QT_TRANSLATE_NOOP("Layouts", "GPU power (W)"), "", 1, Trace::First},
    {UsageSample::TaskMemory, kHostMemoryTitle, QT_TRANSLATE_NOOP("Layouts", "task"), 1024, Trace::First},
    {UsageSample::MachineMemory, kHostMemoryTitle, QT_TRANSLATE_NOOP("Layouts", "machine"), 1024, Trace::Second},
    {UsageSample::Processor, QT_TRANSLATE_NOOP("Layouts", "Processor (cores)"), "", 100, Trace::First},
}};

/// Appends points that were recorded with no break between them.
void appendUnbroken(Curve& curve, const Series& points) {
    if (points.isEmpty())
        return;
    // Several samples may fall on one step, so only later steps are undone.
    if (Series undone = curve.line.takeFrom(curve.line.upperBound(points.first().step)); !undone.isEmpty())
        curve.abandoned.push_back(std::move(undone));
    std::erase_if(curve.gaps, [&](qint64 index) { return index >= curve.line.size(); });
    if (!curve.line.isEmpty())
        curve.gaps.push_back(curve.line.size());
    curve.line.append(points);
}

Curve usageCurveOf(const Recordings& recordings, const UsageLine& line) {
    Curve curve;
    SeriesWriter writer;
    const auto endPiece = [&] { appendUnbroken(curve, writer.series().takeFrom(0)); };
    qint64 step = 0;
    for (const Recording& recording : recordings) {
        for (const UsageSample& sample : recording.samples) {
            const std::optional<qint64>& value = sample.figures[line.figure];
            const qint64 before = std::exchange(step, sample.step.value_or(step));
            if (!value || step < before)
                endPiece();
            if (value)
                writer.append(step, float(double(*value) / line.unit), sample.timeMs);
        }
        endPiece();
    }
    return curve;
}

} // namespace

QString recordedNameOf(const Task& task) {
    return u"%1:%2:%3"_s.arg(task.id.pid).arg(task.id.startTicks).arg(task.job ? task.job->restarts : 0);
}

bool isSameRun(const RunSummary& one, const RunSummary& other) {
    const auto identityOf = [](const RunSummary& run) {
        const bool hasOnlyTask = run.runDir.isEmpty() && run.logFile.isEmpty() && run.task;
        return std::tuple(run.hostName, run.runDir, run.runNumber, run.logFile,
                          hasOnlyTask ? run.task->id : ProcessId());
    };
    return identityOf(one) == identityOf(other);
}

UsageCharts chartsOf(const Recordings& recordings) {
    UsageCharts charts;
    for (const UsageLine& line : kUsageLines) {
        const Curve curve = usageCurveOf(recordings, line);
        if (curve.line.isEmpty())
            continue;
        const QString title = QString::fromLatin1(line.title);
        const QString label = QString::fromLatin1(line.label);
        const QString tag = (kSystemPrefix + title + u' ' + label).trimmed();
        if (charts.plots.isEmpty() || charts.plots.last().title != title)
            charts.plots += Plot{.title = title};
        charts.plots.last().traces += Trace{tag, label, line.colour};
        charts.curves.insert(tag, curve);
    }
    return charts;
}

} // namespace tw
