#include "trainers/checkpoint_layouts.h"

#include "base/paths.h"
#include "trainers/trainer.h"

#include <QtEndian>

#include <re2/re2.h>

namespace tw {
namespace {

/// The first layout of any profile that fits an entry's kind and name, and also its files if those are given.
const CheckpointLayout* layoutOf(const FileInfo& entry, const CheckpointFiles* files) {
    const QString name = baseName(entry.path);
    for (const Trainer* trainer : allTrainers()) {
        for (const CheckpointLayout& layout : trainer->profile().checkpointLayouts) {
            const auto isNeeded = [&](const QString& path) { return layout.needs.matches(path); };
            if (entry.kind == (layout.isFile ? FileInfo::File : FileInfo::Folder) && layout.name.matches(name) &&
                (!files || !layout.needs || std::ranges::any_of(files->all().keys(), isNeeded)))
                return &layout;
        }
    }
    return nullptr;
}

std::optional<qint64> stepInName(const Pattern& pattern, const QString& path) {
    return printedCount(view(pattern.capture(baseName(path)).value_or(QString()).toUtf8()));
}

/// The number under a key in a file of torch.save. Its pickle comes first and is not compressed, so the number is found
/// as bytes: the key with its length, a note for later references, and an integer of one, two or four bytes.
std::optional<qint64> stepInFile(const FileSystem& host, const FileInfo& file, const std::string& key) {
    const RE2 pickled(R"((?s)X.\0\0\0)" + RE2::QuoteMeta(key) + "(?:q.|r....)(?:K(.)|M(..)|J(....))", RE2::Latin1);
    for (const qint64 searched : {16 * kKiB, 4 * kMiB}) {
        const QByteArray start = host.readRange(file.path, 0, qMin(searched, file.size)).valueOr({});
        if (std::string one, two, four; RE2::PartialMatch(view(start), pickled, &one, &two, &four))
            return qFromLittleEndian<quint32>(one.append(two).append(four).append(3, '\0').data());
    }
    return std::nullopt;
}

/// A checkpoint that is a file, and the files of the same step that lie beside it.
QList<FileInfo> withCompanions(const FileSystem& host, const FileInfo& file) {
    const CheckpointLayout* layout = layoutOf(file, nullptr);
    QList<FileInfo> files{file};
    if (layout && layout->companions) {
        std::ranges::copy_if(host.list(parentOf(file.path)).valueOr({}), std::back_inserter(files),
                             [&, step = stepInName(layout->name, file.path)](const FileInfo& other) {
                                 return stepInName(layout->companions, other.path) == step;
                             });
    }
    return files;
}

bool isMarkedUnfinished(const FileInfo& entry, const CheckpointLayout& layout, const CheckpointFiles& files) {
    const QString stem = layout.isFile ? entry.path.left(entry.path.lastIndexOf(u'.')) : entry.path;
    return (!layout.isFile && files.hasAny(uR"((?i)^[^/]*(incomplete|unfinished)[^/]*$)"_s)) ||
           (!layout.unfinishedSuffix.isEmpty() && files.host().has(stem + layout.unfinishedSuffix, FileInfo::File));
}

void judgeBySigns(Checkpoint& checkpoint, const CheckpointLayout& layout, const CheckpointFiles& files) {
    const FileSystem& host = files.host();
    const QList<FileInfo> entries = layout.isFile ? files.all().values() : host.list(checkpoint.path).valueOr({});
    const auto fits = [&](const QList<FolderSign>& signs) {
        return FolderSign::anyFits(signs, host, checkpoint.path, entries);
    };
    if (!layout.isFile && !fits(layout.complete))
        return;
    // In a folder, the archive that was written last stands for the others, since there can be thousands.
    const QList<FileInfo> archives = files.matching(uR"(\.pt$)"_s);
    if (layout.isFile ? !files.areWhole(entries)
                      : !archives.isEmpty() &&
                            files.isWholeArchive(std::ranges::max(archives, {}, &FileInfo::modifiedMs)) == false) {
        checkpoint.lack = Checkpoint::Weights;
        return;
    }
    const bool isResumable = !layout.holdsOnlyWeights && (layout.resumable.isEmpty() || fits(layout.resumable));
    checkpoint.condition = isResumable ? Checkpoint::Resumable : Checkpoint::WeightsOnly;
    checkpoint.isClosed = isResumable || !layout.companions; // Companions may still follow.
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
    const CheckpointLayout* layout = layoutOf({name, FileInfo::Folder}, nullptr);
    return layout && !layout->isNamedByEpoch ? stepInName(layout->name, name) : std::nullopt;
}

std::optional<qint64> checkpointStepOf(const FileInfo& entry) {
    const CheckpointLayout* layout = layoutOf(entry, nullptr);
    if (!layout)
        return std::nullopt;
    return layout->stepKey.empty() ? stepInName(layout->name, entry.path) : std::numeric_limits<qint64>::max();
}

std::optional<qint64> trackedStep(const FileSystem& host, const QString& file) {
    return printedCount(view(host.readRange(file, 0, 32).valueOr({}).trimmed()));
}

std::optional<Checkpoint> judgeCheckpoint(const FileSystem& host, const FileInfo& entry, const Checkpoint* earlier,
                                          bool holdsOneNode) {
    const CheckpointFiles files = entry.kind == FileInfo::File ? CheckpointFiles(host, withCompanions(host, entry))
                                                               : CheckpointFiles(host, entry.path);
    const CheckpointLayout* layout = layoutOf(entry, &files);
    if (!layout)
        return std::nullopt;
    const std::optional<qint64> step =
        layout->stepKey.empty() ? stepInName(layout->name, entry.path) : stepInFile(host, entry, layout->stepKey);
    if (!step)
        return std::nullopt;
    Checkpoint checkpoint{.step = layout->isNamedByEpoch ? 0 : *step,
                          .path = entry.path,
                          .modifiedMs = files.all().isEmpty() ? entry.modifiedMs : 0,
                          .isAdapter = files.has(uR"((^|/)adapter_(config\.json|model\.))"_s),
                          .hasModelFiles = files.hasWholeModel(),
                          .epoch = layout->isNamedByEpoch ? step : std::nullopt};
    for (const FileInfo& file : files.all()) {
        checkpoint.bytes += file.size;
        checkpoint.modifiedMs = qMax(checkpoint.modifiedMs, file.modifiedMs);
    }
    if (isMarkedUnfinished(entry, *layout, files)) {
        checkpoint.lack = Checkpoint::Marked;
        return checkpoint;
    }
    if (layout->code.judgeCheckpoint.function)
        layout->code.judgeCheckpoint(checkpoint, files, earlier);
    else
        judgeBySigns(checkpoint, *layout, files);
    judgeShards(checkpoint, files, earlier, holdsOneNode);
    return checkpoint;
}

} // namespace tw
