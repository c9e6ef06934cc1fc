#pragma once

#include "base/own_folders.h"
#include "base/problem.h"

#include <QLockFile>
#include <QVariantMap>

#include <optional>

// Trainwatch's own files on this machine.
namespace tw {

/// Keeps other Trainwatch programs from changing the file. After `wait` it goes on without the lock: a change may then
/// be lost, but giving up would lose it for certain.
struct StoreLock : QLockFile {
    explicit StoreLock(const QString& path, std::chrono::seconds wait = std::chrono::seconds(5));
};

/// Problem::Missing if the file does not exist yet. Never blocks on a pipe or a device.
Result<QByteArray> readStored(const QString& path, qint64 limit);
/// For a small file that the user may have written by hand, in any usual encoding.
Result<QVariantMap> readStoredObject(const QString& path);
/// Replaces the file atomically. Only the owner can read the file.
[[nodiscard]] std::optional<Problem> replaceStored(const QString& path, const QByteArray& bytes);

struct SaveOutcome {
    bool isSaved = false;
    std::optional<Problem> problem; ///< Also when it is saved, if a damaged file was renamed for that.
};
/// replaceStored() for a file that is worth keeping. `found` is what went wrong when it was read. A damaged file is
/// renamed first. One that could not be read, or is from a newer release, is left as it is.
[[nodiscard]] SaveOutcome saveStored(const QString& path, std::optional<Problem> found, const QByteArray& bytes);

} // namespace tw
