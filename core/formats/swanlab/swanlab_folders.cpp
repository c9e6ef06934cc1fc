#include "formats/swanlab/swanlab_folders.h"

#include "base/json.h"
#include "base/paths.h"
#include "base/printed_values.h"
#include "formats/common/iso_time.h"
#include "formats/common/json_lines.h"
#include "formats/common/small_file.h"
#include "formats/databases/database_runs.h"
#include "formats/databases/database_schema.h"

namespace tw {
namespace {

/// Early releases leave out the zone, which is UTC.
double swanlabSecondsOf(std::string time) { return secondsOfIsoTime(contains(time, "+") ? time : time.append("Z")); }

void addSwanlabPoint(TagPoints& track, const QVariantMap& point) {
    const QVariant data = point[u"data"_s]; // `NaN` and `INF` are texts. So is the name of a picture.
    if (const auto value = isNumber(data) ? data.toDouble() : printedNumber(data.toString().toStdString()))
        track.add(point[u"index"_s].toLongLong(), *value,
                  swanlabSecondsOf(point[u"create_time"_s].toString().toStdString()));
}

Launch swanlabPartOf(const QString& tag, TagPoints& track) {
    if (track.points().isEmpty())
        return {};
    const Section section{{{tag, track.curve()}}};
    return {.endMs = newestTimeIn(section.curves), .points = {section}};
}

/// The earliest releases rewrite a `1000.json`, which has a list of up to 1,000 points.
FormatFile swanlabListFile(const QString& path, const QString& tag, const QString& partOf) {
    return smallFile(path, partOf, [tag](const QByteArray& text) -> Result<Launch> {
        const auto document = parseJsonObject(view(text));
        if (!document)
            return document.problem();
        TagPoints track;
        for (const QVariant& point : document->value(u"data"_s).toList())
            addSwanlabPoint(track, point.toMap());
        return swanlabPartOf(tag, track);
    });
}

/// Reads one `logs/N/*.log`, which has a point in each line.
class SwanlabLines : public JsonLines {
public:
    explicit SwanlabLines(const QString& tag) : m_track(m_points.track(tag.toStdString())), m_tag(tag) {}

private:
    bool takeObject(std::string_view text) override {
        const auto line = parseJsonObject(text);
        if (!line)
            return false;
        addSwanlabPoint(m_track, *line);
        return true;
    }

    [[nodiscard]] Records records(const FileInfo& file) override {
        Launch launch = swanlabPartOf(m_tag, m_track);
        launch.modifiedMs = file.modifiedMs;
        return {{launch}};
    }

    FilePoints m_points;
    TagPoints& m_track;
    QString m_tag;
};

QString swanlabDatabaseOf(const QString& folder) { return joinPath(parentOf(folder), u"runs.swanlab"_s); }

void noteSwanlabExperiment(DatabaseRun& run, const DatabaseRow& row) {
    run.folderName = row.text(1);
    run.name = row.text(2);
    const qint64 status = row.integer(3);
    run.status = status > 0 ? ReportedStatus::Completed : status < 0 ? ReportedStatus::Failed : ReportedStatus::None;
    run.statusText = status < 0 ? u"status: crashed"_s : QString();
    run.startMs = qMax<qint64>(0, TagPoints::toMilliseconds(swanlabSecondsOf(std::string(row.bytes(4)))));
}

void noteSwanlabTag(DatabaseRun& run, const DatabaseRow& row) {
    const QByteArray folder = row.bytes(2).empty() ? toBytes(row.bytes(1)).toPercentEncoding() : toBytes(row.bytes(2));
    run.tagsByFolder[QString::fromUtf8(folder)] = row.text(1);
}

} // namespace

DatabaseSchema swanlabSchema(bool hasTagFolders) {
    return {.runs = {{"experiment", "id, run_id, name, status, create_time"}, noteSwanlabExperiment},
            .tables = {{{"tag", hasTagFolders ? "experiment_id, name, folder" : "experiment_id, name, NULL"},
                        noteSwanlabTag}}};
}

QStringList oldSwanlabFoldersOf(const FileSystem& files, const QList<FileInfo>& entries) {
    QStringList folders;
    for (const FileInfo& entry : entries) {
        if (entry.kind != FileInfo::Folder || !(entry.path.endsWith("/logs"_L1) || entry.path.endsWith("/files"_L1)))
            continue;
        const QString folder = parentOf(entry.path);
        const auto isLaterFile = [&](const FileInfo& other) {
            return (other.path.endsWith(".swanlab"_L1) || other.path.endsWith(".wandb"_L1)) &&
                   parentOf(other.path) == folder;
        };
        if (baseName(folder).startsWith("run-"_L1) && !folders.contains(folder) &&
            std::ranges::none_of(entries, isLaterFile) && files.has(swanlabDatabaseOf(folder), FileInfo::File))
            folders += folder;
    }
    return folders;
}

QList<FormatFile> filesOfOldSwanlabFolder(const FileSystem& files, const QString& folder) {
    const QList<DatabaseRun> runs = runsInDatabase(files, swanlabDatabaseOf(folder)).runs;
    const auto known = std::ranges::find(runs, baseName(folder), &DatabaseRun::folderName);
    const DatabaseRun run =
        known != runs.end()
            ? *known
            : DatabaseRun{.address = databaseAddress(swanlabDatabaseOf(folder), baseName(folder).toUtf8())};
    QList<FormatFile> found{databaseRunFile(run.address)};
    const auto listings = files.listAll({joinPath(folder, u"logs"_s), joinPath(folder, u"console"_s)});
    for (const FileInfo& entry : listings[1].valueOr({})) { // There is one for each day, named by its date.
        if (entry.path.endsWith(".log"_L1) && baseName(entry.path).front().isDigit())
            found.first().console = entry.path;
    }
    QStringList tagFolders;
    for (const FileInfo& entry : listings[0].valueOr({})) {
        if (entry.kind == FileInfo::Folder && tagFolders.size() < qsizetype(FilePoints::kMostTags))
            tagFolders += entry.path;
    }
    for (const auto& listing : files.listAll(tagFolders)) {
        for (const FileInfo& entry : listing.valueOr({})) {
            const QString tag = run.tagsByFolder.value(baseName(parentOf(entry.path)));
            if (!tag.isEmpty() && entry.path.endsWith(".log"_L1))
                found += {.path = entry.path,
                          .makeParser = [tag] { return std::make_unique<SwanlabLines>(tag); },
                          .partOf = run.address};
            else if (!tag.isEmpty() && entry.path.endsWith("000.json"_L1))
                found += swanlabListFile(entry.path, tag, run.address);
        }
    }
    return found;
}

} // namespace tw
