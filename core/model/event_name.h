#pragma once

#include <QString>

#include <optional>

namespace tw {

/// Any name with `tfevents` in it, except hidden files (rsync's partial copies) and the profiler's empty marker.
[[nodiscard]] bool mayBeEventFile(const QString& name);
/// Only event writers use such a name, so a file with this name and no valid record is damaged.
[[nodiscard]] bool isStandardEventFileName(const QString& name);

/// What the name `events.out.tfevents.<seconds>.<machine>.<pid>.<counter>` says about the writing process. tensorboardX
/// gives no pid.
struct EventWriterName {
    qint64 seconds = 0;
    QString machine;
    std::optional<qint64> pid;

    /// `node1` and `node1.cluster` are the same machine.
    [[nodiscard]] bool isFrom(const QString& machineName) const;
    /// False if the file is too old to belong to a process that started at `startedMs`. If the clock was set forward,
    /// the time in the name can be hours earlier; the file then fits if it was modified after `startedMs`.
    [[nodiscard]] bool fitsStart(qint64 startedMs, qint64 fileModifiedMs) const;
    bool operator==(const EventWriterName&) const = default;
};
[[nodiscard]] std::optional<EventWriterName> parseEventName(const QString& name);

} // namespace tw
