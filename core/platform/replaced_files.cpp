#include "platform/replaced_files.h"

#include <QRegularExpression>

#include <algorithm>

namespace tw::platform {

bool ReplacedFiles::isInDraftFolder(const QString& path) {
    static const QRegularExpression draft(uR"(/tmp-checkpoint-\d+/)"_s);
    return path.contains(draft);
}

qint64 ReplacedFiles::msToWaitFor(const FileInfo& file, qint64 nowMs) const {
    static const QRegularExpression saved(
        uR"(\.(pt|pth|ckpt|bin|safetensors|distcp)\z|/(checkpoint|global_step|iter|epoch|step)[-_]?\d+/)"_s);
    static const QRegularExpression appended(uR"((\.(log|out|err|jsonl|wandb)|tfevents[^/]*)\z)"_s);
    const std::scoped_lock lock(m_mutex);
    const auto known = m_stillInodes.find(file.path);
    const bool isNew = known == m_stillInodes.end();
    if (isNew ? file.path.contains(appended) : *known == file.inode)
        return 0;
    const qint64 still = isNew && !file.path.contains(saved) ? kShortStillMs : kLongStillMs;
    // The clock of a file server may be ahead of ours.
    return std::clamp<qint64>(still - (nowMs - file.modifiedMs), 0, still);
}

void ReplacedFiles::noteStill(const FileInfo& file) { remember(file.path, file.inode); }

void ReplacedFiles::noteReplaced(const QString& path) { remember(path, std::nullopt); }

void ReplacedFiles::remember(const QString& path, std::optional<quint64> inode) {
    constexpr qsizetype kMostFiles = 10'000;
    const std::scoped_lock lock(m_mutex);
    if (m_stillInodes.size() >= kMostFiles)
        m_stillInodes.clear();
    m_stillInodes[path] = inode;
}

} // namespace tw::platform
