#include "analysis/efficiency.h"

#include "base/literals.h"
#include "base/numbers.h"

#include <QRegularExpression>
#include <span>

namespace tw {
namespace {

using Interval = Timeline::Interval;

std::optional<qint64> inMilliseconds(std::optional<double> time) {
    return time ? std::optional(wholeOf(*time * 1000)) : std::nullopt;
}

struct Work {
    double seconds = 0;
    double tflopPerGpu = 0;
    std::optional<double> samples; ///< Over all launches.
};

class Deriver {
public:
    /// `tflopAtStart` is the work of the earlier launches.
    Deriver(const Timeline& timeline, const QVariantMap& settings, std::optional<double> tflopAtStart = {})
        : m_tflopAtStart(tflopAtStart), m_timeline(timeline), m_settings(settings), m_intervals(timeline.intervals),
          m_gpus(count(u"world_size"_s)), m_length(count(u"seq_length"_s)) {
        // Without the launch's first lines, its first interval is taken to be as long as its second.
        if (timeline.firstIteration && (m_intervals.empty() || *timeline.firstIteration < m_intervals[0].iteration))
            m_start = timeline.firstIteration;
        else if (m_intervals.size() > 1)
            m_start = qMax<qint64>(0, 2 * m_intervals[0].iteration - m_intervals[1].iteration);
        if (timeline.repeatsFirstIteration && m_intervals.size() > 1 && m_intervals[0].iteration - 1 == m_start)
            m_intervals = m_intervals.subspan(1);
        if (m_start == 0)
            m_tflopAtStart = 0;
    }

    [[nodiscard]] std::optional<qint64> start() const { return m_start; }
    [[nodiscard]] double secondsUpTo(qint64 iteration) const {
        return m_start ? workUpTo(*m_start, iteration).seconds : 0;
    }
    /// Over all launches. Nothing if this one did not get that far, or did not log it.
    [[nodiscard]] std::optional<double> tflopAt(std::optional<qint64> iteration) const {
        for (const Timeline::Save& save : m_timeline.saves) {
            if (save.iteration == iteration && save.totalTflop)
                return save.totalTflop;
        }
        if (!m_tflopAtStart || !m_start || !m_gpus || !iteration || iteration < m_start || m_intervals.empty() ||
            !m_intervals.back().tflopsPerGpu)
            return std::nullopt;
        return *m_tflopAtStart + workUpTo(*m_start, *iteration).tflopPerGpu * double(*m_gpus);
    }

    QVariantMap derive(std::optional<qint64> savedIteration) {
        addConfiguration();
        if (m_start && !m_intervals.empty())
            addTraining(*m_start);
        addValidation();
        const bool isNoSaveDue = !m_intervals.empty() && m_intervals.back().iteration < count(u"save_interval"_s);
        if (m_timeline.loopStartTime || !m_timeline.saves.empty() ||
            isNoSaveDue) // Else they may be in another rank's log.
            addSaves();
        for (const Timeline::Save& save : m_timeline.saves)
            savedIteration = save.isDurable ? qMax(savedIteration, std::optional(save.iteration)) : savedIteration;
        if (savedIteration)
            addProductive(*savedIteration);
        return m_figures;
    }

private:
    [[nodiscard]] std::optional<qint64> count(const QString& setting) const {
        const qint64 value = m_settings.value(setting).toLongLong();
        return value > 0 ? std::optional(value) : std::nullopt;
    }
    template <typename T>
    void put(const char* key, const std::optional<T>& value) {
        if (value)
            m_figures[QLatin1StringView(key)] = *value;
    }
    void put(const char* key, const QVariant& value) { m_figures[QLatin1StringView(key)] = value; }
    [[nodiscard]] static std::optional<qint64> product(std::optional<qint64> one, std::optional<qint64> other) {
        qint64 result = 0;
        return one && other && !__builtin_mul_overflow(*one, *other, &result) ? std::optional(result) : std::nullopt;
    }

    void addConfiguration() {
        const std::optional<qint64> iterations =
            m_timeline.targetIterations ? m_timeline.targetIterations : count(u"train_iters"_s);
        put("train_iterations_target", iterations);
        if (!m_settings.contains(u"train_iters"_s))
            return;
        for (const char* name :
             {"world_size", "data_parallel_size", "context_parallel_size", "expert_model_parallel_size",
              "pipeline_model_parallel_size", "tensor_model_parallel_size", "global_batch_size", "micro_batch_size"})
            put(name, count(QLatin1StringView(name)));
        put("model_seq_length", m_length);
        const bool saves = !m_settings.value(u"save"_s, m_settings.value(u"output_dir"_s)).isNull();
        put("is_save_checkpoint_enabled", saves);
        put("is_log_throughput_enabled", m_settings.value(u"log_throughput"_s).toBool());
        if (saves)
            put("save_checkpoint_strategy", m_settings.value(u"async_save"_s).toBool() ? u"async"_s : u"sync"_s);
        addWhatIsEnabled(iterations);
        const QString tag = m_settings.value(u"app_tag_run_name"_s).toString();
        const QString version = m_settings.value(u"app_tag_run_version"_s).toString();
        if (!tag.isEmpty()) {
            put("app_tag_run_name", tag);
            put("app_tag_run_version", version);
        }
        if (const auto batch = m_intervals.empty() ? std::nullopt : m_intervals.back().batchSize;
            !tag.isEmpty() && batch && m_gpus && m_length)
            put("app_tag", QString(tag + u'_' + version + u"_%1_%2_%3"_s.arg(*batch).arg(*m_gpus).arg(*m_length)));
        const std::optional<qint64> samples =
            count(u"train_samples"_s) ? count(u"train_samples"_s) : product(iterations, count(u"global_batch_size"_s));
        put("train_samples_target", samples);
        put("train_tokens_target", product(samples, m_length));
    }

    /// The trainer decides these after it has printed its arguments.
    void addWhatIsEnabled(std::optional<qint64> iterations) {
        const QStringList split = m_settings.value(u"split"_s).toString().split(u',');
        const auto hasData = [&](qsizetype part, const QString& path) {
            return count(u"eval_iters"_s) && (split.value(part).toDouble() > 0 || !m_settings.value(path).isNull());
        };
        if (iterations)
            put("is_train_iterations_enabled", !m_settings.value(u"skip_train"_s).toBool());
        if (m_settings.contains(u"split"_s)) {
            put("is_validation_iterations_enabled",
                !m_timeline.validations.empty() || hasData(1, u"valid_data_path"_s));
            put("is_test_iterations_enabled", hasData(2, u"test_data_path"_s));
        }
    }

    /// Between two logged iterations, work is taken to be even.
    [[nodiscard]] Work workUpTo(qint64 start, qint64 end) const {
        Work work;
        for (qint64 previous = start; const Interval& interval : m_intervals) {
            const auto done = double(qMin(interval.iteration, end) - previous);
            if (done <= 0)
                break;
            work.seconds += done * interval.millisecondsEach / 1000;
            work.tflopPerGpu += done * interval.millisecondsEach / 1000 * interval.tflopsPerGpu.value_or(0);
            if (interval.samples)
                work.samples = double(*interval.samples) - double(qMax<qint64>(0, interval.iteration - end)) *
                                                               double(interval.batchSize.value_or(0));
            previous = interval.iteration;
        }
        return work;
    }

    void addTraining(qint64 start) {
        const Interval& first = m_intervals.front();
        const Interval& last = m_intervals.back();
        const Work work = workUpTo(start, last.iteration);
        put("train_iterations_start", start);
        put("train_iterations_end", last.iteration);
        put("train_iterations", last.iteration - start);
        put("train_iterations_time_total", work.seconds);
        put("train_iterations_time_msecs_avg", 1000 * work.seconds / double(qMax<qint64>(1, last.iteration - start)));
        if (!m_timeline.isEstimate)
            put("train_iterations_time_msecs_min", std::ranges::min(m_intervals, {}, &Interval::least).least());
        if (const auto before = product(first.iteration - start, first.batchSize);
            before && first.samples && last.samples) {
            const qint64 samplesAtStart = start == 0 ? 0 : *first.samples - *before;
            put("train_samples_start", samplesAtStart);
            put("train_samples_end", last.samples);
            put("train_samples", *last.samples - samplesAtStart);
            put("train_tokens", product(*last.samples - samplesAtStart, m_length));
        }
        if (last.tflopsPerGpu && work.seconds > 0) {
            put("train_throughput_per_gpu", work.tflopPerGpu / work.seconds);
            put("train_throughput_per_gpu_max", std::ranges::max(m_intervals, {}, &Interval::best).best());
        }
        if (last.tflopsPerGpu && m_gpus) {
            put("train_tflop", work.tflopPerGpu * double(*m_gpus));
            put("train_tflop_start", m_tflopAtStart);
            if (m_tflopAtStart)
                put("train_tflop_end", *m_tflopAtStart + work.tflopPerGpu * double(*m_gpus));
        }
        put("app_start_time", inMilliseconds(m_timeline.startTime));
        put("app_train_loop_start_time", inMilliseconds(m_timeline.loopStartTime));
        put("first_logged_train_iterations_finish_time", inMilliseconds(first.endTime));
        put("last_logged_train_iterations_finish_time", inMilliseconds(last.endTime));
    }

    [[nodiscard]] double validationSecondsUpTo(qint64 iteration) const {
        double seconds = 0;
        for (const Timeline::Validation& validation : m_timeline.validations)
            seconds += validation.iteration <= iteration ? validation.milliseconds / 1000 : 0;
        return seconds;
    }

    void addValidation() {
        const auto& all = m_timeline.validations;
        if (all.empty())
            return;
        const double seconds = validationSecondsUpTo(std::numeric_limits<qint64>::max());
        put("validation_iterations_time_total", seconds);
        if (const auto each = count(u"eval_iters"_s)) {
            put("validation_iterations_time_msecs_avg", 1000 * seconds / double(all.size()) / double(*each));
            put("validation_iterations_time_msecs_min",
                std::ranges::min(all, {}, &Timeline::Validation::milliseconds).milliseconds / double(*each));
        }
    }

    void addSaves() {
        const auto& saves = m_timeline.saves;
        put("save_checkpoint_count", qint64(saves.size()));
        std::optional<qint64> durable;
        Extent blocking;
        double blocked = 0;
        for (qint64 number = 0; const Timeline::Save& save : saves) {
            ++number;
            if (save.isDurable && save.iteration > durable && m_settings.value(u"async_save"_s).toBool())
                put("save_checkpoint_async_count", number);
            durable = save.isDurable ? qMax(durable, std::optional(save.iteration)) : durable;
            put("train_iterations_save_checkpoint_end", save.iteration);
            const std::optional<double> seconds = blockingSeconds(save);
            if (!seconds)
                continue;
            blocking.add(*seconds);
            put("save_checkpoint_sync_count", number);
            put("save_checkpoint_sync_time_total", blocked += *seconds);
            put("save_checkpoint_sync_time_min", blocking.min);
            put("save_checkpoint_sync_time_max", blocking.max);
        }
        const auto first = std::ranges::find_if(saves, &Timeline::Save::isDurable);
        if (first == saves.end())
            return;
        put("first_saved_train_iterations_start_time", inMilliseconds(m_timeline.loopStartTime));
        // The success of an asynchronous save is first noticed at the end of the next.
        const auto noticed = first + (m_settings.value(u"async_save"_s).toBool() ? 1 : 0);
        if (noticed != saves.end())
            put("first_successful_save_checkpoint_sync_finish_time", releaseOf(*noticed));
        put("last_successful_save_checkpoint_sync_finish_time",
            releaseOf(*std::ranges::find(saves, durable.value_or(0), &Timeline::Save::iteration)));
    }

    [[nodiscard]] std::optional<qint64> releaseOf(const Timeline::Save& save) const {
        const auto before = std::ranges::lower_bound(m_intervals, save.iteration, {}, &Interval::iteration);
        if (save.releaseTime || before == m_intervals.end() || before->iteration != save.iteration ||
            !before->endTime || !save.blockingMilliseconds)
            return inMilliseconds(save.releaseTime);
        return inMilliseconds(*before->endTime + validationSecondsUpTo(save.iteration) -
                              validationSecondsUpTo(save.iteration - 1) + *save.blockingMilliseconds / 1000);
    }

    void addProductive(qint64 end) {
        put("train_iterations_productive_end", end);
        if (!m_start || m_intervals.empty())
            return;
        const Work work = workUpTo(*m_start, end);
        put("train_iterations_time_total_productive", work.seconds);
        if (work.samples >= 0)
            put("train_samples_productive_end", wholeOf(work.samples.value_or(0)));
        put("train_tflop_productive_end", tflopAt(end));
        if (!m_timeline.validations.empty())
            put("validation_iterations_time_total_productive", validationSecondsUpTo(end));
        double blocked = 0;
        for (const Timeline::Save& save : m_timeline.saves) {
            if (const auto seconds = blockingSeconds(save); seconds && save.iteration <= end)
                put("save_checkpoint_sync_time_total_productive", blocked += *seconds);
        }
    }

    std::optional<double> m_tflopAtStart;
    const Timeline& m_timeline;
    const QVariantMap& m_settings;
    std::span<const Interval> m_intervals;
    std::optional<qint64> m_gpus;
    std::optional<qint64> m_length;
    std::optional<qint64> m_start;
    QVariantMap m_figures;
};

double recentMean(const Series& line) {
    constexpr qint64 kRecent = 100;
    double sum = 0;
    line.forEach(qMax<qint64>(0, line.size() - kRecent), line.size(), [&](const Point& point) { sum += point.value; });
    return sum / double(qMin(line.size(), kRecent));
}

} // namespace

QVariantMap efficiencyOf(const std::vector<Timeline>& launches, const QVariantMap& settings,
                         std::optional<qint64> savedIteration) {
    std::vector<Deriver> derivers;
    for (const Timeline& launch : launches) {
        const std::optional<qint64> start = Deriver(launch, settings).start();
        std::optional<double> tflop;
        for (auto earlier = derivers.rbegin(); earlier != derivers.rend() && !tflop; ++earlier)
            tflop = earlier->tflopAt(start);
        derivers.emplace_back(launch, settings, tflop);
    }
    return derivers.empty() ? QVariantMap() : derivers.back().derive(savedIteration);
}

double trainingSeconds(const Timeline& launch, qint64 iteration) { return Deriver(launch, {}).secondsUpTo(iteration); }

std::optional<double> blockingSeconds(const Timeline::Save& save) {
    if (save.blockingMilliseconds)
        return *save.blockingMilliseconds / 1000;
    return save.startTime && save.releaseTime ? std::optional(*save.releaseTime - *save.startTime) : std::nullopt;
}

bool isEstimate(const QString& figure, const Timeline& launch) {
    static const QRegularExpression close(
        u"tflop|throughput_per|^validation_|_time_min$|_msecs_min$|_finish_time$|^is_(validation|test)|^save_checkpoint_sync_time"_s);
    return close.match(figure).hasMatch() ||
           (launch.isEstimate && !figure.endsWith("_end"_L1) && !figure.endsWith("_target"_L1));
}

std::optional<double> dataWaitShare(const Series& dataTime, const Series& modelTime) {
    if (dataTime.isEmpty() || modelTime.isEmpty())
        return std::nullopt;
    const double waiting = recentMean(dataTime);
    const double whole = waiting + recentMean(modelTime);
    return whole > 0 && std::isfinite(whole) ? std::optional(waiting / whole) : std::nullopt;
}

} // namespace tw
