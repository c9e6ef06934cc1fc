#pragma once

#include "base/clock.h"
#include "discovery/logger_folders.h"
#include "discovery/part_folders.h"
#include "formats/format.h"
#include "trainers/trainer.h"

namespace tw {

/// The files of a run's folder at one moment.
struct RunListing {
    QList<FormatFile> metricFiles;
    bool isComplete = true; ///< False if some folder could not be listed, so that a missing file proves nothing.
    QString rowsFile;
    QString logFile;
    QStringList documents = {};
    QStringList companionLogs = {};
    PartFolders parts = {};
    QStringList eventFiles = {}; ///< The metric files whose format records times.
    QString loggersConsole = {}; ///< A logger's copy of the console, for a run that has no other log.
    QStringList savedSettings = {};

    /// Some may be empty.
    [[nodiscard]] QStringList paths() const;
    /// The Trainer's state file among the documents. Empty if there is none.
    [[nodiscard]] QString trainerState() const { return documents.filter(u"/trainer_state.json"_s).value(0); }
};

/// Knows whose run a folder is, where its files lie, and its stored settings. Keeps all that if the folder vanishes.
class RunFolder {
public:
    /// Looks at the folder again, or at the one file that is the run. `hint` is the trainer of its task, and
    /// `namedLoggingDir` the one in its flags. True if the settings, the trainer, the result files or the problems
    /// changed.
    bool refresh(const Host& host, const QString& folder, const Trainer* hint, const QString& namedLoggingDir);

    [[nodiscard]] const Trainer& trainer() const { return *m_trainer; }
    /// Its log is the one that lies in the folder, if any.
    [[nodiscard]] const RunListing& listing() const { return m_listing; }
    [[nodiscard]] const QString& loggingDir() const { return m_loggingDir; }
    /// With secrets masked.
    [[nodiscard]] const QVariantMap& settings() const { return m_settings; }
    [[nodiscard]] qint64 settingsModifiedMs() const {
        return m_settingsFiles.value(m_settingsFiles.size() - 1).modifiedMs;
    }
    /// Prediction files and profiler traces.
    [[nodiscard]] const QList<FileInfo>& resultFiles() const { return m_resultFiles; }
    /// The Parquet files in its folder `completions`.
    [[nodiscard]] const QStringList& completionFiles() const { return m_completionFiles; }
    [[nodiscard]] Problems problems() const { return m_listProblems + m_settingsProblems; }

private:
    bool readSettings(const Host& host, const QList<FileInfo>& entries);
    /// True if they may have changed.
    bool listCompletionFiles(const Host& host, const QList<FileInfo>& entries);
    void noteResults(const Host& host, const QList<FileInfo>& entries, QList<FileInfo> found);
    [[nodiscard]] QStringList findParts(const Host& host, const QStringList& folders);
    /// The folders of the launches that a logger has recorded for this run elsewhere.
    [[nodiscard]] QStringList findLaunches(const Host& host, const QString& run, const QList<FileInfo>& entries);
    void findMetricFiles(const FolderListing& folder);
    /// The entries of the folders, without the event files of other runs.
    [[nodiscard]] QList<FileInfo> listLogged(const Host& host, const QString& run, const QStringList& folders);

    const Trainer* m_trainer = &genericTrainer();
    RunListing m_listing;
    QString m_loggingDir;
    QMap<QString, std::optional<bool>> m_ownEventFiles;
    PartFinder m_partFinder;
    QStringList m_searchedFolders; ///< For the listing's parts.
    Deadline m_partsDue;
    LoggerFinder m_loggerFinder;
    QStringList m_launches;
    QString m_launchesLoggingDir; ///< What m_loggingDir was when they were found.
    Deadline m_launchesDue;
    QList<FileInfo> m_settingsFiles;
    QList<FileInfo> m_resultFiles;
    FileInfo m_completionFolder;
    QStringList m_completionFiles;
    QVariantMap m_settings;
    Problems m_listProblems;
    Problems m_settingsProblems;
};

/// The trainer whose run the folder is, or null. `entries` is the folder's listing.
[[nodiscard]] const Trainer* ownerOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries);

/// Launches that each get a new folder may all be given one logging folder. The Trainer starts an event file with its
/// arguments, which name the run. Nothing if the file does not say, or not yet.
[[nodiscard]] std::optional<bool> isEventFileOfRun(const FileSystem& host, const Trainer& trainer, const QString& run,
                                                   const QString& file);

} // namespace tw
