#include "trainers/checkpoint_layouts.h"

#include "base/documents.h"
#include "base/literals.h"
#include "base/paths.h"
#include "trainers/checkpoint_files.h"
#include "trainers/logged_values.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace tw {
namespace {

/// Megatron's distributed format writes its metadata last. The older one is whole once the tracker file names it.
bool isClosedMegatron(const FileSystem& host, const CheckpointFiles& files, const Checkpoint& checkpoint) {
    if (files.hasAny(uR"(\.distcp$|common\.pt$)"_s))
        return files.has(uR"((^|/)(\.metadata|metadata\.json)$)"_s) &&
               (files.has(uR"((^|/)\.metadata$)"_s) || !files.hasAny(uR"(\.distcp$)"_s));
    const QString name = QLatin1StringView(kTrackerFile);
    const QString tracker = joinPath(files.all().contains(name) ? checkpoint.path : parentOf(checkpoint.path), name);
    return files.has(uR"(\.pt$)"_s) && trackedStep(host, tracker) >= checkpoint.step;
}

/// ms-swift's Megatron writes Megatron's own files, then safetensors, and then a merged copy of an adapter.
void judgeMegatron(const FileSystem& host, Checkpoint& checkpoint, const CheckpointFiles& files) {
    const bool isSwift = !baseName(checkpoint.path).startsWith("iter_"_L1);
    const QVariantMap settings =
        readDocument(host, joinPath(isSwift ? checkpoint.path : parentOf(checkpoint.path), u"args.json"_s)).valueOr({});
    const QString tuner = settings.value(u"tuner_type"_s, settings.value(u"train_type"_s)).toString();
    checkpoint.isAdapter = checkpoint.isAdapter || (!tuner.isEmpty() && tuner != "full"_L1);
    checkpoint.isClosed = isClosedMegatron(host, files, checkpoint);
    checkpoint.condition = checkpoint.isClosed ? Checkpoint::Resumable : Checkpoint::Incomplete;
    if (!isSwift)
        return;
    const bool merges = checkpoint.isAdapter && settings.value(u"merge_lora"_s).toBool();
    const bool hasMerged = merges && CheckpointFiles(host, checkpoint.path + "-merged"_L1).hasWholeModel();
    // With no optimizer to save, only safetensors hold the weights.
    if (!checkpoint.isClosed && files.matching(uR"(^iter_\d+/)"_s).size() == 1 && files.has(uR"(/common\.pt$)"_s)) {
        checkpoint.isClosed = checkpoint.hasModelFiles || hasMerged;
        checkpoint.condition = checkpoint.isClosed ? Checkpoint::WeightsOnly : Checkpoint::Incomplete;
        checkpoint.lack = Checkpoint::Weights;
    }
    if (settings.value(u"save_safetensors"_s).toBool())
        checkpoint.isClosed = checkpoint.isClosed && (merges ? hasMerged : checkpoint.hasModelFiles);
}

void judgeInternLm(Checkpoint& checkpoint, const CheckpointFiles& files) {
    checkpoint.isClosed = files.all().contains(baseName(checkpoint.path) + ".step"_L1);
    checkpoint.condition = checkpoint.isClosed ? Checkpoint::Resumable : Checkpoint::Incomplete;
}

void judgeTrainers(Checkpoint& checkpoint, const CheckpointFiles& files, const Checkpoint* earlier) {
    const QList<FileInfo> states =
        files.matching(uR"(^optimizer(\.pt|(_\d+)?(_rank\d+)?\.bin|_\d+/.*)$|optim_states\.pt$|-optimizer\.pt$)"_s);
    for (const FileInfo& file : states)
        checkpoint.optimizerBytes += file.size;
    for (const FileInfo& file : files.matching(uR"(^[^/]*model[^/]*\.(safetensors|bin)$)"_s))
        checkpoint.weightBytes += file.size;
    const bool isDeepSpeed = files.has(uR"(^global_step\d+/.*model_states\.pt$)"_s);
    const bool hasRanksWeights =
        isDeepSpeed || files.has(uR"(^pytorch_model_fsdp(_\d+/\.metadata|(_\d+)?_rank\d+\.bin)$)"_s);
    const bool hasWeights = checkpoint.hasModelFiles || (hasRanksWeights && !files.namesModelFiles()) ||
                            files.areWhole(files.matching(uR"(^pytorch_model_fsdp\.bin$)"_s));
    checkpoint.isClosed = files.has(uR"(^trainer_state\.json$)"_s);
    checkpoint.lack = !hasWeights           ? Checkpoint::Weights
                      : checkpoint.isClosed ? Checkpoint::Optimizer
                                            : Checkpoint::LastFile;
    if (hasWeights && states.isEmpty())
        checkpoint.condition = Checkpoint::WeightsOnly;
    if (!hasWeights || states.isEmpty() || !checkpoint.isClosed)
        return;
    // One rank's file stands for the others, since there can be thousands. Where the format does not show where a
    // file ends, the same model's earlier checkpoint does.
    const FileInfo smallest = std::ranges::min(states, {}, &FileInfo::size);
    const bool isSmaller = earlier && earlier->isAdapter == checkpoint.isAdapter &&
                           earlier->weightBytes == checkpoint.weightBytes &&
                           checkpoint.optimizerBytes < earlier->optimizerBytes / 10 * 9;
    const bool isDistributed = files.hasAny(uR"(^optimizer_\d+/)"_s); // Its index is checked with the shards.
    if (isDistributed ? files.has(uR"(^optimizer_\d+/\.metadata$)"_s) && !isSmaller
                      : files.isWholeArchive(smallest).value_or(smallest.size > 0 && !isSmaller))
        checkpoint.condition =
            isDeepSpeed || files.has(uR"(^scheduler\.(pt|bin)$)"_s) ? Checkpoint::Resumable : Checkpoint::WeightsOnly;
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
    static const QRegularExpression named(uR"(^(?:(?:tmp-)?checkpoint-|iter_)?(\d{1,15})$)"_s);
    const auto match = named.match(name);
    return match.hasMatch() ? std::optional(match.captured(1).toLongLong()) : std::nullopt;
}

std::optional<qint64> trackedStep(const FileSystem& host, const QString& file) {
    return printedCount(view(host.readRange(file, 0, 32).valueOr({}).trimmed()));
}

std::optional<Checkpoint> judgeCheckpoint(const FileSystem& host, const FileInfo& folder, const Checkpoint* earlier,
                                          bool holdsOneNode) {
    const QString name = baseName(folder.path);
    const CheckpointFiles files(host, folder.path);
    const bool isInternLm = name.front().isDigit();
    if (isInternLm && !files.hasAny(uR"(^(model|optimizer)_tp\d.*\.pt$)"_s))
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
    if (isInternLm)
        judgeInternLm(checkpoint, files);
    else if (name.startsWith("iter_"_L1) || files.hasAny(uR"(^iter_\d+/.*\.(distcp|pt)$)"_s))
        judgeMegatron(host, checkpoint, files);
    else if (!name.startsWith("tmp-"_L1))
        judgeTrainers(checkpoint, files, earlier);
    judgeShards(checkpoint, files, earlier, holdsOneNode);
    return checkpoint;
}

} // namespace tw
