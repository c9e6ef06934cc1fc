#include "discovery/run_folder.h"

#include "base/documents.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "formats/databases/database_runs.h"

namespace tw {

const Trainer* ownerOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries) {
    for (const Trainer* trainer : allTrainers()) {
        if (trainer->ownsFolder(host, folder, entries))
            return trainer;
    }
    return formatOfRun(host, entries) ? &genericTrainer() : nullptr;
}

std::optional<bool> isEventFileOfRun(const FileSystem& host, const Trainer& trainer, const QString& run,
                                     const QString& file) {
    if (isWithin(file, run) || trainer.versionOf(baseName(run)).isEmpty())
        return true;
    const QByteArray start = host.readRange(file, 0, 64 * kKiB).valueOr({});
    const qsizetype key = start.indexOf("\"output_dir\"");
    const qsizetype end = start.indexOf("\",", key + 13);
    if (key < 0 || end < 0)
        return std::nullopt;
    // Only the end of the path is the same inside a container, and the text may spell other letters as escapes.
    const QByteArray parent = baseName(parentOf(run)).toUtf8();
    const bool isPlain =
        std::ranges::all_of(parent, [](quint8 c) { return c > ' ' && c < 0x80 && c != '"' && c != '\\'; });
    const QByteArray named = start.left(end);
    return named.endsWith(baseName(run).toUtf8()) &&
           (!isPlain || named.chopped(baseName(run).size() + 1).endsWith(parent));
}

bool RunFolder::refresh(const Host& host, const QString& folder, const Trainer* hint, const QString& namedLoggingDir) {
    const Trainer* trainerBefore = m_trainer;
    const Problems problemsBefore = problems();
    m_listProblems.clear();
    if (hint)
        m_trainer = hint;
    if (folder.isEmpty())
        return m_trainer != trainerBefore;
    const auto entries = host.list(folder);
    const Result<FileInfo> itself = entries ? FileInfo() : statFilesAndRuns(host, {folder}).first();
    if (const FileInfo file = itself.valueOr({}); file.kind == FileInfo::File) {
        m_listing = {};
        findMetricFiles({host, {file}, {file}, {}, {}, true});
        return problems() != problemsBefore;
    }
    if (!entries) {
        m_listProblems += itself ? entries.problem() : itself.problem();
        m_listing = {{}, false, {}, m_listing.logFile, {}, {}, m_listing.parts};
        return problems() != problemsBefore;
    }
    if (m_trainer == &genericTrainer()) {
        if (const Trainer* owner = ownerOf(host, folder, *entries))
            m_trainer = owner;
    }
    const bool settingsChanged = readSettings(host, *entries);
    RunFiles files = m_trainer->filesOf(host, folder, *entries, m_settings);
    m_loggingDir = namedLoggingDir.isEmpty() ? files.loggingDir : namedLoggingDir;
    if (!files.eventDirs.contains(m_loggingDir)) {
        files.eventDirs += m_loggingDir;
        if (const auto inside = host.list(m_loggingDir).valueOr({});
            m_trainer->versionOf(baseName(folder)).isEmpty() && m_trainer->ownsFolder(host, m_loggingDir, inside))
            files.eventDirs += m_trainer->filesOf(host, m_loggingDir, inside, {}).eventDirs;
        files.eventDirs.removeDuplicates();
    }
    m_listing = {{}, true, files.rowsFile, files.logFile, files.documents, {}, m_listing.parts};
    m_listing.savedSettings = files.savedSettings;
    const QList<FileInfo> resultsBefore = std::exchange(m_resultFiles, {});
    QStringList folders = findLaunches(host, folder, *entries) + files.eventDirs + findParts(host, files.eventDirs);
    folders.removeDuplicates();
    const QList<FileInfo> logged = listLogged(host, folder, folders);
    findMetricFiles({host, *entries, logged, files.rowsFile, m_trainer->profile().rows});
    noteResults(host, *entries, logged);
    return listCompletionFiles(host, *entries) || settingsChanged || m_resultFiles != resultsBefore ||
           m_trainer != trainerBefore || problems() != problemsBefore;
}

void RunFolder::findMetricFiles(const FolderListing& folder) {
    for (const Format& format : allFormats()) {
        const bool hasConsole = !m_listing.loggersConsole.isEmpty();
        for (const FormatFile& file : format.findFiles(folder)) {
            m_listing.metricFiles.emplaceBack(file).format = &format;
            if (format.hasTimes && file.partOf.isEmpty())
                m_listing.eventFiles += file.path;
            if (!hasConsole && !file.console.isEmpty()) // The newest launch comes last.
                m_listing.loggersConsole = file.console;
        }
    }
}

QStringList RunFolder::findLaunches(const Host& host, const QString& run, const QList<FileInfo>& entries) {
    if (std::exchange(m_launchesLoggingDir, m_loggingDir) == m_loggingDir && !m_launchesDue.hasExpired())
        return m_launches;
    m_launchesDue.setRemainingTime(std::chrono::seconds(30));
    m_launches = m_trainer == &genericTrainer() ? QStringList() : m_loggerFinder.launchesWritingTo(host, run, entries);
    const Format* format =
        isLaunchFolder(m_loggingDir) ? formatOfRun(host, host.list(m_loggingDir).valueOr({})) : nullptr;
    if (format && format->repeatsIdOnResume) {
        QStringList siblings;
        for (const FileInfo& entry : host.list(parentOf(m_loggingDir)).valueOr({}))
            siblings += entry.path;
        m_launches += earlierLaunchesOf(m_loggingDir, siblings);
    }
    return m_launches;
}

bool RunFolder::readSettings(const Host& host, const QList<FileInfo>& entries) {
    QList<FileInfo> files;
    for (const QString& name : m_trainer->settingsFiles()) {
        if (const QString path = entryNamed(entries, name); !path.isEmpty())
            files += *std::ranges::find(entries, path, &FileInfo::path);
    }
    if (files == m_settingsFiles)
        return false;
    m_settingsFiles = files;
    m_settingsProblems.clear();
    QVariantMap settings;
    for (const FileInfo& file : files) {
        if (const auto document = readDocument(host, file.path))
            settings.insert(*document);
        else
            m_settingsProblems += document.problem();
    }
    if (m_settingsProblems.isEmpty() || !settings.isEmpty()) // Else it may be half rewritten: keep the last good copy.
        m_settings = maskSecrets({}, settings).toMap();
    return true;
}

bool RunFolder::listCompletionFiles(const Host& host, const QList<FileInfo>& entries) {
    const auto found =
        std::ranges::find(entries, entryNamed(entries, u"completions"_s, FileInfo::Folder), &FileInfo::path);
    // There is a file for each logged step, so the folder is listed only when it has changed.
    if (const FileInfo folder = found == entries.end() ? FileInfo() : *found;
        std::exchange(m_completionFolder, folder) == folder)
        return false;
    m_completionFiles.clear();
    for (const FileInfo& file : found == entries.end() ? QList<FileInfo>() : host.list(found->path).valueOr({})) {
        if (file.path.endsWith(".parquet"_L1))
            m_completionFiles += file.path;
    }
    return true;
}

void RunFolder::noteResults(const Host& host, const QList<FileInfo>& entries, QList<FileInfo> found) {
    for (const FileInfo& entry : entries) {
        const QString name = baseName(found.emplaceBack(entry).path);
        if (entry.kind == FileInfo::Folder &&
            (name.contains("prof"_L1) || name.contains("trace"_L1) || name.contains("predict"_L1)))
            found += host.list(entry.path).valueOr({});
    }
    for (const FileInfo& entry : found) {
        const bool isResult = isProfilerTrace(entry.path) || baseName(entry.path).contains("prediction"_L1) ||
                              baseName(parentOf(entry.path)) == "predictions"_L1;
        if (entry.kind == FileInfo::File && isResult &&
            std::ranges::count(m_resultFiles, entry.path, &FileInfo::path) == 0)
            m_resultFiles += entry;
    }
}

QStringList RunFolder::findParts(const Host& host, const QStringList& folders) {
    if (std::exchange(m_searchedFolders, folders) != folders || m_partsDue.hasExpired()) {
        m_partsDue.setRemainingTime(std::chrono::seconds(5));
        m_listing.parts.clear();
        for (const QString& folder : folders)
            m_listing.parts.insert(m_partFinder.find(host, folder, host.list(folder).valueOr({})));
        for (const QString& folder : folders) // The profile's folders are read as they are.
            m_listing.parts.remove(folder);
    }
    return m_listing.parts.keys();
}

QList<FileInfo> RunFolder::listLogged(const Host& host, const QString& run, const QStringList& folders) {
    const auto isOwn = [&](const QString& file) {
        std::optional<bool>& known = m_ownEventFiles[file];
        if (!known)
            known = isEventFileOfRun(host, *m_trainer, run, file);
        return known.value_or(true);
    };
    QList<FileInfo> found;
    for (const QString& folder : folders) {
        const auto entries = host.list(folder);
        if (!entries && splitDatabaseAddress(folder))
            found += statFilesAndRuns(host, {folder}).first().valueOr({});
        if (!entries && entries.problem().kind != Problem::Missing) {
            m_listProblems += entries.problem();
            m_listing.isComplete = false;
        }
        for (const FileInfo& entry : entries.valueOr({})) {
            if (!mayBeEventFile(baseName(entry.path)) || isOwn(entry.path))
                found += entry;
        }
    }
    return found;
}

QStringList RunListing::paths() const {
    QStringList paths = documents + savedSettings + companionLogs << logFile;
    std::ranges::transform(metricFiles, std::back_inserter(paths), &FormatFile::path);
    return paths;
}

} // namespace tw
