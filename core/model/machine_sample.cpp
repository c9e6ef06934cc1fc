#include "model/machine_sample.h"

#include "base/literals.h"

namespace tw {
namespace {

constexpr double kOutlierLoadGap = 50; ///< Percentage points.
constexpr double kOutlierPowerRatio = 2;

std::optional<DeviceOutlier> outlierIn(const QList<Device>& devices, DeviceOutlier::Figure figure) {
    QList<std::pair<double, qsizetype>> sorted;
    for (qsizetype place = 0; place < devices.size(); ++place) {
        if (const auto value = figure == DeviceOutlier::Load ? devices[place].loadPercent : devices[place].watts)
            sorted.emplaceBack(*value, place);
    }
    if (sorted.size() < 3)
        return std::nullopt;
    std::ranges::sort(sorted);
    // In units of the distance that makes an outlier.
    const auto distance = [&](qsizetype low, qsizetype high) {
        return figure == DeviceOutlier::Load
                   ? (sorted[high].first - sorted[low].first) / kOutlierLoadGap
                   : (sorted[high].first / qMax(1.0, sorted[low].first) - 1) / (kOutlierPowerRatio - 1);
    };
    const qsizetype last = sorted.size() - 1;
    const bool isLow = distance(0, 1) >= 1 && distance(1, last) <= 0.5;
    const bool isHigh = distance(last - 1, last) >= 1 && distance(0, last - 1) <= 0.5;
    if (!isLow && !isHigh)
        return std::nullopt;
    const auto [value, place] = sorted[isLow ? 0 : last];
    return DeviceOutlier{place, figure, value, sorted[sorted.size() / 2].first};
}

} // namespace

QList<ProcessSample> MachineSample::trainingProcesses() const {
    const auto trains = [](const ProcessSample& each) { return each.rank || each.holdsDevice; };
    const bool isKnown = std::ranges::any_of(processes, trains);
    QList<ProcessSample> found = processes;
    found.removeIf([&](const ProcessSample& each) { return isKnown ? !trains(each) : each.process.isFork; });
    return found;
}

QString MachineSample::stackDumpCommand() const {
    QStringList lines;
    for (const ProcessSample& each : trainingProcesses())
        lines += u"py-spy dump --pid %1"_s.arg(each.process.id.pid);
    return lines.join(u'\n');
}

std::optional<DeviceOutlier> findOutlier(const QList<Device>& devices) {
    const auto inLoad = outlierIn(devices, DeviceOutlier::Load);
    return inLoad ? inLoad : outlierIn(devices, DeviceOutlier::Power);
}

} // namespace tw
