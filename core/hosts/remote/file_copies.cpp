#include "hosts/remote/file_copies.h"

#include "hosts/local/stored_database.h"

#include <QFileInfo>

namespace tw {
namespace {

constexpr qint64 kLongestPiece = 64 * kKiB;
constexpr qint64 kMostUnsavedBytes = 2 * kMiB;
constexpr auto kPiecesSchema =
    "CREATE TABLE pieces(id INTEGER PRIMARY KEY, file TEXT, start INTEGER, bytes BLOB, UNIQUE(file, start))";

} // namespace

QByteArray FileCopies::read(const HostPath& file, const Span& span) const {
    QByteArray bytes;
    const auto problem = StoredDatabase::read(m_path, [&](StoredDatabase& database) {
        database.run("SELECT start, bytes FROM pieces WHERE file = ? AND start > ? AND start < ? ORDER BY start",
                     {file.text(), span.offset - kLongestPiece, span.offset + span.length},
                     [&](const QVariantList& row) {
                         if (const qint64 overlap = span.offset + bytes.size() - row[0].toLongLong(); overlap >= 0)
                             bytes += row[1].toByteArray().mid(overlap);
                     });
    });
    if (StoredDatabase::isDamage(problem))
        (void)StoredDatabase::remove(m_path);
    return bytes.left(span.length);
}

void FileCopies::add(const HostPath& file, qint64 offset, QByteArrayView bytes) {
    std::unique_lock lock(m_mutex);
    m_unsavedBytes += bytes.size();
    while (!bytes.isEmpty()) {
        QList<Piece>& pieces = m_unsaved[file.text()];
        // A parser asks again for a record that was incomplete, so new bytes may begin inside the last piece.
        const qint64 place = pieces.isEmpty() ? -1 : offset - pieces.last().offset;
        if (place < 0 || place > pieces.last().bytes.size() || place >= kLongestPiece)
            pieces += Piece{offset, {}};
        Piece& piece = pieces.last();
        const QByteArrayView part = bytes.first(qMin(bytes.size(), piece.offset + kLongestPiece - offset));
        piece.bytes.replace(offset - piece.offset, part.size(), part);
        offset += part.size();
        bytes = bytes.sliced(part.size());
    }
    const bool hasMany = m_unsavedBytes > kMostUnsavedBytes;
    lock.unlock();
    if (hasMany)
        save();
}

void FileCopies::forget(const HostPath& file) {
    std::unique_lock lock(m_mutex);
    m_unsaved.erase(file.text());
    lock.unlock();
    (void)StoredDatabase::write(m_path, kPiecesSchema, [&](StoredDatabase& database) {
        database.run("DELETE FROM pieces WHERE file = ?", {file.text()});
    });
}

void FileCopies::setLimit(qint64 bytes) {
    const std::scoped_lock lock(m_mutex);
    m_limit = bytes;
}

void FileCopies::save() {
    std::unique_lock lock(m_mutex);
    const auto unsaved = std::exchange(m_unsaved, {});
    const qint64 limit = m_limit.value_or(std::numeric_limits<qint64>::max());
    m_unsavedBytes = 0;
    lock.unlock();
    if (unsaved.empty() && QFileInfo(m_path).size() <= limit)
        return;
    const auto problem = StoredDatabase::write(m_path, kPiecesSchema, [&](StoredDatabase& database) {
        for (const auto& [file, pieces] : unsaved) {
            for (const Piece& piece : pieces)
                database.run("INSERT INTO pieces(file, start, bytes) VALUES(?, ?, ?) ON CONFLICT DO UPDATE "
                             "SET bytes = excluded.bytes WHERE length(excluded.bytes) >= length(bytes)",
                             {file, piece.offset, piece.bytes});
        }
        while (database.bytes() > limit &&
               !database.numbers("DELETE FROM pieces WHERE id = (SELECT min(id) FROM pieces) RETURNING id").isEmpty()) {
        }
    });
    if (StoredDatabase::isDamage(problem))
        (void)StoredDatabase::remove(m_path);
}

} // namespace tw
