#include "discovery/run_candidates.h"

#include "base/documents.h"
#include "base/paths.h"
#include "discovery/known_log_signs.h"
#include "discovery/run_folder.h"
#include "formats/console/log_decoder.h"
#include "formats/console/log_evidence.h"
#include "model/event_name.h"

namespace tw {
namespace {

/// File names have whole seconds, and a file server's clock is not quite ours.
constexpr qint64 kNameSlackMs = 1500;
constexpr qint64 kClockSlackMs = 5LL * 60 * 1000;
/// File times come from a coarser clock than start times do.
constexpr qint64 kTickMs = 10;
constexpr qsizetype kNewestVersions = 4;
constexpr qint64 kLogBytes = 2 * kMiB;

QList<FileInfo> subfolders(const Host& host, const QString& folder) {
    QList<FileInfo> entries = valueOrLog(host.list(folder));
    entries.removeIf([](const FileInfo& entry) { return entry.kind != FileInfo::Folder; });
    return entries;
}

QStringList foldersToExamine(const Host& host, const RunQuery& query) {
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
        QList<FileInfo> folders = subfolders(host, output);
        folders.removeIf([&](const FileInfo& folder) {
            return trainerNamed(query.task.trainer).versionOf(baseName(folder.path)).isEmpty();
        });
        std::ranges::sort(folders, std::greater(), &FileInfo::modifiedMs);
        // The newest few count however old they look, since the clock may have been set forward.
        for (qsizetype rank = 0; const FileInfo& folder : std::as_const(folders)) {
            if (++rank <= kNewestVersions || folder.modifiedMs >= query.task.startedMs - kClockSlackMs)
                versions += folder.path;
        }
    }
    return versions;
}

/// Who wrote a folder's event files. `Since` and `Before` refer to the job's start. Of several, the last listed counts.
enum class Writers : quint8 { None, OthersSince, OthersBefore, OursByPid, OursByPidAndMachine };

Writers writersOf(const Host& host, const RunQuery& query, const QString& run, const RunFiles& files,
                  QStringList& ownFiles) {
    Writers writers = Writers::None;
    for (const QString& folder : files.eventDirs + (query.task.loggingDir.isEmpty() || query.addsVersion
                                                        ? QStringList()
                                                        : QStringList{query.task.loggingDir})) {
        for (const FileInfo& entry : valueOrLog(host.list(folder))) {
            const auto name = parseEventName(baseName(entry.path));
            if (!name || !name->pid ||
                isEventFileOfRun(host, trainerNamed(query.task.trainer), run, entry.path) == false)
                continue;
            // Pids repeat across machines, containers and reboots.
            const bool isSince = name->seconds * 1000 >= query.task.startedMs - kNameSlackMs;
            const bool isFromHere = name->isFrom(query.machineName.name);
            const bool isWrittenSince =
                isSince || (isFromHere && name->fitsStart(query.task.startedMs, entry.modifiedMs));
            if (isWrittenSince && query.ownPids.contains(*name->pid) && (isFromHere || !query.machineName.isCertain)) {
                writers = qMax(writers, isFromHere ? Writers::OursByPidAndMachine : Writers::OursByPid);
                ownFiles += entry.path;
            } else {
                writers = qMax(writers, isSince ? Writers::OthersSince : Writers::OthersBefore);
            }
        }
    }
    return writers;
}

/// The trainer rewrites paths and some names, but stores numbers as they were given.
bool agrees(const Task& task, const QVariantMap& settings) {
    const RunPlan stored = trainerNamed(task.trainer).planOf(settings);
    const auto nameOf = [](const QString& model) { return baseName(cleanWrittenPath(model)); };
    if (!task.model.isEmpty() && !stored.model.isEmpty() && nameOf(task.model) != nameOf(stored.model))
        return false;
    return std::ranges::all_of(task.flags, [&](const Flag& flag) {
        const QVariant given = flagValue(task.flags, flag.name);
        const QVariant kept = settings.value(flag.name);
        return !isNumber(given) || !isNumber(kept) || given.toDouble() == kept.toDouble();
    });
}

/// The name of the output folder that each launch printed. It is empty for a launch that has printed none yet.
QStringList foldersInLog(const Host& host, const QString& logFile) {
    const auto info = host.stat(logFile);
    if (logFile.isEmpty() || !info)
        return {};
    ProgressCollapser collapser;
    LogEvidence evidence(knownLogSigns());
    collapser.feed(view(logPieceAsUtf8(valueOrLog(host.readRange(logFile, 0, qMin(info->size, kLogBytes))))), evidence);
    if (const qint64 tail = qMin(info->size - kLogBytes, kLogBytes); tail > 0)
        collapser.feed(view(logPieceAsUtf8(valueOrLog(host.readRange(logFile, info->size - tail, tail)))), evidence);
    QStringList names;
    evidence.beginLaunch();
    for (const ConsoleLaunch& attempt : evidence.takeEnded()) {
        if (!attempt.command.isEmpty() || !attempt.outputDir.isEmpty())
            names += baseName(attempt.outputDir);
    }
    return names;
}

struct ExaminedFolder {
    QString path;
    Writers writers = Writers::None;
    bool isNew = false; ///< Made after the job started.
    bool agrees = false;
};

ExaminedFolder examine(const Host& host, const RunQuery& query, const QString& folder, QStringList& ownFiles) {
    const Trainer& trainer = trainerNamed(query.task.trainer);
    QVariantMap settings;
    qint64 madeMs = valueOrLog(host.stat(folder)).modifiedMs;
    for (const QString& name : trainer.settingsFiles()) {
        if (const auto info = host.stat(joinPath(folder, name))) {
            settings.insert(valueOrLog(readDocument(host, info->path)));
            madeMs = info->modifiedMs;
        }
    }
    const RunFiles files = trainer.filesOf(host, folder, valueOrLog(host.list(folder)), settings);
    return {host.canonical(folder), writersOf(host, query, folder, files, ownFiles),
            madeMs >= query.task.startedMs - kTickMs, !settings.isEmpty() && agrees(query.task, settings)};
}

using Evidence = QStringList RunCandidates::*;

void explainTie(Evidence kind, qint64 pid, const Reasons& reasons) {
    if (kind == &RunCandidates::byPid)
        reasons.onFolder(pid, "An event file in that folder has the pid of one of its processes in its name.");
    else if (kind == &RunCandidates::byLog)
        reasons.onFolder(pid, "Its log names that folder.");
    else if (kind == &RunCandidates::byEarlierTie)
        reasons.onFolder(pid, "Trainwatch has tied it to that folder before.");
    else
        reasons.onFolder(pid, "Only that folder fits how the task was started, and it fits no other task.");
}

} // namespace

RunCandidates findRunCandidates(const Host& host, const RunQuery& query) {
    const qint64 pid = query.task.id.pid;
    RunCandidates candidates;
    QList<ExaminedFolder> examined;
    Writers best = Writers::OursByPid;
    for (const QString& folder : foldersToExamine(host, query)) {
        if (host.has(folder, FileInfo::Folder))
            best = qMax(best, examined.emplaceBack(examine(host, query, folder, candidates.ownEventFiles)).writers);
    }
    if (examined.isEmpty())
        query.reasons.onFolder(pid, "No folder for its run was found. It may not have made one yet.");
    for (const ExaminedFolder& candidate : examined) {
        if (candidate.writers == best)
            candidates.byPid += candidate.path;
    }
    if (!query.addsVersion && !query.outputDir.isEmpty()) { // The flags name the folder itself, new or not.
        if (!examined.isEmpty())
            candidates.byArguments += examined.first().path;
        return candidates;
    }
    examined.removeIf([&](const ExaminedFolder& candidate) {
        if (!candidates.byPid.isEmpty())
            return candidate.writers != best;
        const bool isUnclaimed =
            candidate.writers == Writers::None || (query.lacksWriter && candidate.writers == Writers::OthersSince);
        if (!isUnclaimed)
            query.reasons.onFolder(pid, "%1 has event files of other processes.", candidate.path);
        else if (!candidate.isNew)
            query.reasons.onFolder(pid, "%1 is older than the task.", candidate.path);
        return !isUnclaimed || !candidate.isNew;
    });
    if (candidates.byPid.size() == 1 || examined.isEmpty())
        return candidates;
    // A job whose log is in use will name its folder there. Until it has, a new folder is someone else's.
    const QStringList named = foldersInLog(host, query.task.output.path);
    const bool willBeNamed = query.addsVersion && !named.isEmpty() && !query.lacksWriter;
    for (const ExaminedFolder& candidate : examined) {
        const bool isNamed = named.contains(baseName(candidate.path));
        if (isNamed)
            candidates.byLog += candidate.path;
        if (!candidate.agrees)
            query.reasons.onFolder(pid, "%1 stores no settings, or others than the task's.", candidate.path);
        else if (!isNamed && willBeNamed)
            query.reasons.onFolder(pid, "The task's log will name its folder, and has not named %1.", candidate.path);
        else
            candidates.byArguments += candidate.path;
    }
    return candidates;
}

QStringList assignRuns(const QList<RunCandidates>& jobs, const Reasons& reasons) {
    QStringList assigned(jobs.size());
    const auto assign = [&](qsizetype job, Evidence kind, const QString& folder) {
        explainTie(kind, jobs[job].pid, reasons);
        assigned[job] = folder;
    };
    // Assigns to each job the only free folder with that evidence, unless it is another job's only one too.
    const auto settleBy = [&](Evidence kind) {
        QList<QStringList> open(jobs.size());
        for (qsizetype job = 0; job < jobs.size(); ++job) {
            if (assigned[job].isEmpty())
                std::ranges::copy_if(jobs[job].*kind, std::back_inserter(open[job]), [&](const QString& folder) {
                    const QStringList& proven = jobs[job].byPid;
                    return !assigned.contains(folder) && (proven.isEmpty() || proven.contains(folder));
                });
        }
        bool settledAny = false;
        for (qsizetype job = 0; job < jobs.size(); ++job) {
            if (open[job].size() == 1 && open.count(open[job]) == 1) {
                assign(job, kind, open[job].first());
                settledAny = true;
            }
        }
        return settledAny;
    };
    for (qsizetype job = 0; job < jobs.size(); ++job) {
        const auto claimsSameFile = [&](const RunCandidates& other) {
            return &other != &jobs[job] && std::ranges::any_of(other.ownEventFiles, [&](const QString& file) {
                return jobs[job].ownEventFiles.contains(file);
            });
        };
        if (jobs[job].byPid.size() == 1 && !jobs[job].ownEventFiles.isEmpty() &&
            std::ranges::none_of(jobs, claimsSameFile))
            assign(job, &RunCandidates::byPid, jobs[job].byPid.first());
    }
    while (settleBy(&RunCandidates::byPid) || settleBy(&RunCandidates::byLog) ||
           settleBy(&RunCandidates::byEarlierTie) || settleBy(&RunCandidates::byArguments)) {
    }
    for (qsizetype job = 0; reasons.isRecording() && job < jobs.size(); ++job) {
        const RunCandidates& own = jobs[job];
        QStringList open = own.byPid + own.byLog + own.byEarlierTie + own.byArguments;
        open.removeDuplicates();
        if (assigned[job].isEmpty() && !open.isEmpty())
            reasons.onFolder(own.pid, "The evidence fits several folders, or another task as well: %1.",
                             open.join(", "_L1));
    }
    return assigned;
}

} // namespace tw
