#include "runs/run_clues.h"

#include "events/event_name.h"
#include "health/log_evidence.h"
#include "text/paths.h"
#include "trainers/documents.h"

namespace tw {
namespace {

/// File names have whole seconds, and a file server's clock is not quite ours.
constexpr qint64 kNameSlackMs = 1500;
constexpr qint64 kClockSlackMs = 5 * 60 * 1000LL;
constexpr qint64 kLogBytes = 2 * kMiB;

QList<FileInfo> subfolders(const Host& host, const QString& folder) {
    QList<FileInfo> entries = host.list(folder).valueOr({});
    entries.removeIf([](const FileInfo& entry) { return entry.kind != FileInfo::Folder; });
    return entries;
}

QStringList candidatesOf(const Host& host, const RunQuery& query) {
    QStringList outputs;
    if (!query.outputDir.isEmpty()) {
        outputs += query.outputDir;
    } else if (!query.defaultOutputRoot.isEmpty()) {
        for (const FileInfo& folder : subfolders(host, query.defaultOutputRoot))
            outputs += folder.path;
    }
    if (!query.addsVersion)
        return outputs;
    QStringList versions;
    for (const QString& output : outputs) {
        for (const FileInfo& folder : subfolders(host, output)) {
            if (!query.trainer->versionOf(baseName(folder.path)).isEmpty() &&
                folder.modifiedMs >= query.startedMs - kClockSlackMs)
                versions += folder.path;
        }
    }
    return versions;
}

enum class Writers : quint8 { None, Others, Ours };

Writers writersOf(const Host& host, const RunQuery& query, const RunFiles& files) {
    Writers writers = Writers::None;
    for (const QString& folder : files.eventDirs) {
        for (const FileInfo& entry : host.list(folder).valueOr({})) {
            const auto name = parseEventName(baseName(entry.path));
            if (!name || !name->pid)
                continue;
            // Pids repeat across machines, containers and reboots.
            if (query.ownPids.contains(*name->pid) && name->seconds * 1000 >= query.startedMs - kNameSlackMs &&
                (query.hasOwnMachineName || name->isFrom(host.machineName())))
                return Writers::Ours;
            writers = Writers::Others;
        }
    }
    return writers;
}

/// The trainer rewrites paths and some names, but stores numbers as they were given.
bool agrees(const Flags& flags, const QVariantMap& settings) {
    return std::ranges::all_of(flags, [&](const Flag& flag) {
        const QVariant given = flagValue(flags, flag.name);
        const QVariant stored = settings.value(flag.name);
        return !isNumber(given) || !isNumber(stored) || given.toDouble() == stored.toDouble();
    });
}

/// The folder names that the log's launches announced.
QStringList foldersInLog(const Host& host, const QString& logFile) {
    const auto info = host.stat(logFile);
    if (logFile.isEmpty() || !info)
        return {};
    LogFolder folder;
    LogEvidence evidence;
    folder.feed(view(host.readRange(logFile, 0, qMin(info->size, kLogBytes)).valueOr({})), &evidence);
    if (const qint64 tail = qMin(info->size - kLogBytes, kLogBytes); tail > 0)
        folder.feed(view(host.readRange(logFile, info->size - tail, tail).valueOr({})), &evidence);
    QStringList names;
    for (const Attempt& attempt : evidence.attempts())
        names += baseName(attempt.outputDir);
    return names;
}

} // namespace

RunClues gatherClues(const Host& host, const RunQuery& query) {
    RunClues clues;
    if (!query.addsVersion && !query.outputDir.isEmpty() && !host.has(query.outputDir, FileInfo::Folder))
        return clues;
    QStringList unclaimed;
    for (const QString& folder : candidatesOf(host, query)) {
        const QList<FileInfo> entries = host.list(folder).valueOr({});
        QVariantMap settings;
        qint64 storedMs = 0;
        for (const QString& name : query.trainer->settingsFiles()) {
            if (const auto info = host.stat(joinPath(folder, name))) {
                settings.insert(readDocument(host, info->path).valueOr({}));
                storedMs = info->modifiedMs;
            }
        }
        const QString path = host.canonical(folder);
        const Writers writers = writersOf(host, query, query.trainer->filesOf(host, folder, entries, settings));
        if (writers == Writers::Ours)
            clues.byPid += path;
        else if (!query.addsVersion && !query.outputDir.isEmpty())
            clues.byArguments += path; // The flags name the folder itself. Earlier launches may have written there.
        else if ((writers == Writers::None || query.isOrphaned) && (storedMs == 0 || storedMs >= query.startedMs)) {
            unclaimed += path;
            if (storedMs != 0 && agrees(query.flags, settings))
                clues.byArguments += path;
        }
    }
    if (clues.byPid.size() == 1 || (unclaimed.isEmpty() && clues.byPid.isEmpty()))
        return clues;
    const QStringList named = foldersInLog(host, query.logFile);
    for (const QString& path : clues.byPid.isEmpty() ? unclaimed : clues.byPid) {
        if (named.contains(baseName(path)))
            clues.byLog += path;
    }
    return clues;
}

QStringList assignRuns(const QList<RunClues>& jobs) {
    QStringList assigned(jobs.size());
    const auto settleBy = [&](QStringList RunClues::*kind) {
        QList<QStringList> open(jobs.size());
        for (qsizetype job = 0; job < jobs.size(); ++job) {
            if (assigned[job].isEmpty())
                std::ranges::copy_if(jobs[job].*kind, std::back_inserter(open[job]),
                                     [&](const QString& folder) { return !assigned.contains(folder); });
        }
        bool settledAny = false;
        for (qsizetype job = 0; job < jobs.size(); ++job) {
            if (open[job].size() == 1 && open.count(open[job]) == 1) {
                assigned[job] = open[job].first();
                settledAny = true;
            }
        }
        return settledAny;
    };
    while (settleBy(&RunClues::byPid) || settleBy(&RunClues::byLog) || settleBy(&RunClues::byArguments)) {
    }
    return assigned;
}

} // namespace tw
