#include "base/documents.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "trainers/trainer.h"

#include <QDateTime>
#include <QSet>

namespace tw {
namespace {

/// Sacred writes UTC with no zone. 0 for no time.
double secondsOf(const QVariant& time) {
    const QDateTime parsed = QDateTime::fromString(time.toString() + u'Z', Qt::ISODateWithMs);
    return parsed.isValid() ? double(parsed.toMSecsSinceEpoch()) / 1000 : 0;
}

/// A NumPy number is a map with its value in it. Anything else that was pickled is left alone.
std::optional<double> plainNumber(const QVariant& value) {
    const QVariant inner = value.typeId() == QMetaType::QVariantMap ? value.toMap().value(u"value"_s) : value;
    return isNumber(inner) ? std::optional(inner.toDouble()) : std::nullopt;
}

QVariantList listIn(const QVariantMap& metrics, const QString& name, const QString& part) {
    return metrics.value(name).toMap().value(part).toList();
}

/// The usual Trainer callback writes 0 for each key that a log call lacks, so an evaluation adds a loss, a learning
/// rate and a gradient norm of 0 all at once. Returns the places of those entries. A true zero loss has a learning
/// rate.
QSet<qsizetype> falseZeros(const QVariantMap& metrics) {
    const QVariantList loss = listIn(metrics, u"loss"_s, u"values"_s);
    const QVariantList rate = listIn(metrics, u"learning_rate"_s, u"values"_s);
    const QVariantList norm = listIn(metrics, u"grad_norm"_s, u"values"_s);
    QSet<qsizetype> places;
    for (qsizetype index = 0; index < loss.size() && rate.size() == loss.size(); ++index) {
        if (plainNumber(loss[index]) == 0 && plainNumber(rate[index]) == 0 && plainNumber(norm.value(index, 0.0)) == 0)
            places += index;
    }
    return places;
}

void addMetrics(FilePoints& points, const QVariantMap& metrics) {
    const QSet<qsizetype> zeros = falseZeros(metrics);
    const qsizetype calls = listIn(metrics, u"loss"_s, u"values"_s).size();
    for (const QString& name : metrics.keys()) {
        const QVariantList steps = listIn(metrics, name, u"steps"_s);
        const QVariantList times = listIn(metrics, name, u"timestamps"_s);
        const QVariantList values = listIn(metrics, name, u"values"_s);
        for (qsizetype index = 0; index < values.size(); ++index) {
            const std::optional<double> value = plainNumber(values[index]);
            const std::optional<double> step = plainNumber(steps.value(index, index));
            if (!value || !step || !(std::abs(*step) < 1e18))
                continue;
            TagPoints& track = points.track(name.toStdString());
            if (*value == 0 && values.size() == calls && zeros.contains(index))
                track.setAside(wholeOf(*step), *value, secondsOf(times.value(index)));
            else
                track.add(wholeOf(*step), *value, secondsOf(times.value(index)));
        }
    }
}

/// Some projects keep curves in info.json: a list of values, and its steps under the same name with `_T`.
void addCurvesOfInfo(FilePoints& points, const QVariantMap& info) {
    for (auto entry = info.begin(); entry != info.end(); ++entry) {
        const bool isSteps = entry.key().endsWith("_T"_L1) && info.contains(entry.key().chopped(2));
        if (isSteps || points.tracks().contains(entry.key().toStdString()))
            continue;
        const QVariantList values = entry->toList();
        const QVariantList steps = info.value(entry.key() + "_T"_L1).toList();
        for (qsizetype index = 0; index < values.size(); ++index) {
            const std::optional<double> step = plainNumber(steps.value(index, index));
            if (const auto value = plainNumber(values[index]); value && step && std::abs(*step) < 1e18)
                points.track(entry.key().toStdString()).add(wholeOf(*step), *value, 0);
        }
    }
}

std::optional<qint64> startOfSacredRun(const FileSystem& host, const QList<FileInfo>& entries, const Program& script,
                                       const QString& machine) {
    constexpr qint64 kFreshMs = 60'000;
    const auto file = std::ranges::find(entries, entryNamed(entries, u"run.json"_s), &FileInfo::path);
    if (file == entries.end() || host.nowMs() - file->modifiedMs > kFreshMs)
        return std::nullopt;
    const QVariantMap record = readDocument(host, file->path).valueOr({});
    const auto part = [&](const QString& group, const QString& name) {
        return record.value(group).toMap().value(name);
    };
    const QStringList recorded = part(u"meta"_s, u"config_updates"_s).toMap().keys();
    for (const QString& word : script.arguments) { // What follows `with` tells the jobs of a sweep apart.
        const QString name = word.section(u'=', 0, 0).section(u'.', 0, 0);
        const QVariant stored = part(u"meta"_s, u"config_updates"_s).toMap().value(word.section(u'=', 0, 0));
        const QVariant given = printedSetting(word.section(u'=', 1));
        if (word.contains(u'=') && !word.startsWith(u'-') &&
            (!recorded.contains(name) || (isNumber(stored) && stored.toDouble() != given.toDouble()) ||
             (stored.typeId() == QMetaType::QString && !word.contains(stored.toString()))))
            return std::nullopt;
    }
    const bool fits = record.value(u"status"_s) == u"RUNNING"_s && part(u"host"_s, u"hostname"_s) == machine &&
                      baseName(part(u"experiment"_s, u"mainfile"_s).toString()) == baseName(script.path);
    return fits ? std::optional(wholeOf(1000 * secondsOf(record.value(u"start_time"_s)))) : std::nullopt;
}

History readSacredFiles(const QMap<QString, QVariantMap>& documents) {
    History history;
    addMetrics(history.points, documents.value(u"metrics.json"_s));
    addCurvesOfInfo(history.points, documents.value(u"info.json"_s));
    const QVariantMap record = documents.value(u"run.json"_s);
    const QString status = record.value(u"status"_s).toString();
    const QStringList trace = record.value(u"fail_trace"_s).toStringList();
    ReportedStatus& own = history.record;
    own.fileName = u"run.json"_s;
    own.heartbeatMs =
        wholeOf(1000 * qMax(secondsOf(record.value(u"heartbeat"_s)), secondsOf(record.value(u"start_time"_s))));
    const QMap<QString, ReportedStatus::Status> statuses{
        {u"QUEUED"_s, ReportedStatus::Queued},       {u"RUNNING"_s, ReportedStatus::Running},
        {u"COMPLETED"_s, ReportedStatus::Completed}, {u"INTERRUPTED"_s, ReportedStatus::Interrupted},
        {u"FAILED"_s, ReportedStatus::Failed},       {u"TIMEOUT"_s, ReportedStatus::Failed}};
    own.status = statuses.value(status, ReportedStatus::None);
    own.cause = trace.isEmpty() ? status : quotable(trace.last().trimmed().section(u'\n', 0, 0), 1000);
    return history;
}

} // namespace

TrainerCode sacredCode() { return {.readDocuments = {readSacredFiles}, .startOfScriptsRun = {startOfSacredRun}}; }

} // namespace tw
