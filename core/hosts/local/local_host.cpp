#include "hosts/local/local_host.h"

#include "base/paths.h"
#include "platform/files.h"
#include "platform/processes.h"

#include <QSysInfo>

namespace tw {

QString LocalHost::machineName() const { return QSysInfo::machineHostName(); }

User LocalHost::currentUser() const { return platform::currentUser(); }

QString LocalHost::homeFolder() const { return QDir::homePath(); }

Result<QList<FileInfo>> LocalHost::list(const QString& folder) const { return platform::listFolder(folder); }

QList<Result<FileInfo>> LocalHost::statAll(const QStringList& paths) const {
    QList<Result<FileInfo>> answers;
    answers.reserve(paths.size());
    std::ranges::transform(paths, std::back_inserter(answers), platform::statFile);
    return answers;
}

Result<qint64> LocalHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    return platform::readFile(path, offset, into);
}

QString LocalHost::canonical(const QString& path) const {
    if (QString real = platform::realPath(path); !real.isEmpty())
        return real;
    const QString parent = parentOf(path);
    return parent.isEmpty() || parent == path ? path : QDir::cleanPath(joinPath(canonical(parent), baseName(path)));
}

std::optional<qint64> LocalHost::freeBytes(const QString& path) const { return platform::freeBytes(path); }

} // namespace tw
