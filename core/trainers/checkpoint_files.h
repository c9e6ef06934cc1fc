#pragma once

#include "base/file_system.h"

namespace tw {

/// The files of one checkpoint, and whether they are whole. Patterns are regular expressions for paths inside it.
class CheckpointFiles {
public:
    CheckpointFiles(const FileSystem& host, const QString& folder) : m_host(host) { add(folder, {}); }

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

} // namespace tw
