#include "discovery/run_finder.h"

#include "base/documents.h"
#include "base/lists.h"
#include "base/paths.h"
#include "discovery/folder_walk.h"
#include "discovery/part_folders.h"
#include "discovery/reasons.h"
#include "discovery/run_folder.h"
#include "formats/databases/database_runs.h"

#include <QRegularExpression>
#include <QSet>

#include <map>

namespace tw {
namespace {

/// How far above a logging folder its run can be: `run/runs/<date>_<host>`.
constexpr int kLoggingDepth = 2;

bool isWorthEntering(const QString& name) {
    static const QSet<QString> skipped{u"node_modules"_s, u"site-packages"_s, u"__pycache__"_s};
    return !name.startsWith(u'.') && !skipped.contains(name);
}

/// Finds the known trainer's run that a folder is a part of. Each folder above is listed once, however many lie in it.
class RunsAbove {
public:
    explicit RunsAbove(const Host& host) : m_host(host) {}

    /// The folder of that run. Empty if there is none.
    QString of(const QString& folder) {
        QString child = folder;
        for (int level = 0; level < kLoggingDepth && !isRoot(child); ++level, child = parentOf(child)) {
            const Parent& parent = parentAt(parentOf(child));
            if (parent.owner && (parent.owner->ownsSubfolder(baseName(child)) || parent.eventDirs.contains(folder)))
                return parentOf(child);
        }
        return {};
    }

private:
    struct Parent {
        const Trainer* owner = nullptr;
        QStringList eventDirs;
    };

    const Parent& parentAt(const QString& folder) {
        const auto [known, isNew] = m_parents.try_emplace(folder);
        if (!isNew)
            return known->second;
        const QList<FileInfo> entries = valueOrLog(m_host.list(folder));
        if (const Trainer* owner = ownerOf(m_host, folder, entries); owner && owner != &genericTrainer()) {
            QVariantMap settings;
            for (const QString& name : owner->settingsFiles())
                settings.insert(valueOrLog(readDocument(m_host, joinPath(folder, name))));
            known->second = {owner, owner->filesOf(m_host, folder, entries, settings).eventDirs};
        }
        return known->second;
    }

    const Host& m_host;
    std::map<QString, Parent> m_parents;
};

/// Collects the folders of loggers' launches, some of which are only parts of another run.
class FoundLaunches {
public:
    void note(const QString& folder, const QList<FileInfo>& entries, const Trainer& owner, const Format* format) {
        if (format && format->repeatsIdOnResume)
            m_resumable += folder;
        m_hasAny = m_hasAny || (format && !format->launchesFolder.isEmpty());
        if (&owner != &genericTrainer())
            m_trainersRuns[folder] = entries;
    }

    void note(const QList<DatabaseRun>& runs) { m_hasAny = m_hasAny || !runs.isEmpty(); }

    [[nodiscard]] QSet<QString> partsOfOtherRuns(const Host& host) const {
        QStringList parts;
        for (const QString& folder : m_resumable)
            parts += earlierLaunchesOf(folder, m_resumable);
        LoggerFinder finder;
        for (auto run = m_trainersRuns.begin(); m_hasAny && run != m_trainersRuns.end(); ++run)
            parts += finder.launchesWritingTo(host, run.key(), *run);
        return {parts.begin(), parts.end()};
    }

private:
    bool m_hasAny = false;
    QStringList m_resumable;
    QMap<QString, QList<FileInfo>> m_trainersRuns;
};

/// True if the file is among those that are read for the run in the folder.
bool isReadWith(const Host& host, const QString& file, const QString& run) {
    RunFolder folder;
    folder.refresh(host, run, nullptr, {});
    return folder.listing().paths().contains(file);
}

Result<QString> runOfFolder(const Host& host, const QString& folder, const QList<Task>& tasks) {
    const auto entries = host.list(folder);
    if (!entries)
        return entries.problem();
    const Trainer* owner = ownerOf(host, folder, *entries);
    if (owner && owner != &genericTrainer())
        return folder;
    QList<Task> writers = tasks;
    writers.removeIf([&](const Task& task) { return task.runDir != folder && task.loggingDir != folder; });
    if (writers.size() == 1 && !writers.first().runDir.isEmpty())
        return writers.first().runDir;
    if (const auto hasSuchFolder = [&](const Format& format) { return format.ownFolders.contains(baseName(folder)); };
        std::ranges::any_of(allFormats(), hasSuchFolder)) {
        const Format* format = formatOfRun(host, host.list(parentOf(folder)).valueOr({}));
        if (format && hasSuchFolder(*format))
            return parentOf(folder);
    }
    const QString above = RunsAbove(host).of(folder);
    return above.isEmpty() && owner ? folder : above;
}

} // namespace

FoundRuns findRuns(const Host& host, const QString& root, const SearchLimits& limits) {
    FoundRuns found;
    const QString start = host.canonical(root.endsWith("/runs.swanlab"_L1) ? parentOf(root) : root);
    QSet<QString> seen{start};
    RunsAbove above(host);
    PartFinder partFinder;
    PartFolders parts;
    FoundLaunches launches;
    FolderWalk walk(host, start);
    while (const auto visit = walk.next()) {
        const auto& [folder, depth, entries] = *visit;
        const bool isDatabase = !entries && mayBeDatabase(folder) && host.has(folder, FileInfo::File);
        const DatabaseRuns logged = databaseRunsAmong(
            host, isDatabase ? QList<FileInfo>{{folder, FileInfo::File, 0, host.nowMs()}} : entries.valueOr({}),
            limits.modifiedSinceMs);
        found.folders += mapped(logged.runs, std::mem_fn(&DatabaseRun::address));
        found.problems += logged.problems;
        launches.note(logged.runs);
        if (!entries) {
            if (!isDatabase)
                found.problems += entries.problem();
            continue;
        }
        const Trainer* owner = ownerOf(host, folder, *entries);
        if (owner == &genericTrainer() && !found.folders.isEmpty() && !above.of(folder).isEmpty())
            continue;
        const Format* format = owner == &genericTrainer() ? formatOfRun(host, *entries) : nullptr;
        if (owner) {
            launches.note(folder, *entries, *owner, format);
            found.folders += folder;
            parts.insert(partFinder.find(host, folder, *entries));
        } else {
            QList<FileInfo> recent = *entries;
            recent.removeIf([&](const FileInfo& entry) { return entry.modifiedMs < limits.modifiedSinceMs; });
            found.folders += findRunFiles(host, recent, false);
        }
        QStringList children;
        for (const FileInfo& entry : *entries) {
            const QString name = baseName(entry.path);
            if (entry.kind == FileInfo::Folder && depth < limits.depth && entry.modifiedMs >= limits.modifiedSinceMs &&
                isWorthEntering(name) && !(owner && owner->ownsSubfolder(name)) &&
                !(format && format->ownFolders.contains(name)))
                children += entry.path;
        }
        const qsizetype room = qMax<qsizetype>(0, limits.folders - seen.size());
        if (const Problem cut{.kind = Problem::SearchCut, .path = start, .amount = limits.folders};
            children.size() > room && !found.problems.contains(cut))
            found.problems += cut;
        for (const QString& path : host.canonicalEntries(children.mid(0, room))) {
            if (!seen.contains(path) && !isWithin(start, path)) {
                seen += path;
                walk.add(path, depth + 1);
            }
        }
    }
    const QSet<QString> joined = launches.partsOfOtherRuns(host);
    found.folders.removeIf([&](const QString& folder) { return parts.contains(folder) || joined.contains(folder); });
    found.folders.removeDuplicates();
    std::ranges::stable_sort(found.folders, {},
                             withoutRunName); // The runs of a database stay in the order of their starts.
    return found;
}

Result<RunLocation> runAt(const Host& host, const QString& path, const QList<Task>& tasks) {
    static const QRegularExpression numbered(uR"(^(.+?)/?#([1-9]\d{0,5})$)"_s);
    Result<FileInfo> info = host.stat(path);
    if (const auto address = info ? std::nullopt : splitDatabaseAddress(path)) {
        const auto run = databaseRunAt(host, host.canonical(address->file) + u'#' + address->name);
        if (run && run->hasPointsElsewhere)
            return runAt(host, joinPath(parentOf(address->file), baseName(run->folderName)), tasks);
        if (run)
            return RunLocation{run->address, {}};
        info = run.problem();
    }
    if (const auto match = numbered.match(path); !info && match.hasMatch()) {
        auto run = runAt(host, match.captured(1), tasks);
        if (!run || run->path().isEmpty() || run->number > 0)
            return info.problem();
        (*run).number = match.captured(2).toInt();
        return run;
    }
    if (!info)
        return info.problem();
    if (info->kind == FileInfo::Other)
        return Problem{Problem::NotRegular, path};
    const QString real = host.canonical(path);
    if (info->kind == FileInfo::File && mayBeDatabase(real))
        return RunLocation();
    const auto folder = runOfFolder(host, info->kind == FileInfo::Folder ? real : parentOf(real), tasks);
    if (info->kind == FileInfo::Folder)
        return folder ? Result(RunLocation{*folder, {}}) : folder.problem();

    const QString run = folder.valueOr({});
    QList<Task> writers = tasks;
    writers.removeIf([&](const Task& task) { return task.output.path != real; });
    const QList<FileInfo> file{{real, info->kind}};
    if (writers.isEmpty() && !findRunFiles(host, file, true).isEmpty())
        return RunLocation{!run.isEmpty() && isReadWith(host, real, run) ? run : real, {}};
    if (!run.isEmpty() && (real.endsWith(".json"_L1) || real.endsWith(".jsonl"_L1) || formatOfRun(host, file)))
        return RunLocation{run, {}};
    if (const auto readable = host.readRange(real, 0, 1); !readable)
        return readable.problem();
    return RunLocation{writers.size() == 1 ? writers.first().runDir : run, real};
}

QString runName(const ClusterJob& job) { return job.name.isEmpty() ? job.id : QString(job.name + u" · "_s + job.id); }

QString runName(const QString& path) {
    for (const Trainer* trainer : allTrainers()) {
        if (const QString version = trainer->versionOf(baseName(path)); !version.isEmpty())
            return baseName(parentOf(path)) + u" · "_s + version;
    }
    static const QRegularExpression isGeneric(
        uR"(^(\d+|version_\d+|tensorboards?|tb|logs|train|validation|rank[-_]?0+|(stdout|stderr)\.log)$)"_s);
    if (isGeneric.match(baseName(path)).hasMatch() && !baseName(parentOf(path)).isEmpty())
        return baseName(parentOf(path)) + u" · "_s + baseName(path);
    return baseName(path).isEmpty() ? path : baseName(path);
}

} // namespace tw
