#include "metrics/file_points.h"

#include "text/literals.h"

#include <QHash>

namespace tw {
namespace {

/// A parallel writer only fills the steps that the line lacks.
void fillGaps(Curve& curve, const Series& other) {
    const Series old = curve.line.takeFrom(curve.line.lowerBound(other.first().step));
    std::vector<qint64> taken;
    taken.reserve(size_t(old.size()));
    old.forEach([&](const Point& point) { taken.push_back(point.step); });

    qint64 copied = 0; // Points of `old` that are back on the line.
    qint64 passed = 0; // Points of `old` before the current step.
    qint64 index = 0;
    qint64 repeatsFrom = 0;
    other.forEach([&](const Point& point) {
        while (passed < old.size() && taken[size_t(passed)] < point.step)
            ++passed;
        if (passed == old.size() || taken[size_t(passed)] != point.step) {
            curve.repeats.append(other, std::exchange(repeatsFrom, index + 1), index);
            curve.line.append(old, std::exchange(copied, passed), passed);
            curve.line.append(other, index, index + 1);
        }
        ++index;
    });
    curve.repeats.append(other, repeatsFrom, other.size());
    curve.line.append(old, copied, old.size());
}

} // namespace

void Track::rewindTo(qint64 step, double seconds) {
    if (!std::exchange(m_hasPoints, true))
        m_firstTime = seconds;
    m_lowestStep = qMin(m_lowestStep, step);
    Series& line = m_writer.series();
    m_aside.displace(line.takeFrom(line.lowerBound(step)), step);
}

void Track::purge(qint64 step, double seconds) {
    std::swap(m_aside.line, m_writer.series());
    m_aside.purge(step, toMilliseconds(seconds));
    std::swap(m_aside.line, m_writer.series());
}

Curve Track::curve() { return {m_writer.series(), m_aside.abandoned, m_aside.repeats}; }

Track& FilePoints::track(std::string_view tag) {
    const auto known = m_tracks.find(tag);
    return known != m_tracks.end() ? known->second : m_tracks[std::string(tag)];
}

void FilePoints::restart(qint64 step, double seconds) {
    m_restarts.push_back({step, seconds});
    for (auto& [tag, track] : m_tracks)
        track.purge(step, seconds);
}

std::optional<qint64> FilePoints::onlyStep() const {
    std::optional<qint64> step;
    for (const auto& [tag, track] : m_tracks) {
        if (track.lowestStep() != track.highestStep() || step.value_or(track.lowestStep()) != track.lowestStep())
            return std::nullopt;
        step = track.lowestStep();
    }
    return step;
}

Curves joinFiles(const std::vector<FilePoints*>& files) {
    Curves curves;
    QHash<QString, double> newestTimes;
    for (FilePoints* file : files) {
        for (const FilePoints::Restart& restart : file->restarts()) {
            for (Curve& curve : curves)
                curve.purge(restart.step, Track::toMilliseconds(restart.seconds));
        }
        const std::optional<qint64> onlyStep = file->onlyStep();
        for (auto& [name, track] : file->tracks()) {
            const QString tag = fromUtf8(name);
            Curve& curve = curves[tag];
            const Curve own = track.curve();
            double& newest = newestTimes[tag];
            const bool isOneOff = onlyStep && !curve.line.isEmpty() && *onlyStep < curve.line.last().step;
            if (isOneOff) {
                curve.repeats.append(own.line);
            } else if (!own.line.isEmpty() && track.firstTime() < newest) {
                fillGaps(curve, own.line);
            } else if (!own.line.isEmpty()) {
                const qint64 from = own.line.first().step;
                curve.displace(curve.line.takeFrom(curve.line.lowerBound(from)), from);
                curve.line.append(own.line);
            }
            if (!isOneOff)
                newest = qMax(newest, track.newestTime());
            curve.repeats.append(own.repeats);
            curve.abandoned.insert(curve.abandoned.end(), own.abandoned.begin(), own.abandoned.end());
        }
    }
    return curves;
}

} // namespace tw
