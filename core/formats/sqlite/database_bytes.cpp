#include "formats/sqlite/database_bytes.h"

#include <QCache>
#include <QtEndian>

#include <mutex>

namespace tw {
namespace {

constexpr qint64 kDatabaseBlock = 4 * kKiB;
constexpr size_t kMostPrefetchedBlocks = 256;

/// The fetched blocks of all databases, so that one limit bounds their memory.
struct BlockCache {
    std::mutex mutex;
    QCache<std::pair<const DatabaseBytes*, qint64>, QByteArray> blocks{32 * kMiB / kDatabaseBlock};
};

BlockCache& blockCache() {
    static auto* cache = new BlockCache; // Never destroyed: abandoned work may still read while the program ends.
    return *cache;
}

/// Puts the bytes that belong at `position` of a file into a buffer that holds the file from `offset` on.
void overlay(std::span<char> buffer, qint64 offset, qint64 position, QByteArrayView bytes) {
    const qint64 from = qMax(offset, position);
    const qint64 to = qMin<qint64>(offset + std::ssize(buffer), position + bytes.size());
    if (from < to)
        std::copy_n(bytes.begin() + (from - position), to - from, buffer.begin() + (from - offset));
}

} // namespace

std::array<FileInfo, 2> DatabaseBytes::currentInfos(const FileSystem& files) const {
    const QList<Result<FileInfo>> infos = files.statAll({m_path, m_path + "-wal"_L1});
    return {infos[0].valueOr({}), infos[1].valueOr({})};
}

bool DatabaseBytes::isOutdated(const FileSystem& files) const {
    return !m_areInfosConclusive || currentInfos(files) != m_infos;
}

void DatabaseBytes::reload(const FileSystem& files) {
    m_infos = currentInfos(files);
    // Most writes leave the size as it is, and two within one tick of the file system's clock get the same time.
    const qint64 tickMs = modifiedMs() % 1000 == 0 ? 2000 : 50;
    m_areInfosConclusive = qAbs(files.nowMs() - modifiedMs()) > tickMs;
    ++m_reloads;
    dropBlocks();
    m_lastFetch = {};
    m_logProblem = readLog(files); // First, since pages move from the log into the database.
    prefetch(files);
}

std::optional<Problem> DatabaseBytes::readLog(const FileSystem& files) {
    constexpr qint64 kLongestLog = 256 * kMiB;
    const FileInfo& log = m_infos[1];
    if (log.size == 0) {
        m_log = {};
        return std::nullopt;
    }
    // The file's size does not tell where the log ends: the writer reuses the file without shortening it.
    for (qint64 length = 32 * kKiB; m_log.position() + length / 2 <= kLongestLog;) {
        const qint64 from = m_log.position();
        const auto parts = files.readSpans(log.path, {{0, WriteAheadLog::kHeaderSize}, {from, length}});
        m_log.takeHeader(parts ? parts->first() : QByteArray());
        if (!parts)
            return parts.problem().kind == Problem::Missing ? std::nullopt : std::optional(parts.problem());
        if (m_log.position() == from && (!m_log.takeFrames(parts->last()) || parts->last().size() < length))
            return std::nullopt;
        if (length < 4 * kMiB || m_log.position() == from)
            length *= 2;
    }
    m_log = {};
    return Problem{.kind = Problem::TooLarge, .path = log.path, .amount = kLongestLog};
}

void DatabaseBytes::prefetch(const FileSystem& files) {
    QList<Span> spans;
    const std::set<qint64> used = std::exchange(m_usedBlocks, {});
    if (used.size() > kMostPrefetchedBlocks)
        return;
    for (const qint64 number : used) {
        if (spans.isEmpty() || spans.last().offset + spans.last().length != number * kDatabaseBlock)
            spans += {number * kDatabaseBlock, 0};
        spans.last().length += kDatabaseBlock;
    }
    if (spans.isEmpty())
        spans += {0, 64 * kKiB};
    for (qsizetype index = 0; const QByteArray& part : files.readSpans(m_path, spans).valueOr({}))
        keep(spans[index++].offset, part);
}

void DatabaseBytes::keep(qint64 offset, const QByteArray& bytes) {
    const std::scoped_lock lock(blockCache().mutex);
    for (qint64 at = 0; at < bytes.size(); at += kDatabaseBlock) {
        const qint64 number = (offset + at) / kDatabaseBlock;
        blockCache().blocks.insert({this, number}, new QByteArray(bytes.mid(at, kDatabaseBlock)));
        m_keptBlocks.insert(number);
    }
}

void DatabaseBytes::dropBlocks() {
    const std::scoped_lock lock(blockCache().mutex);
    for (const qint64 number : std::exchange(m_keptBlocks, {}))
        blockCache().blocks.remove({this, number});
}

Result<QByteArray> DatabaseBytes::block(const FileSystem& files, qint64 number) {
    constexpr qint64 kNearby = 64 * kKiB;
    if (m_usedBlocks.size() <= kMostPrefetchedBlocks)
        m_usedBlocks.insert(number);
    if (const std::scoped_lock lock(blockCache().mutex); const QByteArray* kept = blockCache().blocks[{this, number}])
        return *kept;
    // A table's pages lie in rising order, with those of other tables between them. While it is scanned, the fetches
    // get longer.
    const qint64 offset = number * kDatabaseBlock;
    const qint64 distance = offset - m_lastFetch.offset - m_lastFetch.length;
    const qint64 length = distance >= 0 && distance < kNearby ? m_lastFetch.length * 2 : m_lastFetch.length / 4;
    m_lastFetch = {offset, std::clamp(length, kDatabaseBlock, 2 * kMiB)};
    const auto bytes = files.readRange(m_path, offset, m_lastFetch.length);
    if (!bytes)
        return bytes.problem();
    keep(offset, *bytes);
    return bytes->left(kDatabaseBlock);
}

std::optional<Problem> DatabaseBytes::read(const FileSystem& files, qint64 offset, std::span<char> into) {
    std::ranges::fill(into, 0);
    const qint64 logPage = m_log.pageSize() > 0 ? offset / m_log.pageSize() : -1;
    const QByteArray logged = logPage < 0 ? QByteArray() : m_log.page(logPage + 1);
    overlay(into, offset, logPage * m_log.pageSize(), logged);
    for (qint64 number = offset / kDatabaseBlock;
         logged.isEmpty() && number * kDatabaseBlock < offset + std::ssize(into); ++number) {
        const auto bytes = block(files, number);
        if (!bytes)
            return bytes.problem();
        overlay(into, offset, number * kDatabaseBlock, *bytes);
    }
    overlay(into, offset, 18, "\1\1"); // The versions of the format that have no log.
    // The counter of changes, and a count of pages of 0. SQLite then goes by the size of the file.
    const std::array<quint32_be, 2> counts{quint32_be(m_reloads), quint32_be(0)};
    overlay(into, offset, 24, {reinterpret_cast<const char*>(counts.data()), sizeof counts});
    return std::nullopt;
}

} // namespace tw
