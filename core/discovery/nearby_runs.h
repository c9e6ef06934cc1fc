#pragma once

#include "discovery/reasons.h"
#include "formats/run_fingerprint.h"
#include "hosts/host.h"
#include "trainers/trainer.h"

namespace tw {

/// What a Python job shows of itself, by which to recognise its run's folder. Paths are the host's.
struct JobTraces {
    Process top;
    QList<qint64> ownPids; ///< As the job sees them, which is how they appear in file names.
    QString machineName;
    QString workingFolder;
    QStringList namedFolders; ///< By its flags, or by an earlier tie.
    QStringList consoleFiles;
    QStringList openFiles; ///< The files of metrics and checkpoints that it has open for writing.
    QStringList openDatabases;
    QString trackioFolder;
    QList<QStringList> commands; ///< Of its first few processes.
    std::optional<qint64> writtenBytes;
    RunFingerprint printed;
};

/// A run that has been written since a job began, and that nothing shows to be another job's.
struct NearbyRun {
    /// In rising strength. Those from SameTimings on rule out the other jobs on this host.
    enum Evidence : quint8 { OnlyNearby, SameLosses, SameTimings, SameProgram, PidInName, OpenFile };

    QString folder;
    const Trainer* trainer = &genericTrainer();
    Evidence evidence = OnlyNearby;
    qint64 writtenMs = 0;
    bool hasCheckpoint = false; ///< A new one, and the job has written at least as many bytes.
    bool hasMetrics = false;    ///< Likewise, for a file of metrics.
    bool isLogger = false;      ///< W&B's, SwanLab's or a database's, which go with a trainer's folder.
    // Only for a run in a database. See chooseDatabaseRuns().
    qint64 startedMs = 0;
    bool isDoubtful = false; ///< It began before the job, or its settings contradict the job's flags.

    [[nodiscard]] bool isProven() const { return evidence >= SameTimings; }
    /// A job on another machine may run a script of the same name, and share the database.
    [[nodiscard]] bool isGuess() const { return !isProven() || evidence == SameProgram; }
    bool operator==(const NearbyRun&) const = default;
};

/// Searches under the job's working folder and the folders that it names. The newest run comes first.
[[nodiscard]] QList<NearbyRun> findNearbyRuns(const Host& host, const JobTraces& job, const Reasons& reasons);

/// True if an empty folder has been made in those places since the job began. The Trainer's stays so until it saves.
[[nodiscard]] bool hasNewEmptyFolder(const Host& host, const JobTraces& job);

/// True for the files that only a run's writer has open for writing.
[[nodiscard]] bool isRunsOwnFile(const QString& path);
/// The folder of W&B's or SwanLab's run that the file belongs to. Empty for any other file.
[[nodiscard]] QString loggerFolderOf(const QString& file);

/// The figures at the start and the end of a log or a state file.
[[nodiscard]] RunFingerprint fingerprintOf(const FileSystem& host, const FileInfo& file);

} // namespace tw
