// The CSV files and JSON lines that scripts write themselves, and Lightning's `metrics.csv`.
#include "base/paths.h"
#include "formats/common/small_file.h"
#include "formats/plain/plain_csv.h"
#include "formats/plain/plain_json_lines.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr qint64 kSampledBytes = 64 * kKiB;
/// A folder with more such files holds a data set.
constexpr qsizetype kMostPlainFiles = 64;

bool isCsvName(const QString& path) {
    static const QRegularExpression suffix(uR"(\.[ct]sv(\.gz)?$)"_s, QRegularExpression::CaseInsensitiveOption);
    return suffix.match(path).hasMatch();
}

QStringList plainFilesAmong(const QList<FileInfo>& entries) {
    static const QRegularExpression suffix(uR"(/[^./][^/]*\.(jsonl|ndjson|csv|tsv)(\.gz)?$)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    QStringList paths;
    for (const FileInfo& entry : entries) {
        if (entry.kind == FileInfo::File && suffix.match(entry.path).hasMatch())
            paths += entry.path;
    }
    return paths;
}

bool namesEvaluations(const QString& path) {
    static const QRegularExpression word(u"^(?!.*train)(.*[-_.])?(eval|val|test)"_s);
    return word.match(baseName(path).toLower()).hasMatch();
}

FormatFile plainFile(const QString& path, const QString& partOf = {}, bool isNamed = false) {
    const std::string prefix = partOf.isEmpty() ? "" : baseName(path).contains("test"_L1) ? "test/" : "eval/";
    if (!isCsvName(path))
        return {.path = path, .makeParser = [=] { return std::make_unique<PlainJsonLines>(prefix); }, .partOf = partOf};
    return {.path = path,
            .makeParser = [=] { return std::make_unique<PlainCsv>(prefix, isNamed); },
            .partOf = partOf,
            .isRewritten = true};
}

/// The files whose names say that they hold a folder's metrics: the training's, and then those of its evaluations.
/// Empty if several trainings seem to share the folder.
QStringList filesOfFolder(const QList<FileInfo>& entries) {
    static const QRegularExpression usual(
        u"(^|[-_.])(metrics?|history|logs?|loss(es)?|results|progress|scalars|stats)[-_.]"_s);
    QStringList lines;
    QStringList tables;
    QStringList evaluations;
    for (const QString& path : plainFilesAmong(entries)) {
        if (usual.match(baseName(path).toLower()).hasMatch())
            (namesEvaluations(path) ? evaluations : isCsvName(path) ? tables : lines) += path;
    }
    for (QStringList* paths : {&lines, &tables}) { // The usual name wins over others that may be of anything.
        if (const QStringList named = paths->filter(u"/metrics."_s); named.size() == 1)
            *paths = named;
    }
    const QStringList& trainings = lines.size() == 1 && tables.filter(u"/metrics."_s).isEmpty() ? lines : tables;
    return trainings.size() == 1 && evaluations.size() < kMostPlainFiles ? trainings + evaluations : QStringList();
}

/// True if the start of the file has a figure of training at rising steps. Many such files hold evaluations or data.
bool showsTraining(const FileSystem& files, const QString& path) {
    static const QRegularExpression figure(
        uR"(loss|reward|score/mean|return|ppl|perplexity|(^|\W|_)lr\b|learning.rate)"_s,
        QRegularExpression::CaseInsensitiveOption);
    constexpr size_t kMostRestarts = 2;
    for (const Launch& launch : recordsAtStart(files, plainFile(path), kSampledBytes).launches) {
        for (const auto& [tag, curve] : launch.points.front().curves.asKeyValueRange()) {
            if (figure.match(tag).hasMatch() && !curve.line.isEmpty() &&
                curve.line.last().step > curve.line.first().step && curve.abandoned.size() <= kMostRestarts)
                return true;
        }
    }
    return false;
}

bool holdsPlainRun(const FileSystem& files, const QList<FileInfo>& entries) {
    const QStringList paths = filesOfFolder(entries);
    return !paths.isEmpty() && showsTraining(files, paths.first());
}

QStringList findPlainRuns(const FileSystem& files, const QList<FileInfo>& entries, bool isNamed) {
    QStringList paths = plainFilesAmong(entries);
    if (paths.size() > kMostPlainFiles)
        return {};
    paths.removeIf([&](const QString& path) {
        if (isNamed) // JSON lines with no step may be a console log.
            return !isCsvName(path) && recordsAtStart(files, plainFile(path), 16 * kSampledBytes).launches.empty();
        return namesEvaluations(path) || !showsTraining(files, path);
    });
    return paths;
}

QList<FormatFile> findPlainFiles(const FolderListing& folder) {
    static const QStringList settingsNames =
        u"hparams.yaml config.yaml config.yml config.json args.json args.yaml hparams.json params.json"_s.split(u' ');
    const QStringList paths = folder.isOneFile ? plainFilesAmong(folder.entries) : filesOfFolder(folder.entries);
    if (paths.isEmpty() || !folder.rowsFile.isEmpty())
        return {};
    QList<FormatFile> found{plainFile(paths.first(), {}, folder.isOneFile)};
    for (const QString& path : paths.mid(1))
        found += plainFile(path, paths.first());
    QStringList logs;
    for (const FileInfo& entry : folder.entries) {
        if (entry.kind == FileInfo::File && settingsNames.contains(baseName(entry.path)))
            found +=
                documentFile(entry.path, paths.first(), [](const QVariantMap& all) { return Launch{.settings = all}; });
        else if (entry.kind == FileInfo::File && entry.path.endsWith(".log"_L1))
            logs += entry.path;
    }
    found.first().console = logs.size() == 1 ? logs.first() : QString();
    return found;
}

} // namespace

Format plainRowsFormat() {
    return {.findFiles = findPlainFiles,
            .marksRun = holdsPlainRun,
            .joinFiles = withStatedTotals,
            .findRunFiles = findPlainRuns};
}

} // namespace tw
