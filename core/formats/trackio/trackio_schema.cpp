// Trackio keeps a project in `PROJECT.db`, with a JSON object for each call of `log()`.
#include "base/json.h"
#include "base/printed_values.h"
#include "base/secrets.h"
#include "formats/common/iso_time.h"
#include "formats/common/step_keys.h"
#include "formats/databases/database_schema.h"
#include "formats/trackio/trackio_media.h"

namespace tw {
namespace {

namespace trackio {
enum Table : quint8 { Metrics, Configs, SystemMetrics };
enum Column : quint8 { Time = 1, Name, Json, Step };
} // namespace trackio

qint64 trackioMilliseconds(std::string_view time) {
    return qMax<qint64>(0, TagPoints::toMilliseconds(secondsOfIsoTime(time)));
}

void noteTrackioStart(DatabaseRun& run, qint64 timeMs) {
    if (timeMs > 0 && (run.startMs == 0 || timeMs < run.startMs))
        run.startMs = timeMs;
}

void noteTrackioMetrics(DatabaseRun& run, const DatabaseRow& row) {
    const qint64 timeMs = trackioMilliseconds(row.bytes(trackio::Time));
    noteTrackioStart(run, timeMs);
    run.notePoint(timeMs);
    if (run.name.isEmpty())
        run.name = row.text(trackio::Name);
}

void noteTrackioConfig(DatabaseRun& run, const DatabaseRow& row) {
    const QVariantMap config = parseJsonObject(row.bytes(trackio::Json)).valueOr({});
    noteTrackioStart(run, trackioMilliseconds(row.bytes(trackio::Time)));
    noteTrackioStart(run, trackioMilliseconds(config[u"_Created"_s].toString().toStdString()));
    run.outputFolder = config[u"output_dir"_s].toString();
    run.command = config[u"_Command"_s].toString();
}

using TrackioNumbers = std::vector<std::pair<std::string, double>>;

/// Nested keys are joined with dots. An object with a `_type` is a picture or the like.
void addTrackioNumbers(TrackioNumbers& numbers, const std::string& prefix, const QVariantMap& object) {
    for (const auto& [name, value] : object.asKeyValueRange()) {
        const std::string key = prefix + name.toStdString();
        if (isNumber(value)) {
            numbers.emplace_back(key, value.toDouble());
        } else if (value.typeId() == QMetaType::QString) { // The numbers that JSON lacks are quoted.
            if (const auto number = printedNumber(value.toString().toStdString()); number && !std::isfinite(*number))
                numbers.emplace_back(key, *number);
        } else if (const QVariantMap members = value.toMap(); !members.contains(u"_type"_s)) {
            addTrackioNumbers(numbers, key + '.', members);
        }
    }
}

/// docs/reference/loggers.md says how a row's step is chosen.
class TrackioRows : public RunRowsReader {
public:
    bool takeRow(size_t table, const DatabaseRow& row) override {
        auto object = parseJsonObject(row.bytes(trackio::Json));
        if (!object)
            return false;
        if (table == trackio::Configs) {
            (*object).removeIf([](const QVariantMap::iterator& setting) { return setting.key().startsWith(u'_'); });
            launch.settings = maskSecrets({}, *object).toMap();
            return true;
        }
        TrackioNumbers numbers;
        addTrackioNumbers(numbers, {}, *object);
        const double seconds = secondsOfIsoTime(row.bytes(trackio::Time));
        if (table != trackio::Metrics) {
            addSystemFigures(numbers, seconds);
            return true;
        }
        addMetrics(numbers, row.integer(trackio::Step), seconds);
        for (auto value = object->cbegin(); value != object->cend(); ++value) {
            if (const auto kind = kindOfTrackioValue(*value))
                launch.addMedia(*kind, value.key().toStdString(), m_step, seconds, {rowid, 0},
                                trackioMediaDecoder(value.key()));
        }
        return true;
    }

    [[nodiscard]] bool hasTrainingSteps() const override { return hasNamedSteps() || m_hasGivenSteps; }

private:
    [[nodiscard]] bool hasNamedSteps() const { return m_hasGlobalStep || 2 * m_rowsWithStep > m_rows; }

    StepKey kindOf(const std::string& key) {
        if (m_kinds.size() > FilePoints::kMostTags)
            m_kinds.clear();
        const auto [kind, isNew] = m_kinds.try_emplace(key);
        if (isNew) // Trackio stores a key `step` as `__step`.
            kind->second = key == "__step" ? StepKey::Step : stepKeyOf(key);
        return kind->second;
    }

    void addMetrics(const TrackioNumbers& numbers, qint64 counter, double seconds) {
        const TrackioNumbers::value_type* named = nullptr;
        for (const auto& number : numbers) {
            if (kindOf(number.first) < (named ? kindOf(named->first) : StepKey::Weak) && asStep(number.second))
                named = &number;
        }
        const bool isGlobal = named && kindOf(named->first) == StepKey::GlobalStep;
        if (named && (isGlobal || !m_hasGlobalStep))
            m_step = qint64(named->second);
        else if (!hasNamedSteps())
            m_step = counter;
        m_hasGlobalStep = m_hasGlobalStep || isGlobal;
        m_hasGivenSteps = m_hasGivenSteps || counter != m_rows;
        m_rowsWithStep += named ? 1 : 0;
        ++m_rows;
        for (const auto& number : numbers) {
            if (&number != named)
                launch.points.track(number.first).add(m_step, number.second, seconds);
        }
        // System figures come seconds apart, so one entry a second is enough.
        if (m_stepsByTime.empty() || seconds >= m_stepsByTime.back().first + 1)
            m_stepsByTime.emplace_back(seconds, m_step);
    }

    void addSystemFigures(const TrackioNumbers& numbers, double seconds) {
        const auto later = std::ranges::upper_bound(m_stepsByTime, seconds, {}, &std::pair<double, qint64>::first);
        launch.highestStep = qMax(launch.highestStep, later == m_stepsByTime.begin() ? 0 : std::prev(later)->second);
        for (const auto& [key, value] : numbers)
            launch.addSystemFigure(key, value, seconds);
    }

    std::map<std::string, StepKey> m_kinds;
    std::vector<std::pair<double, qint64>> m_stepsByTime;
    qint64 m_step = 0;
    qint64 m_rows = 0;
    qint64 m_rowsWithStep = 0;
    bool m_hasGlobalStep = false;
    bool m_hasGivenSteps = false; ///< The column `step` does more than count the rows.
};

} // namespace

DatabaseSchema trackioSchema(bool hasRunIds) {
    const QByteArray id = hasRunIds ? "run_id" : "run_name";
    return {.runs = {{"configs", id + ", run_name"},
                     [](DatabaseRun& run, const DatabaseRow& row) { run.name = row.text(1); }},
            .tables = {{{"metrics", id + ", timestamp, run_name, metrics, step"}, noteTrackioMetrics},
                       {{"configs", id + ", created_at, run_name, config"}, noteTrackioConfig},
                       {{"system_metrics", id + ", timestamp, run_name, metrics"}}},
            .makeReader = [](const DatabaseRun& /*run*/) -> std::unique_ptr<RunRowsReader> {
                return std::make_unique<TrackioRows>();
            }};
}

} // namespace tw
