#include "hosts/local/stored_file.h"

#include "base/encoding.h"
#include "base/json.h"
#include "base/paths.h"
#include "hosts/local/local_host.h"

#include <QDateTime>
#include <QSaveFile>
#include <QStandardPaths>

namespace tw {
namespace {

constexpr auto kOwnerOnly = QFile::ReadOwner | QFile::WriteOwner;

} // namespace

QString configPath(const QString& name) {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/trainwatch/"_L1 + name;
}

QString dataPath(const QString& name) {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/trainwatch/"_L1 + name;
}

StoreLock::StoreLock(const QString& path, std::chrono::seconds wait) : QLockFile(path + ".lock"_L1) {
    QDir().mkpath(parentOf(path));
    tryLock(wait);
}

Result<QByteArray> readStored(const QString& path, qint64 limit) { return LocalHost().readWhole(path, limit); }

Result<QVariantMap> readStoredObject(const QString& path) {
    const Result<QByteArray> bytes = readStored(path, kMiB);
    if (!bytes)
        return bytes.problem();
    Result<QVariantMap> root = parseJsonObject(view(fileToUtf8(view(*bytes))));
    if (!root)
        return Problem{Problem::BadSyntax, path, root.problem().detail};
    return root;
}

std::optional<Problem> replaceStored(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(parentOf(path));
    QSaveFile file(path);
    // commit() overlooks a failure of its own flush, and would put an empty file in place on a full disk.
    if (file.open(QIODevice::WriteOnly) && file.setPermissions(kOwnerOnly) && file.write(bytes) == bytes.size() &&
        file.flush() && file.commit())
        return std::nullopt;
    return Problem{Problem::NotWritten, path, file.errorString()};
}

SaveOutcome saveStored(const QString& path, std::optional<Problem> found, const QByteArray& bytes) {
    if (found) {
        const QString kept = path + ".damaged-"_L1 + QString::number(QDateTime::currentMSecsSinceEpoch());
        if (found->kind != Problem::BadSyntax || !QFile::rename(path, kept))
            return {false, found};
        QFile::setPermissions(kept, kOwnerOnly);
        found = Problem{Problem::StoreDamaged, path, kept};
    }
    const auto failure = replaceStored(path, bytes);
    return {!failure, failure ? failure : found};
}

} // namespace tw
