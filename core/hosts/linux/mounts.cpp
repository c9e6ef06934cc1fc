#include "hosts/linux/mounts.h"

#include "base/paths.h"

namespace tw {
namespace {

/// The kernel writes blanks and backslashes as three octal digits.
QString unescape(QByteArray field) {
    for (qsizetype at = field.indexOf('\\'); at >= 0; at = field.indexOf('\\', at + 1))
        field.replace(at, 4, QByteArray(1, char(field.mid(at + 1, 3).toInt(nullptr, 8))));
    return QFile::decodeName(field);
}

} // namespace

QList<Mount> parseMounts(const QByteArray& mountInfo) {
    QList<Mount> mounts;
    for (const QByteArray& line : mountInfo.split('\n')) {
        if (const auto fields = line.split(' '); fields.size() > 4)
            mounts += Mount{QString::fromLatin1(fields[2]), unescape(fields[3]), unescape(fields[4])};
    }
    return mounts;
}

QStringList translatePath(const QString& path, const QList<Mount>& theirs, const QList<Mount>& ours) {
    QStringList places;
    // Later mounts cover earlier ones, so they are the likelier source.
    for (auto source = theirs.crbegin(); source != theirs.crend(); ++source) {
        if (!isWithin(path, source->point))
            continue;
        const QString onDevice = rebase(path, source->point, source->root);
        for (const Mount& mount : ours) {
            if (mount.device == source->device && isWithin(onDevice, mount.root))
                places += rebase(onDevice, mount.root, mount.point);
        }
    }
    return places;
}

} // namespace tw
