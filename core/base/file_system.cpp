#include "base/file_system.h"

#include "base/bytes.h"
#include "base/lists.h"

#include <vector>

namespace tw {

QList<Result<QList<FileInfo>>> FileSystem::listAll(const QStringList& folders) const {
    return mapped(folders, [this](const QString& folder) { return list(folder); });
}

QStringList FileSystem::canonicalEntries(const QStringList& paths) const {
    return mapped(paths, [this](const QString& path) { return canonical(path); });
}

Result<QList<QByteArray>> FileSystem::readSpans(const QString& path, const QList<Span>& spans) const {
    QList<QByteArray> parts;
    for (const Span& span : spans) {
        const auto bytes = readRange(path, span.offset, span.length);
        if (!bytes)
            return bytes.problem();
        parts += *bytes;
    }
    return parts;
}

Result<QList<qint64>> FileSystem::countLinesByBlock(const QString& path, const Span& span, qint64 block) const {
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

bool FileSystem::has(const QString& path, FileInfo::Kind kind) const {
    const auto info = stat(path);
    return info && info->kind == kind;
}

Result<QByteArray> FileSystem::readRange(const QString& path, qint64 offset, qint64 length) const {
    QByteArray bytes(length, Qt::Uninitialized);
    const auto count = read(path, offset, {bytes.data(), size_t(length)});
    if (!count)
        return count.problem();
    bytes.truncate(*count);
    return bytes;
}

Result<QByteArray> FileSystem::readWhole(const QString& path, qint64 limit) const {
    const auto info = stat(path);
    if (!info)
        return info.problem();
    if (info->size > limit)
        return Problem{.kind = Problem::TooLarge, .path = path, .amount = limit};
    return readRange(path, 0, info->size);
}

} // namespace tw
