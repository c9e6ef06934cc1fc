#pragma once

#include "formats/parser.h"

#include <functional>

namespace tw {

/// What a format is shown of a run, to find its files there.
struct FolderListing {
    const FileSystem& files;
    const QList<FileInfo>& entries;        ///< Of the run's folder.
    const QList<FileInfo>& loggingEntries; ///< Of all the folders that the run logs to.
    const QString& rowsFile;               ///< The JSON lines that the trainer's profile names, or empty.
    const RowLayout& rowLayout;
    bool isOneFile = false; ///< The run is no folder but a file, which is the only entry.
};

struct Format;

/// A file of a run, and how to read it.
struct FormatFile {
    QString path;
    std::function<std::unique_ptr<Parser>()> makeParser;
    bool isNeededInLists = true;
    /// If set, this file has no launch of its own. It adds its curves and settings to the last launch of that file.
    QString partOf = {};
    bool isRewritten = false;       ///< Its writer empties it and writes it anew, so for a moment it may be incomplete.
    QString console = {};           ///< Where the logger keeps its copy of the launch's console.
    const Format* format = nullptr; ///< Set by the caller of findFiles.
};

/// A way in which a logger stores a run. Each has a folder of its own, and one line in format.cpp.
struct Format {
    QList<FormatFile> (*findFiles)(const FolderListing&) = nullptr;
    /// True if these entries make their folder a run. Null for files that only go with another format or a trainer.
    bool (*marksRun)(const FileSystem&, const QList<FileInfo>&) = nullptr;
    /// Puts together the launches of the format's files, which come in the order of their paths. May be null.
    Launches (*joinFiles)(Launches) = nullptr;
    /// True if it records when each point was logged. Such a format tells launches apart best, so it leads the others.
    bool hasTimes = false;
    /// The entries that are runs by themselves, in a folder that is none. `isNamed` is true for a file that the user
    /// has named, which needs less evidence. May be null.
    QStringList (*findRunFiles)(const FileSystem&, const QList<FileInfo>&, bool isNamed) = nullptr;
    QStringList ownFolders = {}; ///< The subfolders of a run that hold no other run.

    /// For a logger that keeps a folder for each launch under this one, in the job's working folder.
    QString launchesFolder = {};
    bool repeatsIdOnResume = false; ///< The names of such folders end in an id, which all launches of a run share.

    /// For a file of BlockScanner's records that has the console in it: its first bytes, and the text in a record.
    std::string_view signature = {};
    std::string (*consoleTextOf)(std::string_view record) = nullptr;
};

/// The formats, the most trusted first.
[[nodiscard]] const std::vector<Format>& allFormats();
/// The format that takes these entries of a folder for a run, or null.
[[nodiscard]] const Format* formatOfRun(const FileSystem& files, const QList<FileInfo>& entries);
/// See Format::findRunFiles.
[[nodiscard]] QStringList findRunFiles(const FileSystem& files, const QList<FileInfo>& entries, bool isNamed);
/// What the first `bytes` of a file hold.
[[nodiscard]] Records recordsAtStart(const FileSystem& files, const FormatFile& file, qint64 bytes);

} // namespace tw
