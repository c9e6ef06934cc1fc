#include "base/documents.h"
#include "base/paths.h"
#include "trainers/checkpoint_layouts.h"
#include "trainers/code/trainer_state.h"
#include "trainers/trainer.h"

namespace tw {
namespace {

constexpr auto kStateFile = "trainer_state.json"_L1;
constexpr auto kResults = "_results.json"_L1;
constexpr auto kArgumentsTag = "args/text_summary"_L1;

/// True if the history in one state file begins with all of that in the other. Then both have the same text at the
/// same distance from its start, so a few small reads tell.
bool continuesHistory(const FileSystem& host, const FileInfo& longer, const FileInfo& shorter) {
    constexpr qint64 kPiece = 8 * kKiB;
    constexpr qint64 kCompared = 300;
    const auto startOf = [&](const FileInfo& file) {
        return host.readRange(file.path, 0, kPiece).valueOr({}).indexOf("\"log_history\"");
    };
    const qint64 tailStart = qMax<qint64>(0, shorter.size - kPiece);
    const qint64 end = tailStart + host.readRange(shorter.path, tailStart, kPiece).valueOr({}).lastIndexOf("\"step\":");
    const qint64 ownStart = startOf(shorter);
    const qint64 otherStart = startOf(longer);
    if (ownStart < 0 || otherStart < 0 || end < qMax(ownStart, tailStart))
        return true;
    const qint64 from = qMax(ownStart, end - kCompared);
    return host.readRange(shorter.path, from, end - from).valueOr({}) ==
           host.readRange(longer.path, from - ownStart + otherStart, end - from).valueOr({});
}

/// The state file of the latest training: the one that its script saved at the end, or else its last checkpoint's. A
/// checkpoint with a higher step may be left from an earlier job. Times alone do not tell, since copying changes them.
QString newestStateFile(const FileSystem& host, const QList<FileInfo>& entries) {
    constexpr qint64 kCopySlackMs = 60'000;
    std::map<qint64, QString> byStep;
    for (const FileInfo& entry : entries) {
        const QString name = baseName(entry.path);
        const auto step = name.startsWith("checkpoint-"_L1) ? checkpointStepOf(name) : std::nullopt;
        if (step && entry.kind == FileInfo::Folder)
            byStep[*step] = joinPath(entry.path, kStateFile);
    }
    QStringList paths;
    for (const auto& [step, path] : byStep)
        paths.prepend(path);
    QList<FileInfo> saved; // The highest step first.
    for (const auto& info : paths.isEmpty() ? QList<Result<FileInfo>>() : host.statAll(paths)) {
        if (info)
            saved += *info;
    }
    const auto own = std::ranges::find(entries, entryNamed(entries, kStateFile), &FileInfo::path);
    if (saved.isEmpty())
        return own == entries.end() ? QString() : own->path;
    const auto written = std::ranges::max_element(saved, {}, &FileInfo::modifiedMs);
    const FileInfo& last =
        written == saved.begin() || continuesHistory(host, saved.first(), *written) ? saved.first() : *written;
    const bool isOwnLatest =
        own != entries.end() &&
        (own->modifiedMs >= last.modifiedMs ||
         (own->modifiedMs + kCopySlackMs >= last.modifiedMs && continuesHistory(host, *own, last)));
    return isOwnLatest ? own->path : last.path;
}

void findStateAndResults(RunFiles& files, const FileSystem& host, const QString& /*folder*/,
                         const QList<FileInfo>& entries, const QVariantMap& /*settings*/) {
    if (const QString state = newestStateFile(host, entries); !state.isEmpty())
        files.documents += state;
    for (const FileInfo& entry : entries) {
        if (entry.kind == FileInfo::File && entry.path.endsWith(kResults) &&
            entry.size <= kMiB) // Larger files hold samples.
            files.documents += entry.path;
    }
}

std::optional<QVariantMap> trainerArgumentsIn(const Texts& texts) {
    const QList<TextEntry> written = texts.value(kArgumentsTag);
    const auto settings = parseJsonObject(view(written.value(written.size() - 1).text.toUtf8()));
    return settings && settings->contains(u"output_dir"_s) ? std::optional(*settings) : std::nullopt;
}

Result<QVariantMap> readStateOrResults(const FileSystem& host, const QString& path, FilePoints& points) {
    return baseName(path) == kStateFile ? readTrainerState(host, path, points) : readDocument(host, path);
}

History readStateAndResults(const QMap<QString, QVariantMap>& documents) {
    const QVariantMap state = documents.value(kStateFile);
    History history;
    if (const QVariant step = state.value(u"global_step"_s); isNumber(step))
        history.step = step.toLongLong();
    if (const qint64 steps = state.value(u"max_steps"_s).toLongLong(); steps > 0)
        history.maxSteps = steps;
    const QVariantMap control = state[u"stateful_callbacks"_s].toMap()[u"TrainerControl"_s].toMap()[u"args"_s].toMap();
    history.hasLeftLoop =
        (history.maxSteps && history.step >= history.maxSteps) || control[u"should_training_stop"_s].toBool();
    for (auto document = documents.begin(); document != documents.end(); ++document) {
        if (document.key().endsWith(kResults))
            history.results.insert(*document);
    }
    return history;
}

void judgeTrainerCheckpoint(Checkpoint& checkpoint, const CheckpointFiles& files, const Checkpoint* earlier) {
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
    if (states.isEmpty() || !checkpoint.isClosed)
        return;
    // One rank's file stands for the others, since there can be thousands. Where the format does not show where a
    // file ends, the same model's earlier checkpoint does.
    const FileInfo smallest = std::ranges::min(states, {}, &FileInfo::size);
    const bool isSmaller = earlier && earlier->isAdapter == checkpoint.isAdapter &&
                           earlier->weightBytes == checkpoint.weightBytes &&
                           checkpoint.optimizerBytes < earlier->optimizerBytes / 10 * 9;
    const bool isDistributed = files.hasAny(uR"(^optimizer_\d+/)"_s); // Its index is checked with the shards.
    const bool hasOptimizer = isDistributed ? files.has(uR"(^optimizer_\d+/\.metadata$)"_s) && !isSmaller
                                            : files.isWholeArchive(smallest).value_or(smallest.size > 0 && !isSmaller);
    if (hasWeights && hasOptimizer)
        checkpoint.condition =
            isDeepSpeed || files.has(uR"(^scheduler\.(pt|bin)$)"_s) ? Checkpoint::Resumable : Checkpoint::WeightsOnly;
}

} // namespace

TrainerCode huggingFaceCode() {
    return {.adjustFiles = {findStateAndResults},
            .readDocumentAndPoints = readStateOrResults,
            .readDocuments = {readStateAndResults},
            .settingsIn = {trainerArgumentsIn},
            .judgeCheckpoint = {judgeTrainerCheckpoint}};
}

} // namespace tw
