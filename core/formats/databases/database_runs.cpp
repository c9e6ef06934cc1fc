#include "formats/databases/database_runs.h"

#include "base/encoding.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "formats/databases/database_index.h"
#include "formats/databases/database_run_parser.h"

#include <QSet>

namespace tw {
namespace {

Result<const DatabaseRun*> findRun(const DatabaseIndex::Lock& index, const DatabaseAddress& address) {
    const DatabaseIndex::Runs& runs = index->runs();
    const auto withId = runs.find(view(QByteArray::fromPercentEncoding(address.name.toUtf8())));
    if (withId != runs.end() && !withId->second.isDeleted)
        return &withId->second;
    const DatabaseRun* newest = nullptr;
    for (const auto& [id, run] : runs) {
        if (!run.isDeleted && !run.name.isEmpty() && run.name == address.name &&
            (!newest || run.startMs >= newest->startMs))
            newest = &run;
    }
    if (newest)
        return newest;
    return index->problems().value(0, {Problem::NoSuchRun, address.file, address.name});
}

/// Calls `use` with the index and the run at the address.
template <typename Use>
auto useRunAt(const FileSystem& files, const DatabaseAddress& address, Use use)
    -> Result<std::invoke_result_t<Use, const DatabaseIndex::Lock&, const DatabaseRun&>> {
    const auto file = files.stat(address.file);
    if (!file || file->kind != FileInfo::File)
        return file ? Problem{Problem::NotRegular, address.file} : file.problem();
    const DatabaseIndex::Lock index(files, address.file);
    index->update(files);
    const auto run = findRun(index, address);
    if (!run)
        return run.problem();
    return use(index, **run);
}

QList<FormatFile> findDatabaseRunFiles(const FolderListing& folder) {
    QList<FormatFile> found;
    for (const FileInfo& entry : folder.loggingEntries) {
        if (isDatabaseRun(entry))
            found += databaseRunFile(entry.path);
    }
    return found;
}

} // namespace

DatabaseRuns runsInDatabase(const FileSystem& files, const QString& file) {
    const DatabaseIndex::Lock index(files, file);
    index->update(files);
    DatabaseRuns found{.problems = index->problems()};
    for (const auto& [id, run] : index->runs()) {
        if (!run.isDeleted)
            found.runs += run;
    }
    std::ranges::stable_sort(found.runs, {}, &DatabaseRun::startMs);
    return found;
}

DatabaseRuns databaseRunsAmong(const FileSystem& files, const QList<FileInfo>& entries, qint64 sinceMs) {
    QSet<QString> written;
    for (const FileInfo& entry : entries) {
        if (entry.modifiedMs >= sinceMs && entry.path.endsWith("-wal"_L1))
            written += entry.path.chopped(4);
    }
    DatabaseRuns found;
    for (const FileInfo& entry : entries) {
        if (entry.kind != FileInfo::File || !mayBeDatabase(entry.path) || entry.path.endsWith(".swanlab"_L1) ||
            (entry.modifiedMs < sinceMs && !written.contains(entry.path)))
            continue;
        DatabaseRuns own = runsInDatabase(files, files.canonical(entry.path));
        // Many other programs' files have such names.
        if (!own.runs.isEmpty() || entries.size() == 1 || baseName(entry.path) == "mlflow.db"_L1 ||
            baseName(parentOf(entry.path)) == "trackio"_L1)
            found.problems += own.problems;
        own.runs.removeIf([&](const DatabaseRun& run) { return run.hasPointsElsewhere || run.writtenMs() < sinceMs; });
        found.runs += own.runs;
    }
    return found;
}

Result<DatabaseRun> databaseRunAt(const FileSystem& files, const QString& address) {
    const auto parts = splitDatabaseAddress(address);
    if (!parts)
        return Problem{Problem::Missing, address};
    return useRunAt(files, *parts, [](const DatabaseIndex::Lock& /*index*/, const DatabaseRun& run) { return run; });
}

QString withNameForId(const FileSystem& files, const QString& path) {
    const auto address = splitDatabaseAddress(path);
    if (!address)
        return path;
    const DatabaseIndex::Lock index(files, address->file);
    const DatabaseRun* run = findRun(index, *address).valueOr(nullptr);
    if (!run || run->name.isEmpty() || withoutControls(maskSecrets(run->name)) != run->name)
        return path;
    const bool isShared = std::ranges::any_of(index->runs(), [&](const auto& other) {
        return &other.second != run && !other.second.isDeleted && other.second.name == run->name;
    });
    const bool opensRun = findRun(index, {address->file, run->name}).valueOr(nullptr) == run;
    return isShared || !opensRun || run->name.contains(u'/') ? path : QString(address->file + u'#' + run->name);
}

QList<Result<FileInfo>> statFilesAndRuns(const FileSystem& files, const QStringList& paths) {
    QList<Result<FileInfo>> infos = files.statAll(paths);
    for (qsizetype number = 0; number < paths.size(); ++number) {
        const auto address = infos[number] ? std::nullopt : splitDatabaseAddress(paths[number]);
        if (!address)
            continue;
        infos[number] = useRunAt(files, *address, [&](const DatabaseIndex::Lock& index, const DatabaseRun& run) {
            FileInfo info{.path = paths[number],
                          .kind = FileInfo::File,
                          .modifiedMs = run.writtenMs(),
                          .changedNs = qint64(qHashMulti(0, run.name, int(run.status), index->problems().size())),
                          .inode = index->generation()};
            for (const DatabaseRun::Rows& rows : run.rows)
                info.size += rows.count * kBytesPerDatabaseRow;
            return info;
        });
    }
    return infos;
}

FormatFile databaseRunFile(const QString& address) {
    return {.path = address, .makeParser = [address] { return std::make_unique<DatabaseRunParser>(address); }};
}

Format databaseRunsFormat() { return {.findFiles = findDatabaseRunFiles, .hasTimes = true}; }

} // namespace tw
