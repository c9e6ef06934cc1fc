#include "hosts/local/stored_file.h"

#include "base/paths.h"
#include "hosts/local/local_host.h"

#include <QDateTime>
#include <QSaveFile>

namespace tw {
namespace {

constexpr auto kOwnerOnly = QFile::ReadOwner | QFile::WriteOwner;

} // namespace

Result<QByteArray> readStored(const QString& path, qint64 limit) { return LocalHost().readWhole(path, limit); }

std::optional<Problem> replaceStored(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(parentOf(path));
    QSaveFile file(path);
    // commit() overlooks a failure of its own flush, and would put an empty file in place on a full disk.
    if (file.open(QIODevice::WriteOnly) && file.setPermissions(kOwnerOnly) && file.write(bytes) == bytes.size() &&
        file.flush() && file.commit())
        return std::nullopt;
    return Problem{Problem::NotWritten, path, file.errorString()};
}

std::optional<Problem> setAside(const QString& path) {
    const QString kept = path + ".damaged-"_L1 + QString::number(QDateTime::currentMSecsSinceEpoch());
    if (!QFile::rename(path, kept))
        return std::nullopt;
    QFile::setPermissions(kept, kOwnerOnly);
    return Problem{Problem::StoreDamaged, path, kept};
}

} // namespace tw
