#include "host/host.h"

#include "text/bytes.h"

#include <QDateTime>

#include <mutex>
#include <vector>

namespace tw {

int Host::serial() const {
    static std::mutex mutex;
    static QStringList places{QString()};
    const QString own = place();
    const std::scoped_lock lock(mutex);
    if (!places.contains(own))
        places += own;
    return int(places.indexOf(own));
}

qint64 Host::nowMs() const { return QDateTime::currentMSecsSinceEpoch() + clockOffsetMs(); }

QList<Result<QList<FileInfo>>> Host::listAll(const QStringList& folders) const {
    QList<Result<QList<FileInfo>>> listings;
    for (const QString& folder : folders)
        listings += list(folder);
    return listings;
}

QStringList Host::canonicalEntries(const QStringList& paths) const {
    QStringList real;
    for (const QString& path : paths)
        real += canonical(path);
    return real;
}

Result<QList<QByteArray>> Host::readSpans(const QString& path, const QList<Span>& spans) const {
    QList<QByteArray> parts;
    for (const Span& span : spans) {
        const auto bytes = readRange(path, span.offset, span.length);
        if (!bytes)
            return bytes.problem();
        parts += *bytes;
    }
    return parts;
}

Result<QList<qint64>> Host::countLinesByBlock(const QString& path, const Span& span, qint64 block) const {
    std::vector<char> buffer(size_t(std::min(span.length, kMiB)));
    const qint64 end = span.offset + span.length;
    QList<qint64> counts;
    qint64 lines = 0;
    for (qint64 offset = span.offset; offset < end;) {
        const qint64 edge = std::min(end, (offset / block + 1) * block);
        const qint64 length = std::min(edge - offset, kMiB);
        const auto count = read(path, offset, std::span(buffer).first(size_t(length)));
        if (!count)
            return count.problem();
        lines += countNewlines({buffer.data(), size_t(*count)});
        offset += length;
        if (offset == edge)
            counts += lines;
    }
    return counts;
}

Result<qint64> Host::countLines(const QString& path, qint64 bytes) const {
    constexpr qint64 kSlice = 64 * kMiB; // A remote host answers others between two slices.
    qint64 lines = 0;
    for (qint64 offset = 0; offset < bytes; offset += kSlice) {
        const auto counts = countLinesByBlock(path, {offset, std::min(kSlice, bytes - offset)}, kSlice);
        if (!counts)
            return counts.problem();
        lines += counts->value(0);
    }
    return lines;
}

QList<Process> Host::processes() const {
    QList<Process> found;
    for (const qint64 pid : pids()) {
        if (auto living = process(pid))
            found += std::move(*living);
    }
    return found;
}

bool Host::has(const QString& path, FileInfo::Kind kind) const {
    const auto info = stat(path);
    return info && info->kind == kind;
}

Result<QByteArray> Host::readRange(const QString& path, qint64 offset, qint64 length) const {
    QByteArray bytes(length, Qt::Uninitialized);
    const auto count = read(path, offset, {bytes.data(), size_t(length)});
    if (!count)
        return count.problem();
    bytes.truncate(*count);
    return bytes;
}

Result<QByteArray> Host::readWhole(const QString& path, qint64 limit) const {
    const auto info = stat(path);
    if (!info)
        return info.problem();
    if (info->size > limit)
        return Problem{.kind = Problem::TooLarge, .path = path, .amount = limit};
    return readRange(path, 0, info->size);
}

qint64 clockOffsetFrom(qint64 itsSeconds) {
    constexpr qint64 kSmallestOffsetSeconds = 3;
    const qint64 offset = itsSeconds - QDateTime::currentSecsSinceEpoch();
    return itsSeconds > 0 && qAbs(offset) >= kSmallestOffsetSeconds ? offset * 1000 : 0;
}

Problem problemOf(const QString& place, const Outage& outage) {
    return {Problem::Unreachable, place, outage.reason, outage.sinceMs};
}

} // namespace tw
