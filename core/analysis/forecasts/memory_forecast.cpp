#include "analysis/forecasts/memory_forecast.h"

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "base/numbers.h"

#include <algorithm>
#include <array>

namespace tw {
namespace {

constexpr qint64 kMemoryReadingPauseMs = 30'000;
/// A fast leak shows within the first of these, and a slow one only within the last.
constexpr std::array<qint64, 3> kMemorySpansMs{900'000, 3'600'000, 14'400'000};
/// A forecast reaches at most this many times as far ahead as its readings reach back.
constexpr double kForecastReach = 10;
constexpr double kUrgentMemorySeconds = 3600;

/// Figures: the bytes left, those lost in an hour, the seconds until none are left, and a group's limit or 0.
Wording memoryForecastWording(const Finding& finding) {
    const auto bytes = [&](int index) { return formatBytes(wholeOf(finding.figures.value(index))); };
    const QString time = formatDuration(finding.figures.value(2));
    return {
        Tr::tr("Host memory is running out"),
        finding.figures.value(3) > 0
            ? Tr::tr("%1 is left of the job's limit of %4, and that shrinks by %2 an hour. It lasts about %3.")
                  .arg(bytes(0), bytes(1), time, bytes(3))
            : Tr::tr("%1 is left on the machine, and that shrinks by %2 an hour. It lasts about %3.")
                  .arg(bytes(0), bytes(1), time),
        Tr::tr("See on the System tab which process grows. If it is this job, stop it after a checkpoint, and resume "
               "with fewer loader workers or more memory.")};
}

} // namespace

bool MemoryForecast::wantsReading(qint64 nowMs) const {
    return m_readings.isEmpty() || qAbs(nowMs - m_readings.last().timeMs) >= kMemoryReadingPauseMs;
}

bool MemoryForecast::canJudge() const {
    return !m_readings.isEmpty() && m_readings.last().timeMs - m_readings.first().timeMs >= kMemorySpansMs.front();
}

void MemoryForecast::addReading(qint64 nowMs, const HostMemory& memory) {
    if (memory.totalBytes != m_latest.totalBytes)
        m_readings.clear();
    m_readings.removeIf(
        [nowMs](const Reading& old) { return old.timeMs > nowMs || old.timeMs < nowMs - 2 * kMemorySpansMs.back(); });
    m_readings += Reading{nowMs, double(memory.availableBytes)};
    m_latest = memory;
}

std::optional<double> MemoryForecast::steadyLoss(qint64 spanMs) const {
    constexpr qint64 kParts = 5;
    const qint64 startMs = m_readings.last().timeMs - spanMs;
    if (m_readings.first().timeMs > startMs)
        return std::nullopt;
    // Each part counts with its best reading, so that the brief peak of a save or an evaluation has no say.
    std::array<double, kParts> levels{-1, -1, -1, -1, -1};
    double lowestBefore = qInf(); // The level of the lowest such part before the span.
    double best = -1;
    for (qsizetype index = 0; index < m_readings.size(); ++index) {
        const auto [timeMs, available] = m_readings[index];
        if (timeMs > startMs) {
            double& level = levels.at(size_t((timeMs - startMs - 1) * kParts / spanMs));
            level = qMax(level, available);
            continue;
        }
        best = qMax(best, available);
        if ((index + 1) % (spanMs / kParts / kMemoryReadingPauseMs) == 0)
            lowestBefore = qMin(lowestBefore, std::exchange(best, -1));
    }
    const double lossPerPart = (levels.front() - levels.back()) / (kParts - 1);
    for (size_t part = 1; part < levels.size(); ++part) {
        if (levels.at(part) < 0 || levels.at(part - 1) - levels.at(part) < lossPerPart / 3)
            return std::nullopt;
    }
    // Memory that was this low before has come back since, as it does when each epoch starts new workers.
    if (lossPerPart <= 0 || lowestBefore < levels.back() + lossPerPart / 2)
        return std::nullopt;
    return lossPerPart * kParts * 1000 / double(spanMs);
}

std::optional<Finding> MemoryForecast::finding(std::optional<double> secondsLeft) const {
    for (const qint64 spanMs : kMemorySpansMs) {
        const std::optional<double> loss = m_readings.isEmpty() ? std::nullopt : steadyLoss(spanMs);
        if (!loss)
            continue;
        double available = 0; // The best of the last three minutes.
        for (const Reading& reading : m_readings.mid(m_readings.size() - 6))
            available = qMax(available, reading.availableBytes);
        const double seconds = available / *loss;
        if (seconds < qMin(secondsLeft.value_or(kUrgentMemorySeconds), kForecastReach * double(spanMs) / 1000))
            return Finding{.rule = {"memory_forecast"_L1, memoryForecastWording},
                           .level = secondsLeft && seconds < kUrgentMemorySeconds ? Finding::Error : Finding::Warning,
                           .figures = {available, *loss * 3600, seconds,
                                       m_latest.isLimitedByGroup ? double(m_latest.totalBytes) : 0}};
    }
    return std::nullopt;
}

} // namespace tw
