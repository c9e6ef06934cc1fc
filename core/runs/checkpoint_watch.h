#pragma once

#include "hosts/host.h"
#include "model/arguments.h"
#include "trainers/checkpoint_layouts.h"
#include "trainers/resume_plan.h"
#include "trainers/trainer.h"

namespace tw {

/// Follows the folders in which a run saves. It looks into a checkpoint again only while that may still change.
class CheckpointWatch {
public:
    /// True if anything differs.
    bool poll(const Host& host, const Trainer& trainer, const QStringList& folders, bool isLive,
              const QVariantMap& settings);
    /// Reads what tells whether the Trainer's script that `start` names can resume. True if that differs.
    bool pollResumeSupport(const Host& host, const StartCommand& start, const QString& run);

    [[nodiscard]] const Checkpoints& checkpoints() const { return m_checkpoints; }
    /// From the progress file.
    [[nodiscard]] const std::vector<Timeline>& launches() const { return m_launches; }
    /// Where the newest checkpoint lies. Small changes are passed over.
    [[nodiscard]] std::optional<qint64> freeBytes() const { return m_freeBytes; }
    [[nodiscard]] ResumeSupport resumeSupport() const { return m_resumeSupport; }

private:
    QMap<QString, std::pair<FileInfo, std::optional<Checkpoint>>> m_judged;
    Checkpoints m_checkpoints;
    FileInfo m_progressFile;
    std::vector<Timeline> m_launches;
    std::optional<qint64> m_freeBytes;
    FileInfo m_trackerFile;
    std::optional<qint64> m_trackedStep;
    FileInfo m_supportFile; ///< See resumeSupportFile().
    ResumeSupport m_resumeSupport = ResumeSupport::Unknown;
};

} // namespace tw
