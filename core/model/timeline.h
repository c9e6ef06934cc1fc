#pragma once

#include <QtGlobal>

#include <array>
#include <numeric>
#include <optional>
#include <vector>

namespace tw {

/// What the console log says about how one launch spent its time. Times of day are Unix seconds, read in this machine's
/// time zone.
struct Timeline {
    struct Interval {
        qint64 iteration = 0; ///< The last iteration of the interval.
        double millisecondsEach = 0;
        std::optional<qint64> samples; ///< Consumed so far, over all launches.
        std::optional<qint64> batchSize;
        std::optional<double> tflopsPerGpu;
        std::optional<double> endTime;
        std::optional<double> leastMilliseconds = {}; ///< The minimum over the merged intervals.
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
        std::optional<double> releaseTime; ///< When training could continue.
        std::optional<double> totalTflop;  ///< Over all launches.
    };

    std::optional<qint64> firstIteration; ///< 0, or the iteration of the checkpoint that was loaded.
    std::optional<qint64> targetIterations;
    std::optional<double> startTime;
    std::optional<double> loopStartTime;
    bool isLoopOver = false;
    bool isEstimate = false; ///< The intervals are the gaps between points, so they include whatever else happened.
    /// The trainer gives the first iteration its own line, and the next line covers that iteration again.
    bool repeatsFirstIteration = false;
    std::vector<Interval> intervals;
    std::vector<Validation> validations;
    std::vector<Save> saves;

    /// Old intervals are merged once they are many, so that a long run costs no more than a short one.
    void add(const Interval& interval);
    /// Returns the save at that iteration, and adds it if it is new.
    Save& saveOf(qint64 iteration);
    /// Fills in what is missing here from another timeline of the same launch, such as another rank's.
    void fillFrom(const Timeline& other);
};

/// Where a run's wall time went, in seconds. It is an estimate: the parts come from different clocks.
struct TimeUse {
    enum Part : quint8 { Training, Validation, Saving, StartUp, Lost, Down, Other, PartCount };

    std::array<double, PartCount> seconds{};
    bool isFromPoints = false; ///< The trainer printed no times, so the points' own times were used.

    [[nodiscard]] double total() const { return std::accumulate(seconds.begin(), seconds.end(), 0.0); }
    /// The share of the time that went into training which was not lost to a restart.
    [[nodiscard]] double goodput() const { return seconds[Training] / total(); }
    bool operator==(const TimeUse&) const = default;
};

} // namespace tw
