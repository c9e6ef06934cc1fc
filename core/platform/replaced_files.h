#pragma once

#include "base/file_system.h"

#include <QHash>

#include <mutex>
#include <optional>

namespace tw::platform {

/// Says when a file may be opened, on a file system where an open file makes its writer fail to replace or delete it.
/// Files that are appended to are read at once. Those that may be replaced or deleted next must first lie still, so a
/// trainer that saves again and again meets no reader. Any thread may call it.
class ReplacedFiles {
public:
    /// For a part of a checkpoint, and a file that has been replaced before.
    static constexpr qint64 kLongStillMs = 1700;
    /// For other files, when they are first seen.
    static constexpr qint64 kShortStillMs = 250;

    /// True inside a checkpoint whose folder will be renamed at any moment.
    [[nodiscard]] static bool isInDraftFolder(const QString& path);
    /// For how much longer the file must stay what it is.
    [[nodiscard]] qint64 msToWaitFor(const FileInfo& file, qint64 nowMs) const;
    /// Says that the file has stayed what it is, or has only grown.
    void noteStill(const FileInfo& file);
    /// Says that the file was replaced during the wait.
    void noteReplaced(const QString& path);

private:
    void remember(const QString& path, std::optional<quint64> inode);

    mutable std::mutex m_mutex;
    QHash<QString, std::optional<quint64>> m_stillInodes;
};

} // namespace tw::platform
