// MLflow's file store keeps a run in `mlruns/EXPERIMENT/RUN`, with a file for each metric and for each parameter.
#include "base/documents.h"
#include "base/paths.h"
#include "base/printed_values.h"
#include "base/secrets.h"
#include "formats/common/logged_launch.h"
#include "formats/common/small_file.h"
#include "formats/mlflow/mlflow_metric.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kMlflowKeyDepth = 16;

/// The `meta.yaml` of each run among the entries. An experiment's folder has one too, but no id for a name.
QStringList metaFilesAmong(const QList<FileInfo>& entries) {
    static const QRegularExpression inRunFolder(uR"(/[0-9a-f]{32}/meta\.yaml$)"_s);
    QStringList paths;
    for (const FileInfo& entry : entries) {
        if (entry.kind == FileInfo::File && entry.path.endsWith("/meta.yaml"_L1) &&
            (inRunFolder.match(entry.path).hasMatch() ||
             std::ranges::count(entries, joinPath(parentOf(entry.path), u"params"_s), &FileInfo::path) > 0))
            paths += entry.path;
    }
    return paths;
}

bool holdsMlflowRun(const FileSystem& files, const QList<FileInfo>& entries) {
    const QStringList paths = metaFilesAmong(entries);
    if (paths.isEmpty())
        return false;
    const auto meta = readDocument(files, paths.first());
    return !meta || ((meta->contains(u"run_id"_s) || meta->contains(u"run_uuid"_s)) &&
                     meta->value(u"lifecycle_stage"_s) != u"deleted"_s);
}

Launch readMlflowMeta(const QVariantMap& meta) {
    enum Status : quint8 { Finished = 3, Failed = 4, Killed = 5 };
    LoggedLaunch launch{.name = meta[u"run_name"_s].toString(),
                        .startSeconds = meta[u"start_time"_s].toDouble() / 1000};
    const int status = meta[u"status"_s].toInt();
    if (status == Finished)
        launch.setEnd(ReportedStatus::Completed);
    else if (status == Failed)
        launch.setEnd(ReportedStatus::Failed, u"status: FAILED"_s);
    else if (status == Killed)
        launch.setEnd(ReportedStatus::Interrupted, u"status: KILLED"_s);
    return launch.records({}).launches.front();
}

/// The keys of the files under a folder. A slash in a key makes a subfolder.
QStringList keysUnder(const FileSystem& files, const QString& root) {
    QStringList keys;
    QStringList folders{root};
    for (int depth = 0; depth < kMlflowKeyDepth && !folders.isEmpty(); ++depth) {
        for (const auto& listing : files.listAll(std::exchange(folders, {}))) {
            for (const FileInfo& entry : listing.valueOr({})) {
                if (keys.size() + folders.size() >= qsizetype(FilePoints::kMostTags))
                    return keys;
                if (entry.kind == FileInfo::Folder)
                    folders += entry.path;
                else if (entry.kind == FileInfo::File && !baseName(entry.path).startsWith(u'.'))
                    keys += entry.path.mid(root.size() + 1);
            }
        }
    }
    return keys;
}

FormatFile parameterFile(const QString& meta, const QString& key) {
    static const QRegularExpression listed(
        u"^(max_steps|max_iters|max_train_steps|total_steps|output_dir|model|model_name_or_path|_name_or_path)$"_s);
    FormatFile file = smallFile(parentOf(meta) + "/params/"_L1 + key, meta, [key](const QByteArray& text) {
        return Launch{.settings = {{key, maskSecrets(key, printedSetting(QString::fromUtf8(text)))}}};
    });
    file.isNeededInLists = listed.match(key).hasMatch();
    return file;
}

QList<FormatFile> findMlflowFiles(const FolderListing& folder) {
    QList<FormatFile> found;
    for (const QString& meta : metaFilesAmong(folder.loggingEntries)) {
        found += documentFile(meta, {}, [meta](const QVariantMap& document) {
            Launch launch = readMlflowMeta(document);
            launch.artifactsFolder = joinPath(parentOf(meta), u"artifacts"_s);
            return launch;
        });
        const QString metrics = joinPath(parentOf(meta), u"metrics"_s);
        const QStringList parameters = keysUnder(folder.files, joinPath(parentOf(meta), u"params"_s));
        // The Trainer's `train_loss` is its final mean. Under its usual tags, that cannot be taken for the curve.
        const bool isTrainer = parameters.contains(u"per_device_train_batch_size"_s);
        for (const QString& key : keysUnder(folder.files, metrics)) {
            const QString tag = isTrainer && !key.startsWith(kSystemPrefix) ? trainersTagOf(key) : key;
            found += {.path = joinPath(metrics, key),
                      .makeParser = [tag] { return std::make_unique<MlflowMetric>(tag); },
                      .partOf = meta};
        }
        for (const QString& key : parameters)
            found += parameterFile(meta, key);
    }
    return found;
}

} // namespace

Format mlflowFormat() {
    return {.findFiles = findMlflowFiles,
            .marksRun = holdsMlflowRun,
            .joinFiles = withStatedTotals,
            .hasTimes = true,
            .ownFolders = {u"metrics"_s, u"params"_s, u"tags"_s, u"artifacts"_s, u"inputs"_s, u"outputs"_s}};
}

} // namespace tw
