#include "engine/history/history_store.h"

#include "engine/history/thinning.h"
#include "engine/settings_file.h"
#include "hosts/remote/file_copies.h"

#include <QDateTime>
#include <QFileInfo>

namespace tw {
namespace {

constexpr auto kHistoryLimitKey = "history_limit_mib";

// The figures of `samples` are in the order of UsageSample::Figure.
constexpr auto kHistorySchema = R"(
CREATE TABLE recordings(id INTEGER PRIMARY KEY, host TEXT, task TEXT, folder TEXT, log_file TEXT, run_number INTEGER);
CREATE TABLE samples(recording INTEGER, time_ms INTEGER, step INTEGER, gpu_load INTEGER, least_gpu_load INTEGER,
                     gpu_mib INTEGER, gpu_capacity_mib INTEGER, gpu_watts INTEGER, cpu_percent INTEGER,
                     task_mib INTEGER, machine_mib INTEGER, PRIMARY KEY(recording, time_ms)) WITHOUT ROWID;
CREATE TABLE summaries(run TEXT PRIMARY KEY, saved_ms INTEGER, bytes BLOB);
CREATE TABLE details(run TEXT PRIMARY KEY, saved_ms INTEGER, stamp TEXT, is_full INTEGER, bytes BLOB);
)";

QVariant columnOf(const std::optional<qint64>& value) { return value ? QVariant(*value) : QVariant(); }

std::optional<qint64> numberIn(const QVariant& column) {
    return column.isValid() ? std::optional(column.toLongLong()) : std::nullopt;
}

QList<UsageSample> samplesOf(StoredDatabase& database, qint64 recording) {
    QList<UsageSample> samples;
    database.run("SELECT * FROM samples WHERE recording = ? ORDER BY time_ms", {recording},
                 [&](const QVariantList& row) {
                     UsageSample sample{row.value(1).toLongLong(), numberIn(row.value(2))};
                     for (qsizetype column = 3; std::optional<qint64> & figure : sample.figures)
                         figure = numberIn(row.value(column++));
                     samples += sample;
                 });
    return samples;
}

/// A folder that was emptied, or a log that was overwritten, holds a new run under the old one's name.
void dropEarlierRuns(Recordings& recordings, const RunDetail& run) {
    const qint64 startMs = run.launches.empty() ? 0 : run.launches.front().startMs;
    QStringList tasks; // The newest first.
    for (auto each = recordings.crbegin(); each != recordings.crend(); ++each) {
        const bool isOfRun = startMs > 0 ? each->samples.last().timeMs >= startMs
                                         : tasks.size() < qMax<qsizetype>(1, std::ssize(run.launches));
        if (isOfRun && !tasks.contains(each->task))
            tasks += each->task;
    }
    recordings.removeIf([&](const Recording& each) { return !tasks.contains(each.task); });
}

} // namespace

HistoryStore::HistoryStore(QString folder, QString settings)
    : m_folder(std::move(folder)), m_settings(std::move(settings)),
      m_database(m_folder + "/history"_L1, kHistorySchema) {}

std::optional<Problem> HistoryStore::write(const StoredDatabase::Work& work) const {
    const qint64 share = limitBytes() / 4; // The mirror takes as much, and the copies of files take the rest.
    return m_database.write([&](StoredDatabase& database) {
        work(database);
        fitHistory(database, share);
    });
}

std::optional<Problem> HistoryStore::add(const Recordings& recordings) const {
    return write([&](StoredDatabase& database) {
        for (const Recording& each : recordings) {
            database.run("INSERT INTO recordings VALUES(?, ?, ?, ?, ?, ?) "
                         "ON CONFLICT DO UPDATE SET folder = ?4, log_file = ?5, run_number = ?6",
                         {each.id, each.host, each.task, each.folder, each.logFile, each.runNumber});
            for (const UsageSample& sample : each.samples) {
                QVariantList row{each.id, sample.timeMs, columnOf(sample.step)};
                for (const std::optional<qint64>& figure : sample.figures)
                    row += columnOf(figure);
                database.run("INSERT OR REPLACE INTO samples VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row);
            }
        }
    });
}

Result<Recordings> HistoryStore::recordingsOf(const RunDetail& run) const {
    Recordings found;
    const auto problem = m_database.read([&](StoredDatabase& database) {
        found.clear();
        database.run(
            "SELECT id, task FROM recordings WHERE host = ?1 AND CASE "
            "WHEN folder != '' THEN folder = ?2 AND run_number = ?4 "
            "WHEN log_file != '' THEN log_file = ?3 AND run_number = ?4 ELSE task = ?5 END",
            {run.hostName, run.runDir, run.logFile, run.runNumber, run.task ? recordedNameOf(*run.task) : u""_s},
            [&](const QVariantList& row) { found += Recording{.id = row[0].toLongLong(), .task = row[1].toString()}; });
        for (Recording& recording : found)
            recording.samples = samplesOf(database, recording.id);
    });
    if (problem)
        return *problem;
    found.removeIf([](const Recording& each) { return each.samples.isEmpty(); });
    std::ranges::sort(found, {}, [](const Recording& each) { return each.samples.first().timeMs; });
    dropEarlierRuns(found, run);
    return found;
}

std::optional<Problem> HistoryStore::keep(const QList<RunCopy>& copies) const {
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    return write([&](StoredDatabase& database) {
        for (const RunCopy& copy : copies) {
            const QString run = copy.id.text();
            if (copy.summary.isEmpty()) {
                database.run("DELETE FROM summaries WHERE run = ?", {run});
                database.run("DELETE FROM details WHERE run = ?", {run});
                continue;
            }
            database.run("INSERT OR REPLACE INTO summaries VALUES(?, ?, ?)", {run, nowMs, copy.summary});
            if (!copy.details.isEmpty())
                database.run("INSERT INTO details VALUES(?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET saved_ms = ?2, "
                             "stamp = ?3, is_full = ?4, bytes = ?5 WHERE stamp != ?3 OR is_full <= ?4",
                             {run, nowMs, copy.stamp, int(copy.isReadInFull), copy.details});
        }
    });
}

RunCopy HistoryStore::copyOf(const RunId& id, bool wantsDetails) const {
    RunCopy copy{id};
    (void)m_database.read([&](StoredDatabase& database) { // The next write reports what is wrong.
        database.run("SELECT bytes FROM summaries WHERE run = ?", {id.text()},
                     [&](const QVariantList& row) { copy.summary = row[0].toByteArray(); });
        if (wantsDetails)
            database.run("SELECT bytes FROM details WHERE run = ?", {id.text()},
                         [&](const QVariantList& row) { copy.details = row[0].toByteArray(); });
    });
    return copy;
}

qint64 HistoryStore::bytes() const { return m_database.bytes() + QFileInfo(fileCopiesPath()).size(); }

qint64 HistoryStore::limitBytes() const {
    const qint64 chosen = QSettings(m_settings, QSettings::IniFormat).value(kHistoryLimitKey).toLongLong();
    return (chosen >= kLeastLimitMiB && chosen <= kMostLimitMiB ? chosen : kUsualLimitMiB) * kMiB;
}

std::optional<Problem> HistoryStore::setLimit(qint64 mebibytes) const {
    const SaveOutcome outcome = updateSettingsFile(
        m_settings, [&](QSettings& file, bool /*isNew*/) { file.setValue(kHistoryLimitKey, mebibytes); });
    if (!outcome.isSaved)
        return outcome.problem;
    FileCopies files(fileCopiesPath());
    files.setLimit(limitBytes() / 2);
    files.save();
    const auto problem = m_database.bytes() > 0 ? write([](StoredDatabase& /*database*/) {}) : std::nullopt;
    return problem ? problem : outcome.problem;
}

std::optional<Problem> HistoryStore::clear() const {
    const auto problem = m_database.remove();
    return problem ? problem : StoredDatabase::remove(fileCopiesPath());
}

} // namespace tw
