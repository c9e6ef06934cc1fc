#pragma once

#include "hosts/host.h"

namespace tw {

/// A log that is fetched from a service, kept in memory, and shown as a file that grows. Not thread-safe.
class HeldLog {
public:
    /// Beyond this size append() drops the older half, and the log looks like a file that was replaced.
    static constexpr qint64 kLargest = 128 * kMiB;

    void append(const QByteArray& bytes, qint64 atMs);
    /// For a service that gives all of the log each time.
    void replace(const QByteArray& bytes, qint64 atMs);

    [[nodiscard]] FileInfo info(const QString& path) const;
    [[nodiscard]] qint64 read(qint64 offset, std::span<char> into) const;

private:
    QByteArray m_bytes;
    qint64 m_modifiedMs = 0;
    quint64 m_identity = 1;
};

} // namespace tw
