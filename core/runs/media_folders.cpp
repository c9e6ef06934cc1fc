#include "runs/media_folders.h"

#include "base/named_servers.h"
#include "base/paths.h"
#include "formats/common/media_decoding.h"
#include "formats/databases/database_address.h"

#include <QRegularExpression>

#include <algorithm>

namespace tw {
namespace {

/// A model that is logged as an artifact can have any number of folders.
constexpr qsizetype kMostArtifactFolders = 200;

MediaDecoder wholeFileDecoder(const QString& folder) {
    return [folder](const FileSystem& files, const MediaItem& item, std::string_view /*bytes*/) {
        const NamedFile file{folder, item.path.mid(folder.size() + 1)};
        if (item.kind == MediaKind::Image)
            return imagesInFiles(files, {file});
        if (item.path.endsWith(".jsonl"_L1))
            return tableInFile(files, file, tableOfJsonLines);
        return tableInFile(files, file, [](std::string_view json) { return tableOfJson(json); });
    };
}

/// The database names a run's artifacts by a path of the writing machine, so they are looked for where MLflow puts them
/// by default: in `mlruns/EXPERIMENT/ID/artifacts` beside it, or in `mlartifacts` for a server.
QStringList artifactFoldersBeside(const FileSystem& files, const DatabaseAddress& run) {
    static const QRegularExpression mlflowId(u"^[0-9a-f]{32}$"_s);
    if (!mlflowId.match(run.name).hasMatch())
        return {};
    QStringList candidates;
    const QString folder = parentOf(run.file);
    for (const auto& listing : files.listAll({joinPath(folder, u"mlruns"_s), joinPath(folder, u"mlartifacts"_s)})) {
        for (const FileInfo& experiment : listing.valueOr({}))
            candidates += joinPath(experiment.path, run.name + "/artifacts"_L1);
    }
    QStringList found;
    for (const auto& info : files.statAll(candidates)) {
        if (info && info->kind == FileInfo::Folder)
            found += info->path;
    }
    return found;
}

} // namespace

bool MediaFolders::isTableArtifact(const FileSystem& files, const FileInfo& file) {
    constexpr qint64 kStartSize = 32;
    auto& [known, isTable] = m_isTable[file.path];
    if (std::exchange(known, file) != file)
        isTable = files.readRange(file.path, 0, kStartSize)
                      .valueOr({})
                      .simplified()
                      .replace(' ', "")
                      .startsWith(R"({"columns":[)");
    return isTable;
}

QList<MediaFolders::Found> MediaFolders::findArtifacts(const FileSystem& files, const QString& folder) {
    // What `log_image(key=..., step=...)` writes. Older releases have `%` for `+`, and `#` for `~`.
    static const QRegularExpression stepped(uR"(^images/(.+)[+%]step[+%](\d{1,18})[+%]timestamp[+%][^/]+\.png$)"_s);
    static const QRegularExpression image(uR"(\.(png|jpe?g|gif|bmp)$)"_s, QRegularExpression::CaseInsensitiveOption);
    QList<Found> found;
    qsizetype folderCount = 0;
    for (QStringList level{folder}; !level.isEmpty();) {
        for (const auto& listing : files.listAll(std::exchange(level, {}))) {
            for (const FileInfo& entry : listing.valueOr({})) {
                const QString name = entry.path.mid(folder.size() + 1);
                if (entry.kind == FileInfo::Folder && ++folderCount < kMostArtifactFolders)
                    level += entry.path;
                if (entry.kind != FileInfo::File)
                    continue;
                if (const auto match = stepped.match(name); match.hasMatch())
                    found += {{match.captured(1).replace(u'~', u'/').replace(u'#', u'/'), MediaKind::Image},
                              match.capturedView(2).toLongLong(),
                              folder,
                              entry};
                else if (image.match(name).hasMatch())
                    found += {{name, MediaKind::Image}, 0, folder, entry};
                else if (name.endsWith(".json"_L1) && isTableArtifact(files, entry))
                    found += {{name, MediaKind::Table}, 0, folder, entry};
            }
        }
    }
    if (folderCount >= kMostArtifactFolders)
        m_problems += {.kind = Problem::SearchCut, .path = folder, .amount = kMostArtifactFolders};
    return found;
}

QList<MediaFolders::Found> MediaFolders::findDumps(const FileSystem& files, const QString& run,
                                                   const StartCommand& start) {
    static const QRegularExpression dumpFolder(uR"(rollout|generation|^val(idation)?([_-]|$))"_s);
    static const QRegularExpression dump(uR"(/(\d{1,18})\.jsonl$)"_s);
    QMap<QString, QString> tagByFolder;
    for (const FileInfo& entry : run.isEmpty() ? QList<FileInfo>() : files.list(run).valueOr({})) {
        if (entry.kind == FileInfo::Folder && dumpFolder.match(baseName(entry.path)).hasMatch())
            tagByFolder[entry.path] = baseName(entry.path);
    }
    for (const QString& tag : {u"rollout"_s, u"validation"_s}) {
        const QString named = flagValue(start.flags, u"trainer.%1_data_dir"_s.arg(tag)).toString();
        const QString folder = cleanPath(joinPath(start.workingFolder, named));
        if ((isAbsolute(named) || (!named.isEmpty() && !start.workingFolder.isEmpty())) && mayLookUp(folder, run))
            tagByFolder[folder] = tag;
    }
    QList<Found> found;
    for (auto folder = tagByFolder.cbegin(); folder != tagByFolder.cend(); ++folder) {
        for (const FileInfo& entry : files.list(folder.key()).valueOr({})) {
            if (const auto match = dump.match(entry.path); match.hasMatch() && entry.kind == FileInfo::File)
                found += {{*folder, MediaKind::Table},
                          match.capturedView(1).toLongLong(),
                          isWithin(folder.key(), run) ? run : folder.key(),
                          entry};
        }
    }
    return found;
}

bool MediaFolders::poll(const FileSystem& files, const RunContext& context, const RunData& data) {
    if (context.depth != RunContext::Full) {
        *this = {};
        return false;
    }
    QStringList artifactFolders;
    for (const Launch& launch : data.launches) {
        if (!launch.artifactsFolder.isEmpty() && !artifactFolders.contains(launch.artifactsFolder))
            artifactFolders += launch.artifactsFolder;
    }
    const QStringList clues = artifactFolders + QStringList{data.current().end.fileName};
    if (std::exchange(m_clues, clues) == clues && !m_due.hasExpired())
        return false;
    m_due.setRemainingTime(std::chrono::seconds(5));
    const Problems problemsBefore = std::exchange(m_problems, {});
    // A command that only a log echoes is not used: what a run's files say must not lead out of its folder.
    QList<Found> found = !data.isNewest ? QList<Found>()
                                        : findDumps(files, context.record.location.folder,
                                                    data.task ? data.task->startCommand() : data.record.startedWith);
    if (const auto address = splitDatabaseAddress(data.current().end.fileName))
        artifactFolders += artifactFoldersBeside(files, *address);
    for (const QString& folder : std::as_const(artifactFolders))
        found += findArtifacts(files, folder);
    std::ranges::stable_sort(found, {}, &Found::step);
    if (std::exchange(m_found, found) == found)
        return m_problems != problemsBefore;
    m_media.clear();
    for (const Found& each : std::as_const(found)) {
        MediaSeries& series = m_media[each.tag];
        series.beginFile(each.tag.kind, each.file.path, wholeFileDecoder(each.folder));
        series.add(each.step, each.file.modifiedMs);
    }
    return true;
}

} // namespace tw
