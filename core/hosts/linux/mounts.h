#pragma once

#include <QStringList>

namespace tw {

/// A line of /proc/PID/mountinfo: the folder `root` of a file system is visible at `point`.
struct Mount {
    QString device;
    QString root;
    QString point;

    bool operator==(const Mount&) const = default;
};

[[nodiscard]] QList<Mount> parseMounts(const QByteArray& mountInfo);

/// Takes a path of a process that has the mounts `theirs`. Gives the paths at which `ours` may show the same file.
[[nodiscard]] QStringList translatePath(const QString& path, const QList<Mount>& theirs, const QList<Mount>& ours);

} // namespace tw
