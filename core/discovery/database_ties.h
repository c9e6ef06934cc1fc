#pragma once

#include "discovery/folder_ties.h"

// Which run in a logger's database a live job writes. Such a run has no pid and no file of its own, but it records the
// program that logged it.
namespace tw {

/// Where Trackio keeps its databases for a process with these variables. Empty if that is unknown.
[[nodiscard]] QString trackioFolderFor(const QMap<QString, QString>& environment);

/// The addresses of the runs that were written since the job began, in Trackio's folder and in the databases that the
/// job has open.
[[nodiscard]] QStringList databaseRunsOf(const Host& host, const JobTraces& job);

/// Nothing unless the run has points, is not over, and was logged by the program that the job runs.
[[nodiscard]] std::optional<NearbyRun> examineDatabaseRun(const Host& host, const JobTraces& job,
                                                          const QString& address);

/// Leaves each claim one run of a database at most, and no such run to two claims. Returns, by pid, the runs among
/// which nothing could decide.
QHash<qint64, QStringList> chooseDatabaseRuns(QList<FolderClaim>& claims);

} // namespace tw
