#include "runs/checkpoint_watch.h"

#include "base/documents.h"
#include "base/encoding.h"
#include "base/named_servers.h"
#include "base/paths.h"
#include "runs/curves/gap_filling.h"
#include "runs/launches/run_grouping.h"
#include "trainers/checkpoint_layouts.h"
#include "trainers/resume_plan.h"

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

/// Reads only the end of the Trainer's state file, which holds the whole history and can have megabytes.
std::optional<Point> lastLossIn(const Host& host, const Checkpoint& checkpoint) {
    constexpr qint64 kTail = 32 * kKiB;
    const FileInfo file = host.stat(joinPath(checkpoint.path, u"trainer_state.json"_s)).valueOr({});
    const QByteArray text =
        file.size > 0 ? host.readRange(file.path, qMax<qint64>(0, file.size - kTail), kTail).valueOr({}) : QByteArray();
    const qsizetype key = text.lastIndexOf("\"loss\":");
    const qsizetype begin = key < 0 ? -1 : text.lastIndexOf('{', key);
    const qsizetype end = key < 0 ? -1 : text.indexOf('}', key);
    if (begin < 0 || end < 0)
        return std::nullopt;
    const QVariantMap entry = parseJsonObject(view(text.mid(begin, end - begin + 1))).valueOr({});
    const QVariant step = entry.value(u"step"_s);
    const QVariant loss = entry.value(u"loss"_s);
    return isNumber(step) && isNumber(loss) ? std::optional(Point{step.toLongLong(), loss.toDouble()}) : std::nullopt;
}

/// A trainer that keeps one file of state for all its checkpoints can resume only from the one saved before that file.
void markOwnerOfSharedState(Checkpoints& checkpoints, const FileInfo& state) {
    const auto owner = std::find_if(checkpoints.rbegin(), checkpoints.rend(), [&](const Checkpoint& checkpoint) {
        return checkpoint.modifiedMs <= state.modifiedMs;
    });
    if (state.size > 0 && owner != checkpoints.rend() && owner->condition == Checkpoint::WeightsOnly)
        owner->condition = Checkpoint::Resumable;
}

} // namespace

QStringList checkpointFoldersOn(const Host& host, const Trainer& trainer, const QString& run,
                                const QVariantMap& settings, const QString& workingFolder, const Process* top) {
    QStringList folders;
    for (const QString& named : trainer.checkpointFolders(run, settings)) {
        if (named.isEmpty() || (!isAbsolute(named) && workingFolder.isEmpty()))
            continue;
        QString path = joinPath(workingFolder, named);
        if (!top && !mayLookUp(path, run)) // The user's own live job has logged in to its servers anyway.
            continue;
        if (!isWithin(named, run) && top)
            path = host.processes()->pathOf(*top, path);
        folders += named == run ? run : host.canonical(path);
    }
    folders.removeDuplicates();
    return folders;
}

bool CheckpointWatch::poll(const Host& host, const Trainer& trainer, const QStringList& folders, bool isLive,
                           const QVariantMap& settings) {
    std::multimap<qint64, FileInfo> found;
    FileInfo progressFile;
    FileInfo trackerFile;
    QList<FileInfo> sharedStates;
    for (const QString& folder : folders) {
        const QList<FileInfo> entries = host.list(folder).valueOr({});
        sharedStates += trainer.profile().sharedStateFile.find(host, entries, 1);
        for (const FileInfo& entry : entries) {
            if (entry.kind == FileInfo::File && baseName(entry.path) == trainer.profile().progressFile)
                progressFile = entry;
            else if (entry.kind == FileInfo::File && baseName(entry.path) == QLatin1StringView(kTrackerFile))
                trackerFile = entry;
            else if (const auto step = checkpointStepOf(entry))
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
    // Some names do not tell the step.
    std::ranges::stable_sort(checkpoints, {}, [](const Checkpoint& each) { return std::pair(each.step, each.epoch); });
    markOwnerOfSharedState(checkpoints, sharedStates.value(0));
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

bool CheckpointWatch::poll(const Host& host, const RunContext& context, const RunData& data, bool isLive) {
    const QString& run = context.record.location.folder;
    const StartCommand& start = data.startedWith;
    const Process* top = context.task && !context.task->processes.isEmpty() ? &context.task->processes[0] : nullptr;
    const QStringList folders =
        checkpointFoldersOn(host, *data.trainer, run, data.settingsAndFlags, start.workingFolder, top);
    const bool changed = poll(host, *data.trainer, folders, isLive, data.settingsAndFlags);

    const auto typed =
        m_checkpoints.isEmpty() || start.workingFolder.isEmpty() ? std::nullopt : programOf(start.command);
    const FileInfo file =
        typed ? resumeSupportFile(host, launchedBy(*typed).value_or(*typed), start.workingFolder, run) : FileInfo();
    if (std::exchange(m_supportFile, file) == file)
        return changed;
    const ResumeSupport support = resumeSupportIn(host, file.path);
    return std::exchange(m_resumeSupport, support) != support || changed;
}

Checkpoints CheckpointWatch::checkpointsOf(const Host& host, const RunData& data) {
    constexpr qint64 kFileClockTickMs = 10; // File times come from a coarser clock than other times do.
    const Series loss = data.curves.value(u"train/loss"_s).line;
    const auto before = std::exchange(m_lastLosses, {});
    Checkpoints own;
    for (const Checkpoint& checkpoint : std::as_const(m_checkpoints)) {
        const std::pair key(checkpoint.path, checkpoint.modifiedMs);
        const std::optional<Point> saved = m_lastLosses[key] =
            before.contains(key) ? before.at(key) : lastLossIn(host, checkpoint);
        const std::optional<double> logged = saved ? loss.valueAt(saved->step) : std::nullopt;
        const bool isInItsTime = checkpoint.modifiedMs >= data.beganMs - kFileClockTickMs &&
                                 (data.nextBeganMs == 0 || checkpoint.modifiedMs < data.nextBeganMs);
        // Had this run saved it, its state file would have brought the curve that far. Only a resume goes back.
        const Launches& launches = data.launches;
        const auto cameThatFar = [&](const Launch& launch) { return launch.lastStep() >= checkpoint.step; };
        const bool isAhead =
            saved && saved->step > loss.lastStep() && startsAfresh(launches.front()) &&
            (launches.size() == 1 || (launches.back().firstStep() && std::ranges::none_of(launches, cameThatFar)));
        if (saved && logged ? isSameFigure(*logged, saved->value) : isInItsTime && !isAhead)
            own += checkpoint;
    }
    return own;
}

} // namespace tw
