#include "health/checkpoint.h"

#include "text/literals.h"
#include "text/paths.h"
#include "trainers/documents.h"
#include "trainers/logged_values.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QtEndian>

namespace tw {
namespace {

struct CheckpointText {
    Q_DECLARE_TR_FUNCTIONS(CheckpointText)
};

/// The files of one checkpoint, by their paths inside it.
class Contents {
public:
    Contents(const Host& host, const QString& folder) : m_host(host) { add(folder, {}); }

    [[nodiscard]] QList<FileInfo> matching(const QRegularExpression& pattern) const {
        QList<FileInfo> found;
        for (auto file = files.begin(); file != files.end(); ++file) {
            if (pattern.match(file.key()).hasMatch())
                found += *file;
        }
        return found;
    }
    [[nodiscard]] bool has(const QString& pattern) const {
        const QList<FileInfo> found = matching(QRegularExpression(pattern));
        return !found.isEmpty() && std::ranges::count(found, 0, &FileInfo::size) == 0;
    }

    [[nodiscard]] bool hasWholeWeights() const {
        static const QRegularExpression index(uR"(^[\w.]*model[\w.]*\.index\.json$)"_s);
        static const QRegularExpression single(
            uR"(^(\w+/)?(model|pytorch_model|adapter_model|pytorch_model_fsdp)\.(safetensors|bin)$)"_s);
        QList<FileInfo> weights = matching(single);
        for (const FileInfo& file : matching(index)) {
            QStringList shards;
            for (const QVariant& shard : readDocument(m_host, file.path).valueOr({}).value(u"weight_map"_s).toMap())
                shards += shard.toString();
            shards.removeDuplicates();
            for (const QString& shard : std::as_const(shards))
                weights += files.value(shard);
        }
        return !weights.isEmpty() &&
               std::ranges::all_of(weights, [this](const FileInfo& file) { return isWhole(file); });
    }

    QMap<QString, FileInfo> files;

private:
    void add(const QString& folder, const QString& prefix) {
        for (const FileInfo& entry : m_host.list(folder).valueOr({})) {
            if (entry.kind == FileInfo::File)
                files.insert(prefix + baseName(entry.path), entry);
            else if (entry.kind == FileInfo::Folder && prefix.count(u'/') < 2)
                add(entry.path, prefix + baseName(entry.path) + u'/');
        }
    }

    /// A safetensors file starts with JSON that says where each tensor ends.
    [[nodiscard]] bool isWhole(const FileInfo& file) const {
        static const QRegularExpression end(uR"("data_offsets": ?\[\d+, ?(\d{1,18})\])"_s);
        if (!file.path.endsWith(".safetensors"_L1))
            return file.size > 0;
        const QByteArray start = m_host.readRange(file.path, 0, 8).valueOr({});
        const qint64 length = start.size() == 8 ? qFromLittleEndian<qint64>(start.constData()) : 0;
        if (length <= 0 || length > file.size - 8)
            return false;
        qint64 needed = 0;
        for (const auto& match :
             end.globalMatch(QString::fromLatin1(m_host.readRange(file.path, 8, qMin(length, 16 * kMiB)).valueOr({}))))
            needed = qMax(needed, match.captured(1).toLongLong());
        return file.size - 8 - length >= needed;
    }

    const Host& m_host;
};

/// Megatron's distributed format writes its metadata last. The older one is whole once the tracker file names it.
bool isWholeMegatron(const Host& host, const Contents& contents, const Checkpoint& checkpoint) {
    if (!contents.matching(QRegularExpression(uR"(\.distcp$|common\.pt$)"_s)).isEmpty())
        return contents.has(uR"((^|/)(\.metadata|metadata\.json)$)"_s) &&
               (contents.has(uR"((^|/)\.metadata$)"_s) || !contents.has(uR"(\.distcp$)"_s));
    const QString name = u"latest_checkpointed_iteration.txt"_s;
    const QString tracker =
        contents.files.contains(name) ? contents.files[name].path : joinPath(parentOf(checkpoint.path), name);
    return contents.has(uR"(\.pt$)"_s) &&
           printedCount(view(host.readRange(tracker, 0, 32).valueOr({}).trimmed())) >= checkpoint.step;
}

void judgeTrainers(Checkpoint& checkpoint, const Contents& contents, const Checkpoint* earlier) {
    static const QRegularExpression optimizer(uR"(^optimizer(\.pt|\.bin|_\d+/.*)$|optim_states\.pt$)"_s);
    const QList<FileInfo> states = contents.matching(optimizer);
    for (const FileInfo& file : states)
        checkpoint.optimizerBytes += file.size;
    const bool isDeepSpeed = contents.has(uR"(^global_step\d+/.*model_states\.pt$)"_s);
    const bool hasWeights =
        contents.hasWholeWeights() || isDeepSpeed || contents.has(uR"(^pytorch_model_fsdp_\d+/\.metadata$)"_s);
    checkpoint.isClosed = contents.has(uR"(^trainer_state\.json$)"_s);
    const bool isCut =
        std::ranges::count(states, 0, &FileInfo::size) > 0 ||
        (earlier && earlier->condition == Checkpoint::Resumable && earlier->isAdapter == checkpoint.isAdapter &&
         checkpoint.optimizerBytes < earlier->optimizerBytes / 10 * 9);
    checkpoint.lack = !hasWeights           ? Checkpoint::Weights
                      : checkpoint.isClosed ? Checkpoint::Optimizer
                                            : Checkpoint::LastFile;
    if (hasWeights && states.isEmpty())
        checkpoint.condition = Checkpoint::WeightsOnly;
    else if (hasWeights && checkpoint.isClosed && !isCut)
        checkpoint.condition = isDeepSpeed || contents.has(uR"(^scheduler\.(pt|bin)$)"_s) ? Checkpoint::Resumable
                                                                                          : Checkpoint::WeightsOnly;
}

} // namespace

QString Checkpoint::conditionName() const {
    return u"writing incomplete weights_only resumable"_s.section(u' ', condition, condition);
}

QString Checkpoint::conditionText() const {
    const QStringList lacks{CheckpointText::tr("incomplete: its last file is missing"),
                            CheckpointText::tr("incomplete: weights missing or cut short"),
                            CheckpointText::tr("incomplete: optimizer cut short")};
    return QStringList{CheckpointText::tr("being written"), lacks.at(lack), CheckpointText::tr("weights only"),
                       CheckpointText::tr("resumable")}
        .at(condition);
}

std::optional<qint64> checkpointStepOf(const QString& name) {
    static const QRegularExpression named(uR"(^(?:(?:tmp-)?checkpoint-|iter_)?(\d{1,15})$)"_s);
    const auto match = named.match(name);
    return match.hasMatch() ? std::optional(match.captured(1).toLongLong()) : std::nullopt;
}

std::optional<Checkpoint> judgeCheckpoint(const Host& host, const FileInfo& folder, const Checkpoint* earlier) {
    const QString name = baseName(folder.path);
    const Contents contents(host, folder.path);
    Checkpoint checkpoint{.step = checkpointStepOf(name).value_or(0),
                          .path = folder.path,
                          .modifiedMs = contents.files.isEmpty() ? folder.modifiedMs : 0};
    for (const FileInfo& file : contents.files) {
        checkpoint.bytes += file.size;
        checkpoint.modifiedMs = qMax(checkpoint.modifiedMs, file.modifiedMs);
    }
    checkpoint.isAdapter = contents.has(uR"((^|/)adapter_(config\.json|model\.))"_s);
    if (name.front().isDigit()) {
        if (contents.matching(QRegularExpression(uR"(^(model|optimizer)_tp\d.*\.pt$)"_s)).isEmpty())
            return std::nullopt;
        checkpoint.isClosed = contents.files.contains(name + ".step"_L1);
    } else if (name.startsWith("iter_"_L1) ||
               !contents.matching(QRegularExpression(uR"(^iter_\d+/.*\.(distcp|pt)$)"_s)).isEmpty()) {
        checkpoint.isClosed = isWholeMegatron(host, contents, checkpoint);
    } else {
        if (!name.startsWith("tmp-"_L1))
            judgeTrainers(checkpoint, contents, earlier);
        return checkpoint;
    }
    checkpoint.condition = checkpoint.isClosed ? Checkpoint::Resumable : Checkpoint::Incomplete;
    return checkpoint;
}

std::optional<Checkpoint> newestResumable(const Checkpoints& checkpoints) {
    const auto found = std::find_if(checkpoints.rbegin(), checkpoints.rend(), [](const Checkpoint& checkpoint) {
        return checkpoint.condition == Checkpoint::Resumable;
    });
    return found == checkpoints.rend() ? std::nullopt : std::optional(*found);
}

} // namespace tw
