// MLflow's SQLite store, usually `mlflow.db`, has a row for each point and for each parameter.
#include "base/printed_values.h"
#include "base/secrets.h"
#include "formats/databases/database_schema.h"

namespace tw {
namespace {

namespace mlflow {
enum Table : quint8 { Metrics, Parameters, Tags };
enum RunColumn : quint8 { Name = 1, Status, StartTime, Stage };
enum MetricColumn : quint8 { Time = 1, Metric, Number, Step, IsNan };
enum PairColumn : quint8 { Key = 1, Text };
} // namespace mlflow

/// 0 for an impossible time.
qint64 mlflowTimeIn(const DatabaseRow& row, int column) {
    return qMax<qint64>(0, TagPoints::toMilliseconds((double(row.integer(column)) + 0.5) / 1000));
}

bool isMlflowSystemKey(std::string_view key) { return key.starts_with(kSystemPrefix.data()); }

void noteMlflowRun(DatabaseRun& run, const DatabaseRow& row) {
    if (const QString name = row.text(mlflow::Name); !name.isEmpty()) // Old releases have the name only in a tag.
        run.name = name;
    run.startMs = mlflowTimeIn(row, mlflow::StartTime);
    run.isDeleted = row.bytes(mlflow::Stage) == "deleted";
    const std::string_view status = row.bytes(mlflow::Status);
    run.status = status == "FINISHED" ? ReportedStatus::Completed
                 : status == "FAILED" ? ReportedStatus::Failed
                 : status == "KILLED" ? ReportedStatus::Interrupted
                                      : ReportedStatus::None;
    run.statusText = run.status > ReportedStatus::Completed ? QString("status: "_L1 + fromUtf8(status)) : QString();
}

void noteMlflowMetric(DatabaseRun& run, const DatabaseRow& row) {
    if (!isMlflowSystemKey(row.bytes(mlflow::Metric)))
        run.notePoint(mlflowTimeIn(row, mlflow::Time));
}

void noteMlflowParameter(DatabaseRun& run, const DatabaseRow& row) {
    if (row.bytes(mlflow::Key) == "per_device_train_batch_size")
        run.hasTrainersKeys = true;
    else if (row.bytes(mlflow::Key) == "output_dir")
        run.outputFolder = row.text(mlflow::Text);
}

void noteMlflowTag(DatabaseRun& run, const DatabaseRow& row) {
    if (row.bytes(mlflow::Key) == "mlflow.runName" && run.name.isEmpty())
        run.name = row.text(mlflow::Text);
    else if (row.bytes(mlflow::Key) == "mlflow.source.name")
        run.script = row.text(mlflow::Text);
}

class MlflowRows : public RunRowsReader {
public:
    explicit MlflowRows(bool hasTrainersKeys) : m_hasTrainersKeys(hasTrainersKeys) {}

    bool takeRow(size_t table, const DatabaseRow& row) override {
        if (table == mlflow::Parameters) {
            const QString key = row.text(mlflow::Key);
            launch.settings[key] = maskSecrets(key, printedSetting(row.text(mlflow::Text)));
        }
        return table != mlflow::Metrics || takeMetric(row);
    }

private:
    bool takeMetric(const DatabaseRow& row) {
        std::optional<double> value = row.number(mlflow::Number);
        if (!value || !row.number(mlflow::Step))
            return false;
        if (row.integer(mlflow::IsNan) != 0)
            value = qQNaN();
        else if (std::abs(*value) == std::numeric_limits<double>::max()) // It stands for infinity.
            value = std::copysign(qInf(), *value);
        const std::string_view key = row.bytes(mlflow::Metric);
        // The Trainer's `train_loss` is its final mean. Under its usual tags, that cannot be taken for the curve.
        TagPoints& track = m_hasTrainersKeys && !isMlflowSystemKey(key)
                               ? launch.points.track(trainersTagOf(fromUtf8(key)).toStdString())
                               : launch.points.track(key);
        track.add(row.integer(mlflow::Step), *value, (double(row.integer(mlflow::Time)) + 0.5) / 1000);
        return true;
    }

    bool m_hasTrainersKeys;
};

} // namespace

DatabaseSchema mlflowSchema() {
    return {.runs = {{"runs", "run_uuid, name, status, start_time, lifecycle_stage"}, noteMlflowRun},
            .tables = {{{"metrics", "run_uuid, timestamp, key, value, step, is_nan"}, noteMlflowMetric},
                       {{"params", "run_uuid, key, value"}, noteMlflowParameter},
                       {{"tags", "run_uuid, key, value"}, noteMlflowTag}},
            .makeReader = [](const DatabaseRun& run) -> std::unique_ptr<RunRowsReader> {
                return std::make_unique<MlflowRows>(run.hasTrainersKeys);
            }};
}

} // namespace tw
