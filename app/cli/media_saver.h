#pragma once

#include "base/problem.h"

#include <QMap>
#include <QSet>

#include <optional>

namespace tw::cli {

/// Writes media into a folder on this machine, as `TAG/step-N.EXTENSION`. It replaces no file with other contents.
class MediaSaver {
public:
    explicit MediaSaver(QString folder) : m_folder(std::move(folder)) {}

    /// Returns the path, or nothing if no folder was given or writing has failed.
    QString save(const QString& tag, qint64 step, const QString& extension, const QByteArray& bytes);

    [[nodiscard]] bool isActive() const { return !m_folder.isEmpty(); }
    [[nodiscard]] int savedCount() const { return m_savedCount; }
    [[nodiscard]] const std::optional<Problem>& failure() const { return m_failure; }

private:
    /// One plain name that no other tag has, also on a file system that ignores case.
    QString folderNameOf(const QString& tag);

    QString m_folder;
    QMap<QString, QString> m_folderNames;
    QSet<QString> m_takenNames;
    QMap<QString, int> m_lastNumbers;
    int m_savedCount = 0;
    std::optional<Problem> m_failure;
};

} // namespace tw::cli
