#pragma once

#include "discovery/nearby_runs.h"

namespace tw {

/// A Python job's folders. It is kept from scan to scan, since an open file is seen only for a moment.
struct FolderTie {
    NearbyRun run;          ///< The folder is empty if the job is tied to none.
    NearbyRun logger;       ///< Its logger's run, which is also `run` if the job has no other.
    QStringList undecided;  ///< Folders that fit this job, and another job or folder as well.
    QSet<QString> disputed; ///< Folders that have fitted another job too. They do not pass to this one when that ends.
};

/// One job's part in tieFolders().
struct FolderClaim {
    qint64 pid = 0;
    QList<NearbyRun> runs; ///< The newest first.
    QString earlierFolder;
    FolderTie* tie = nullptr;
};

/// Updates each job's tie. A folder goes to at most one job, and to none if it is among the `taken`. Without proof, it
/// goes to a job only if it fits no other.
void tieFolders(QList<FolderClaim> claims, QSet<QString> taken, const Reasons& reasons);

} // namespace tw
