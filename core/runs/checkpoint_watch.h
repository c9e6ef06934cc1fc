#pragma once

#include "runs/run_data.h"

namespace tw {

/// The host's paths of the folders in which a trainer with these settings saves. `top` is the job's process, or null.
[[nodiscard]] QStringList checkpointFoldersOn(const Host& host, const Trainer& trainer, const QString& run,
                                              const QVariantMap& settings, const QString& workingFolder,
                                              const Process* top);

/// Follows the folders in which a run saves. It looks into a checkpoint again only while that may still change.
class CheckpointWatch {
public:
    /// True if anything differs.
    bool poll(const Host& host, const Trainer& trainer, const QStringList& folders, bool isLive,
              const QVariantMap& settings);
    /// The same for the folders that the run's settings name. Also finds out whether the run's script can resume.
    bool poll(const Host& host, const RunContext& context, const RunData& data, bool isLive);

    /// The run's checkpoints, without those that other jobs have left in the same folder.
    [[nodiscard]] Checkpoints checkpointsOf(const Host& host, const RunData& data);
    [[nodiscard]] const Checkpoints& checkpoints() const { return m_checkpoints; }
    /// From the progress file.
    [[nodiscard]] const std::vector<Timeline>& launches() const { return m_launches; }
    /// Where the newest checkpoint lies. Small changes are passed over.
    [[nodiscard]] std::optional<qint64> freeBytes() const { return m_freeBytes; }
    [[nodiscard]] ResumeSupport resumeSupport() const { return m_resumeSupport; }

private:
    QMap<QString, std::pair<FileInfo, std::optional<Checkpoint>>> m_judged;
    Checkpoints m_checkpoints;
    /// By a checkpoint's path and time: the last training loss in its state file.
    std::map<std::pair<QString, qint64>, std::optional<Point>> m_lastLosses;
    FileInfo m_progressFile;
    std::vector<Timeline> m_launches;
    std::optional<qint64> m_freeBytes;
    FileInfo m_trackerFile;
    std::optional<qint64> m_trackedStep;
    FileInfo m_supportFile; ///< See resumeSupportFile().
    ResumeSupport m_resumeSupport = ResumeSupport::Unknown;
};

} // namespace tw
