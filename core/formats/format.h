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
};

struct Format;

/// A file of a run, and how to read it.
struct FormatFile {
    QString path;
    std::function<std::unique_ptr<Parser>()> makeParser;
    bool isNeededInLists = true;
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
};

/// The formats, the most trusted first.
[[nodiscard]] const std::vector<Format>& allFormats();
/// True if some format takes these entries of a folder for a run.
[[nodiscard]] bool marksRun(const FileSystem& files, const QList<FileInfo>& entries);

} // namespace tw
