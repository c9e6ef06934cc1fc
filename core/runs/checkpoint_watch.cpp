#include "runs/checkpoint_watch.h"

#include "base/encoding.h"
#include "base/literals.h"
#include "base/paths.h"
#include "hosts/host.h"

#include <QDateTime>

namespace tw {
namespace {

/// A save that has written nothing for this long has died.
constexpr qint64 kLongestPauseMs = 300'000;

/// Some trainers store the number of ranks. After a resume, another number of ranks may have saved the checkpoint.
bool lacksRanks(const Checkpoint& checkpoint, const QVariantMap& settings) {
    const bool isSharded =
        checkpoint.shards.contains(u"rng_state_0.pth"_s) && checkpoint.shards.size() > checkpoint.ranks;
    return checkpoint.isUsable() && isSharded &&
           checkpoint.ranks < settings.value(u"global_world_size"_s).toLongLong() &&
           settings.value(u"resume_from_checkpoint"_s).toString().isEmpty();
}

} // namespace

bool CheckpointWatch::poll(const Host& host, const Trainer& trainer, const QStringList& folders, bool isLive,
                           const QVariantMap& settings) {
    std::multimap<qint64, FileInfo> found;
    FileInfo progressFile;
    FileInfo trackerFile;
    for (const QString& folder : folders) {
        for (const FileInfo& entry : host.list(folder).valueOr({})) {
            if (entry.kind == FileInfo::File && baseName(entry.path) == trainer.profile().progressFile)
                progressFile = entry;
            else if (entry.kind == FileInfo::File && baseName(entry.path) == QLatin1StringView(kTrackerFile))
                trackerFile = entry;
            else if (const auto step =
                         entry.kind == FileInfo::Folder ? checkpointStepOf(baseName(entry.path)) : std::nullopt)
                found.emplace(*step, entry);
        }
    }
    if (std::exchange(m_trackerFile, trackerFile) != trackerFile)
        m_trackedStep = trackedStep(host, trackerFile.path);
    const qint64 nowMs = host.nowMs();
    const SavePlan saving = found.empty() ? SavePlan() : trainer.savePlanOf(settings);
    const auto before = std::exchange(m_judged, {});
    Checkpoints checkpoints;
    for (const auto& [step, folder] : found) {
        auto [stamp, checkpoint] = before.value(folder.path);
        const auto isFresh = [nowMs](const Checkpoint& own) { return nowMs - own.modifiedMs < kLongestPauseMs; };
        const auto isOpen = [](const Checkpoint& own) { return !own.isUsable() || !own.isClosed; };
        if (stamp != folder || (checkpoint && isOpen(*checkpoint) &&
                                (isFresh(*checkpoint) || (isLive && step == found.rbegin()->first)))) {
            const std::optional<Checkpoint> earlier = newestResumable(checkpoints);
            checkpoint = judgeCheckpoint(host, folder, earlier ? &*earlier : nullptr, saving.savesOnEachNode);
            if (checkpoint && !saving.savesOnEachNode && lacksRanks(*checkpoint, settings)) {
                checkpoint->condition = Checkpoint::Incomplete;
                checkpoint->lack = Checkpoint::Shard;
            }
        }
        m_judged.insert(folder.path, {folder, checkpoint});
        if (!checkpoint)
            continue;
        // Some trainers never write a closing file, as the checkpoint before shows.
        const bool isLikeEarlier = checkpoint->isUsable() && !checkpoints.isEmpty() && checkpoints.last().isUsable() &&
                                   !checkpoints.last().isClosed;
        if (isLive && isOpen(*checkpoint) && isFresh(*checkpoint) && !isLikeEarlier)
            checkpoint->condition = Checkpoint::Writing;
        else if (checkpoint->condition == Checkpoint::Resumable && saving.omitsOptimizer)
            checkpoint->condition = Checkpoint::WeightsOnly;
        checkpoint->isTracked = m_trackedStep == step && parentOf(trackerFile.path) == parentOf(folder.path);
        checkpoints += *checkpoint;
    }
    bool changed = std::exchange(m_checkpoints, checkpoints) != checkpoints;
    if (std::exchange(m_progressFile, progressFile) != progressFile) {
        m_launches = trainer.code().readProgress(
            view(fileToUtf8(view(host.readWhole(progressFile.path, 16 * kMiB).valueOr({})))));
        changed = true;
    }
    const std::optional<qint64> free = checkpoints.isEmpty() ? std::nullopt : host.freeBytes(checkpoints.last().path);
    if (changed ||
        (isLive && free && qAbs(*free - m_freeBytes.value_or(0)) > qMax(*free / 100, checkpoints.last().bytes / 10))) {
        m_freeBytes = free;
        changed = true;
    }
    return changed;
}

bool CheckpointWatch::pollResumeSupport(const Host& host, const StartCommand& start, const QString& run) {

    const auto typed =
        m_checkpoints.isEmpty() || start.workingFolder.isEmpty() ? std::nullopt : programOf(start.command);
    const FileInfo file =
        typed ? resumeSupportFile(host, launchedBy(*typed).value_or(*typed), start.workingFolder, run) : FileInfo();
    if (std::exchange(m_supportFile, file) == file)
        return false;
    const ResumeSupport support = resumeSupportIn(host, file.path);
    return std::exchange(m_resumeSupport, support) != support;
}

} // namespace tw
