#include "trainers/checkpoint_files.h"

#include "base/documents.h"
#include "base/literals.h"
#include "base/paths.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>
#include <QtEndian>

namespace tw {
namespace {

constexpr auto kModelIndexPattern = R"(^[\w.]*model[\w.]*\.index\.json$)"_L1;
constexpr auto kModelFilePattern = R"(^(\w+/)?(model|pytorch_model|adapter_model)\.(safetensors|bin)$)"_L1;
constexpr qint64 kLongestIndex = 16 * kMiB;

} // namespace

CheckpointFiles::CheckpointFiles(const FileSystem& host, const QList<FileInfo>& files) : m_host(host) {
    for (const FileInfo& file : files)
        m_files.insert(baseName(file.path), file);
}

void CheckpointFiles::add(const QString& folder, const QString& prefix) {
    for (const FileInfo& entry : m_host.list(folder).valueOr({})) {
        if (entry.kind == FileInfo::File)
            m_files.insert(prefix + baseName(entry.path), entry);
        else if (entry.kind == FileInfo::Folder && prefix.count(u'/') < 2)
            add(entry.path, prefix + baseName(entry.path) + u'/');
    }
}

QList<FileInfo> CheckpointFiles::matching(const QString& pattern) const {
    thread_local QHash<QString, QRegularExpression> compiled; // The patterns are a few constants.
    const auto known = compiled.find(pattern);
    const QRegularExpression expression =
        known == compiled.end() ? *compiled.insert(pattern, QRegularExpression(pattern)) : *known;
    QList<FileInfo> found;
    for (auto file = m_files.begin(); file != m_files.end(); ++file) {
        if (expression.match(file.key()).hasMatch())
            found += *file;
    }
    return found;
}

bool CheckpointFiles::has(const QString& pattern) const {
    const QList<FileInfo> found = matching(pattern);
    return !found.isEmpty() && std::ranges::count(found, 0, &FileInfo::size) == 0;
}

bool CheckpointFiles::namesModelFiles() const { return hasAny(kModelIndexPattern) || hasAny(kModelFilePattern); }

bool CheckpointFiles::hasWholeModel() const {
    QList<FileInfo> weights = matching(kModelFilePattern);
    for (const FileInfo& file : matching(kModelIndexPattern)) {
        QStringList shards;
        for (const QVariant& shard : readDocument(m_host, file.path).valueOr({}).value(u"weight_map"_s).toMap())
            shards += shard.toString();
        shards.removeDuplicates();
        for (const QString& shard : std::as_const(shards))
            weights += m_files.value(shard);
    }
    return areWhole(weights);
}

bool CheckpointFiles::areWhole(const QList<FileInfo>& weights) const {
    const auto isWhole = [this](const FileInfo& file) {
        return file.size > 0 &&
               (file.path.endsWith(".safetensors"_L1) ? isWholeSafetensors(file) : isWholeArchive(file).value_or(true));
    };
    // Each is looked at, even after one that is cut short, so that a remote host is asked about all of them together.
    return !weights.isEmpty() && std::ranges::count_if(weights, isWhole) == weights.size();
}

std::optional<bool> CheckpointFiles::isWholeArchive(const FileInfo& file) const {
    constexpr qint64 kEndRecordBytes = 22; // With no comment, which torch.save never writes.
    const QList<QByteArray> ends =
        m_host.readSpans(file.path, {{0, 4}, {qMax<qint64>(0, file.size - kEndRecordBytes), 4}}).valueOr({});
    return ends.value(0) == "PK\3\4" ? std::optional(ends.value(1) == "PK\5\6") : std::nullopt;
}

bool CheckpointFiles::isWholeSafetensors(const FileInfo& file) const {
    // It starts with the length of some JSON, which says where each tensor ends.
    static const QRegularExpression end(uR"("data_offsets": ?\[\d+, ?(\d{1,18})\])"_s);
    constexpr qint64 kUsualHeader = 16 * kKiB;
    QByteArray start = m_host.readRange(file.path, 0, qMin(file.size, kUsualHeader)).valueOr({});
    const qint64 length = start.size() >= 8 ? qFromLittleEndian<qint64>(start.constData()) : 0;
    if (length <= 0 || length > file.size - 8)
        return false;
    const qint64 headerEnd = 8 + qMin(length, kLongestIndex);
    if (headerEnd > start.size())
        start += m_host.readRange(file.path, start.size(), headerEnd - start.size()).valueOr({});
    qint64 needed = 0;
    for (const auto& match : end.globalMatch(QString::fromLatin1(start.left(headerEnd).mid(8))))
        needed = qMax(needed, match.captured(1).toLongLong());
    return file.size - 8 - length >= needed;
}

bool CheckpointFiles::lacksDistributedShard() const {
    static const QRegularExpression shard(uR"(__\d{1,6}_\d{1,6}\.distcp)"_s);
    for (const FileInfo& index : matching(uR"((^|/)\.metadata$)"_s)) {
        QSet<QString> present;
        for (const FileInfo& file : matching(uR"(\.distcp$)"_s)) {
            if (parentOf(file.path) == parentOf(index.path) && file.size > 0)
                present += baseName(file.path);
        }
        // The index is a pickle. It is only searched for the names of files, which stand in it as plain text.
        QSet<QString> named;
        for (const auto& match :
             shard.globalMatch(QString::fromLatin1(m_host.readWhole(index.path, kLongestIndex).valueOr({}))))
            named += match.captured();
        if (named.isEmpty() ? hasDistributedGap(present.values()) : !present.contains(named))
            return true;
    }
    return false;
}

} // namespace tw
