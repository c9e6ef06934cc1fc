#pragma once

#include "base/file_system.h"
#include "model/host_path.h"

#include <map>
#include <mutex>

namespace tw {

/// The bytes that were fetched from the followed files of remote hosts, kept so that a later start need not fetch them
/// again. Nothing here is trusted: the host confirms each use with a checksum. So a failure only costs a fetch, and is
/// not reported. Every call may block, and may come from any thread.
class FileCopies {
public:
    /// `path` is that of an SQLite database.
    explicit FileCopies(QString path) : m_path(std::move(path)) {}

    /// The saved bytes from the start of the span on, up to the first that is missing.
    [[nodiscard]] QByteArray read(const HostPath& file, const Span& span) const;
    /// Holds the bytes in memory until save(), or until there are many.
    void add(const HostPath& file, qint64 offset, QByteArrayView bytes);
    void forget(const HostPath& file);
    /// The bytes that were fetched longest ago make room.
    void save();
    void setLimit(qint64 bytes);

private:
    struct Piece {
        qint64 offset = 0;
        QByteArray bytes;
    };

    QString m_path;
    std::mutex m_mutex; ///< For all that follows.
    std::map<QString, QList<Piece>> m_unsaved;
    qint64 m_unsavedBytes = 0;
    std::optional<qint64> m_limit;
};

} // namespace tw
