#pragma once

#include "base/file_system.h"

#include <QMap>

// W&B and SwanLab make a folder for each launch, away from the trainer's own. This finds those that are part of a run.
namespace tw {

/// True for a path that ends in `run-DATE_TIME-ID`, or in that after `offline-`.
[[nodiscard]] bool isLaunchFolder(const QString& path);

/// The folders among `others` of the launches that the one in `folder` resumes, if the logger repeats a run's id.
[[nodiscard]] QStringList earlierLaunchesOf(const QString& folder, const QStringList& others);

/// Remembers what it has read of each launch's settings.
class LoggerFinder {
public:
    /// The folders of the launches whose settings name `run` as their output folder. `entries` is its listing.
    /// The runs in an `mlflow.db` count as launches too, and come as their addresses.
    [[nodiscard]] QStringList launchesWritingTo(const FileSystem& host, const QString& run,
                                                const QList<FileInfo>& entries);

private:
    struct Named {
        qint64 bytesRead = -1;
        QString outputFolder;
    };

    /// Empty if the launch's settings name none, or it ended before `sinceMs`.
    QString outputFolderOf(const FileSystem& host, const QList<FileInfo>& entries, qint64 sinceMs);

    QMap<QString, Named> m_named; ///< By the launch's file.
};

} // namespace tw
