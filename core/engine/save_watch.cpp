#include "engine/save_watch.h"

#include <QRegularExpression>

namespace tw {

QStringList SaveWatch::look() {
    const QVariantMap settings = settingsOf(m_task.flags);
    const Trainer& trainer = trainerNamed(m_task.trainer);
    const QStringList folders = checkpointFoldersOn(*m_host, trainer, m_task.runDir, settings, m_task.workingFolder,
                                                    m_task.processes.isEmpty() ? nullptr : &m_task.processes.at(0));
    QStringList saves = changingFiles(folders);
    m_checkpoints.poll(*m_host, trainer, folders, true, settings);
    for (const Checkpoint& checkpoint : m_checkpoints.checkpoints()) {
        if (checkpoint.condition == Checkpoint::Writing && checkpoint.modifiedMs >= m_task.startedMs)
            saves += checkpoint.path;
    }
    return saves;
}

QStringList SaveWatch::changingFiles(const QStringList& folders) {
    constexpr std::chrono::seconds kLongestPause(10);
    static const QRegularExpression weights(uR"(\.(pt|pth|bin|ckpt|safetensors)(\.(tmp|part|tar))?$)"_s);
    QMap<QString, FileInfo> files;
    for (const auto& listing : m_host->listAll(folders)) {
        for (const FileInfo& entry : listing.valueOr({})) {
            if (entry.kind != FileInfo::File || !weights.match(entry.path).hasMatch())
                continue;
            files.insert(entry.path, entry);
            if (m_files && m_files->value(entry.path) != entry)
                m_changing.insert(entry.path, Deadline(kLongestPause));
        }
    }
    m_files = files;
    m_changing.removeIf([](const auto& file) { return file.value().hasExpired(); });
    return m_changing.keys();
}

} // namespace tw
