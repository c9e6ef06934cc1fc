#include "trainers/checkpoint_layouts.h"

#include "base/paths.h"
#include "trainers/trainer.h"

namespace tw {
namespace {

/// The first layout of any profile that fits a folder's name, and also its files if those are given.
const CheckpointLayout* layoutOf(const QString& name, const CheckpointFiles* files) {
    for (const Trainer* trainer : allTrainers()) {
        for (const CheckpointLayout& layout : trainer->profile().checkpointLayouts) {
            const auto isNeeded = [&](const QString& path) { return layout.needs.matches(path); };
            if (layout.name.matches(name) &&
                (!files || !layout.needs || std::ranges::any_of(files->all().keys(), isNeeded)))
                return &layout;
        }
    }
    return nullptr;
}

void judgeBySigns(Checkpoint& checkpoint, const CheckpointLayout& layout, const FileSystem& host) {
    const QList<FileInfo> entries = host.list(checkpoint.path).valueOr({});
    checkpoint.isClosed = FolderSign::anyFits(layout.complete, host, checkpoint.path, entries);
    if (checkpoint.isClosed)
        checkpoint.condition =
            layout.resumable.isEmpty() || FolderSign::anyFits(layout.resumable, host, checkpoint.path, entries)
                ? Checkpoint::Resumable
                : Checkpoint::WeightsOnly;
}

void judgeShards(Checkpoint& checkpoint, const CheckpointFiles& files, const Checkpoint* earlier, bool holdsOneNode) {
    for (auto file = files.all().begin(); file != files.all().end(); ++file) {
        if (const QString name = shardName(file.key()); !name.isEmpty())
            checkpoint.shards.insert(name, file->size);
    }
    checkpoint.ranks = files.hasAny(uR"((^|/)__1_\d+\.distcp$)"_s) ? qMax<qint64>(2, rankCountOf(checkpoint.shards))
                                                                   : rankCountOf(checkpoint.shards);
    if (!checkpoint.isUsable() && checkpoint.lack != Checkpoint::Optimizer)
        return;
    const bool lacksModelStates = files.hasAny(uR"(^global_step\d+/.*optim_states\.pt$)"_s) &&
                                  !files.hasAny(uR"(^global_step\d+/.*model_states\.pt$)"_s);
    if (hasShardGap(checkpoint.shards, holdsOneNode) || (lacksModelStates && !holdsOneNode) ||
        (!holdsOneNode && files.lacksDistributedShard()) ||
        (earlier && hasFewerShards(checkpoint.shards, earlier->shards))) {
        checkpoint.condition = Checkpoint::Incomplete;
        checkpoint.lack = Checkpoint::Shard;
    }
}

} // namespace

std::optional<qint64> checkpointStepOf(const QString& name) {
    const CheckpointLayout* layout = layoutOf(name, nullptr);
    return layout ? printedCount(view(layout->name.capture(name).value_or(QString()).toUtf8())) : std::nullopt;
}

std::optional<qint64> trackedStep(const FileSystem& host, const QString& file) {
    return printedCount(view(host.readRange(file, 0, 32).valueOr({}).trimmed()));
}

std::optional<Checkpoint> judgeCheckpoint(const FileSystem& host, const FileInfo& folder, const Checkpoint* earlier,
                                          bool holdsOneNode) {
    const QString name = baseName(folder.path);
    const CheckpointFiles files(host, folder.path);
    const CheckpointLayout* layout = layoutOf(name, &files);
    if (!layout)
        return std::nullopt;
    Checkpoint checkpoint{.step = checkpointStepOf(name).value_or(0),
                          .path = folder.path,
                          .modifiedMs = files.all().isEmpty() ? folder.modifiedMs : 0,
                          .isAdapter = files.has(uR"((^|/)adapter_(config\.json|model\.))"_s),
                          .hasModelFiles = files.hasWholeModel()};
    for (const FileInfo& file : files.all()) {
        checkpoint.bytes += file.size;
        checkpoint.modifiedMs = qMax(checkpoint.modifiedMs, file.modifiedMs);
    }
    if (files.hasAny(uR"((?i)^[^/]*(incomplete|unfinished)[^/]*$)"_s)) {
        checkpoint.lack = Checkpoint::Marked;
        return checkpoint;
    }
    if (layout->code.judgeCheckpoint.function)
        layout->code.judgeCheckpoint(checkpoint, files, earlier);
    else
        judgeBySigns(checkpoint, *layout, host);
    judgeShards(checkpoint, files, earlier, holdsOneNode);
    return checkpoint;
}

} // namespace tw
