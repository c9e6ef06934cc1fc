#pragma once

#include <QString>

#include <optional>

namespace tw {

/// Any name with `tfevents` in it, except hidden files (rsync's partial copies) and the profiler's empty marker.
[[nodiscard]] bool mayBeEventFile(const QString& name);
/// Such a name is only ever given by a writer, so a file that has it and holds no record is damaged.
[[nodiscard]] bool isWritersName(const QString& name);

/// What `events.out.tfevents.<seconds>.<machine>.<pid>.<counter>` says of its writer. tensorboardX gives no pid.
struct EventWriterName {
    qint64 seconds = 0;
    QString machine;
    std::optional<qint64> pid;

    /// `node1` and `node1.cluster` are the same machine.
    [[nodiscard]] bool isFrom(const QString& machineName) const;
    /// False if the file is too old to be that of a process which began at `startedMs`. The time in the name may be
    /// hours before that if the clock has been set forward since; the file has then been written to after it.
    [[nodiscard]] bool fitsStart(qint64 startedMs, qint64 fileModifiedMs) const;
    bool operator==(const EventWriterName&) const = default;
};
[[nodiscard]] std::optional<EventWriterName> parseEventName(const QString& name);

} // namespace tw
