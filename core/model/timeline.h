#pragma once

#include <QtGlobal>

#include <array>
#include <numeric>
#include <optional>
#include <vector>

namespace tw {

/// What the console tells of where one launch's time went. Times of day are Unix seconds, read in this machine's zone.
struct Timeline {
    struct Interval {
        qint64 iteration = 0; ///< Its last.
        double millisecondsEach = 0;
        std::optional<qint64> samples; ///< Consumed so far, over all launches.
        std::optional<qint64> batchSize;
        std::optional<double> tflopsPerGpu;
        std::optional<double> endTime;
        std::optional<double> leastMilliseconds = {}; ///< Of the intervals that it was merged from.
        std::optional<double> bestTflops = {};

        [[nodiscard]] double least() const { return leastMilliseconds.value_or(millisecondsEach); }
        [[nodiscard]] std::optional<double> best() const { return bestTflops ? bestTflops : tflopsPerGpu; }
    };
    struct Validation {
        qint64 iteration = 0;
        double milliseconds = 0;
    };
    struct Save {
        qint64 iteration = 0;
        bool isDurable = false;
        std::optional<double> blockingMilliseconds;
        std::optional<double> startTime;
        std::optional<double> releaseTime; ///< When training could go on.
        std::optional<double> totalTflop;  ///< Over all launches.
    };

    std::optional<qint64> firstIteration; ///< Where it began: 0, or that of the checkpoint that it loaded.
    std::optional<qint64> targetIterations;
    std::optional<double> startTime;
    std::optional<double> loopStartTime;
    bool isLoopOver = false;
    bool isEstimate = false; ///< Its intervals are the gaps between points, with all else that happened in them.
    bool repeatsFirstIteration =
        false; ///< From core 0.16 it gets a line of its own, and the next line covers it again.
    std::vector<Interval> intervals;
    std::vector<Validation> validations;
    std::vector<Save> saves;

    /// Old intervals are merged once they are many, so that a long run costs no more than a short one.
    void add(const Interval& interval);
    /// It is added if it is new.
    Save& saveOf(qint64 iteration);
    /// Adds what only another account of the same launch knows, such as another rank's.
    void fillFrom(const Timeline& other);
};

/// Where a run's wall time went, in seconds. It is an estimate: the parts come from different clocks.
struct TimeUse {
    enum Part : quint8 { Training, Validation, Saving, StartUp, Lost, Down, Other, PartCount };

    std::array<double, PartCount> seconds{};
    bool isFromPoints = false; ///< The trainer printed no times, so the points' own times were used.

    [[nodiscard]] double total() const { return std::accumulate(seconds.begin(), seconds.end(), 0.0); }
    /// The share that went into training that still counts.
    [[nodiscard]] double goodput() const { return seconds[Training] / total(); }
    bool operator==(const TimeUse&) const = default;
};

} // namespace tw
