#include "hosts/local/stored_file.h"

#include "base/encoding.h"
#include "base/json.h"
#include "base/paths.h"
#include "hosts/local/local_host.h"
#include "platform/files.h"

#include <QDateTime>
#include <QSaveFile>

namespace tw {
namespace {

constexpr auto kOwnerOnly = QFile::ReadOwner | QFile::WriteOwner;

class OwnFiles : public LocalHost {
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override {
        return platform::readOwnFile(path, offset, into);
    }
};

} // namespace

StoreLock::StoreLock(const QString& path, std::chrono::seconds wait) : QLockFile(path + ".lock"_L1) {
    QDir().mkpath(parentOf(path));
    // On Windows, a lock that is just being removed looks like a lack of permission.
    platform::changeDespiteReaders([&] { return tryLock(wait) || error() != PermissionError; });
}

Result<QByteArray> readStored(const QString& path, qint64 limit) { return OwnFiles().readWhole(path, limit); }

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
    std::optional<Problem> problem;
    platform::changeDespiteReaders([&] {
        QSaveFile file(path);
        // commit() overlooks a failure of its own flush, and would put an empty file in place on a full disk.
        const bool isWritten = file.open(QIODevice::WriteOnly) && file.setPermissions(kOwnerOnly) &&
                               file.write(bytes) == bytes.size() && file.flush();
        problem.reset();
        if (!isWritten || !file.commit())
            problem = Problem{Problem::NotWritten, path, file.errorString()};
        return !isWritten || !problem;
    });
    return problem;
}

SaveOutcome saveStored(const QString& path, std::optional<Problem> found, const QByteArray& bytes) {
    if (found) {
        const QString kept = path + ".damaged-"_L1 + QString::number(QDateTime::currentMSecsSinceEpoch());
        if (found->kind != Problem::BadSyntax ||
            !platform::changeDespiteReaders([&] { return QFile::rename(path, kept); }))
            return {false, found};
        QFile::setPermissions(kept, kOwnerOnly);
        found = Problem{Problem::StoreDamaged, path, kept};
    }
    const auto failure = replaceStored(path, bytes);
    return {!failure, failure ? failure : found};
}

} // namespace tw
