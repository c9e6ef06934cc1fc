#pragma once

#include "base/file_system.h"
#include "model/checkpoint.h"

namespace tw {

/// The files of one checkpoint, and whether they are whole. Patterns are regular expressions for paths inside it.
class CheckpointFiles {
public:
    CheckpointFiles(const FileSystem& host, const QString& folder) : m_host(host) { add(folder, {}); }
    /// For a checkpoint that has no folder of its own.
    CheckpointFiles(const FileSystem& host, const QList<FileInfo>& files);

    [[nodiscard]] const FileSystem& host() const { return m_host; }
    /// By their paths inside the checkpoint.
    [[nodiscard]] const QMap<QString, FileInfo>& all() const { return m_files; }
    [[nodiscard]] QList<FileInfo> matching(const QString& pattern) const;
    [[nodiscard]] bool hasAny(const QString& pattern) const { return !matching(pattern).isEmpty(); }
    /// True if there are such files, and none of them is empty.
    [[nodiscard]] bool has(const QString& pattern) const;

    /// True if there is a model or an adapter as Transformers and PEFT save them, or the index of one, whole or not.
    [[nodiscard]] bool namesModelFiles() const;
    /// True if there is such a model, with each shard that its index names, and none is cut short.
    [[nodiscard]] bool hasWholeModel() const;
    /// False for no files.
    [[nodiscard]] bool areWhole(const QList<FileInfo>& weights) const;
    /// torch.save writes a zip archive, which shows where it ends. Nothing for a file of another format.
    [[nodiscard]] std::optional<bool> isWholeArchive(const FileInfo& file) const;
    /// True if a folder of torch.distributed.checkpoint lacks a file that its index names.
    [[nodiscard]] bool lacksDistributedShard() const;

private:
    void add(const QString& folder, const QString& prefix);
    [[nodiscard]] bool isWholeSafetensors(const FileInfo& file) const;

    const FileSystem& m_host;
    QMap<QString, FileInfo> m_files;
};

// The files that each rank writes for itself, judged by their names and sizes.

/// The file's path inside its checkpoint without the step, so that it is the same in each checkpoint. Empty if the file
/// is no shard.
[[nodiscard]] QString shardName(const QString& path);
/// The least number of ranks that can have written them.
[[nodiscard]] qint64 rankCountOf(const ShardSizes& shards);
/// True if one is empty, their numbers have a gap, or one kind has a file for a rank and another kind has none.
/// With `holdsOneNode`, the numbers need not start at 0.
[[nodiscard]] bool hasShardGap(const ShardSizes& shards, bool holdsOneNode);
/// True if an earlier checkpoint has further shards, and that is not because the job now has fewer ranks.
[[nodiscard]] bool hasFewerShards(const ShardSizes& shards, const ShardSizes& earlier);
/// For the files of torch.distributed.checkpoint, where no index names them: true if a rank before the last has none.
[[nodiscard]] bool hasDistributedGap(const QStringList& names);

} // namespace tw
