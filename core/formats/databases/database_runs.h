#pragma once

#include "formats/databases/database_address.h"
#include "formats/databases/database_run.h"
#include "formats/format.h"

// Finding the runs in loggers' databases. To the code that follows files, each such run is a file of its own.
namespace tw {

struct DatabaseRuns {
    QList<DatabaseRun> runs; ///< The oldest first, and without those that were deleted.
    Problems problems = {};
};

/// No runs for a database that is no logger's.
[[nodiscard]] DatabaseRuns runsInDatabase(const FileSystem& files, const QString& file);

/// The runs that were written since that time, in the databases among a folder's entries.
[[nodiscard]] DatabaseRuns databaseRunsAmong(const FileSystem& files, const QList<FileInfo>& entries, qint64 sinceMs);

/// A name that several runs have stands for the newest.
Result<DatabaseRun> databaseRunAt(const FileSystem& files, const QString& address);

/// The address with the run's name for its id, if no other run has that name. Any other path stays as it is.
[[nodiscard]] QString withNameForId(const FileSystem& files, const QString& path);

/// Like FileSystem::statAll(), but a path may also be the address of a run. That run's status changes only when the
/// run does. Its size counts its rows, at kBytesPerDatabaseRow each.
[[nodiscard]] QList<Result<FileInfo>> statFilesAndRuns(const FileSystem& files, const QStringList& paths);
constexpr qint64 kBytesPerDatabaseRow = 128;
/// True for the status of a run, and false for that of a real file whose name looks like an address.
[[nodiscard]] inline bool isDatabaseRun(const FileInfo& info) {
    return info.device == 0 && splitDatabaseAddress(info.path);
}

[[nodiscard]] FormatFile databaseRunFile(const QString& address);

} // namespace tw
