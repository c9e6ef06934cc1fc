#include "discovery/script_detector.h"

#include "base/executor.h"
#include "base/paths.h"
#include "discovery/folder_walk.h"
#include "discovery/part_folders.h"
#include "discovery/python_jobs.h"
#include "discovery/run_finder.h"
#include "discovery/run_folder.h"
#include "model/event_name.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Enough for `RUN/<job>/<time>/tensorboards/<rank>`. Only folders that changed since the script began are entered.
constexpr int kScriptSearchDepth = 5;
constexpr int kScriptSearchFolders = 200;
constexpr qint64 kFolderAgeSlackMs = 60'000;
constexpr qint64 kSecondsSlackMs = 1500;
/// A script that is older is searched only at some scans.
constexpr qint64 kSearchEachScanMs = 30'000;

void explainNoScript(const Process& process, const Reasons& reasons) {
    if (process.isFork)
        reasons.onProcess(process.id.pid, "It is a fork of its parent, so no run of its own was searched for.");
    else
        reasons.onProcess(process.id.pid, "It runs no Python script, so no event file with its pid was searched for.");
}

/// Kernels and tests may write event files too. PythonJobFinder decides on those.
bool mayBeTrainingScript(const Process& process, const Reasons& reasons) {
    const auto program = process.isFork ? std::nullopt : programOf(process.argv);
    if (!program || program->interpreter.isEmpty() || !program->path.endsWith(".py"_L1))
        explainNoScript(process, reasons);
    else
        return !launchedBy(*program) && !isKernel(*program) && !runsTests(*program);
    return false;
}

struct ScriptOutputs {
    QString eventFolder; ///< Holds the script's newest event file. A script may train several runs in turn.
    std::pair<qint64, qint64> newest;       ///< The time in that file's name, and its modification time.
    std::map<qint64, QString> recordedRuns; ///< The folders whose record fits the script, by their start time.
};

void search(const Host& host, const Process& process, const ProcessDetails& details, const QString& root,
            ScriptOutputs& outputs) {
    const Program program = programOf(process.argv).value_or(Program());
    FolderWalk walk(host, root);
    qsizetype folders = 1;
    while (const auto visit = walk.next()) {
        const auto& [folder, depth, listing] = *visit;
        const QList<FileInfo> entries = valueOrLog(listing);
        for (const Trainer* trainer : allTrainers()) {
            const auto startMs = trainer->code().startOfScriptsRun(host, entries, program, details.machineName.name);
            if (startMs && *startMs >= process.startedMs - kSecondsSlackMs)
                outputs.recordedRuns[*startMs] = folder;
        }
        for (const FileInfo& entry : entries) {
            const QString name = baseName(entry.path);
            const auto writer = entry.kind == FileInfo::File ? parseEventName(name) : std::nullopt;
            if (writer && writer->pid == details.ownPid && writer->fitsStart(process.startedMs, entry.modifiedMs) &&
                writer->isFrom(details.machineName.name) &&
                std::pair(writer->seconds, entry.modifiedMs) > outputs.newest) {
                outputs.eventFolder = folder;
                outputs.newest = {writer->seconds, entry.modifiedMs};
            }
            if (entry.kind == FileInfo::Folder && depth < kScriptSearchDepth && !name.startsWith(u'.') &&
                (name == "runs"_L1 || entry.modifiedMs >= process.startedMs - kFolderAgeSlackMs) &&
                ++folders <= kScriptSearchFolders)
                walk.add(entry.path, depth + 1);
        }
    }
    if (folders > kScriptSearchFolders)
        qCDebug(discoveryLog).noquote() << "process" << process.id.pid << "- searched only" << kScriptSearchFolders
                                        << "folders under" << root;
}

/// `program` is what the process was started with. `remembered` is the run that it was tied to before, if any.
std::optional<ProvenScript> proofOf(const Host& host, const Process& process, const Program& program,
                                    const QString& remembered = {}, const Reasons& reasons = {}) {
    const qint64 pid = process.id.pid;
    const ProcessDetails details = host.processes()->inspect(process);
    if (!details.isReadable)
        reasons.onProcess(pid, "Its working folder and variables cannot be read. It belongs to %1.",
                          details.owner.name);
    const Flags flags =
        parseFlags(QStringList(program.arguments).replaceInStrings(QRegularExpression(u"^-F$"_s), u"--file_storage"_s));
    const auto named = [&](const QString& flag) { return flagValue(flags, flag).toStringList().value(0); };
    const QString loggingDir = details.environment.value(u"TENSORBOARD_LOGGING_DIR"_s);
    ScriptOutputs outputs;
    for (const QString& root : {named(u"output_dir"_s), named(u"logging_dir"_s), named(u"file_storage"_s), loggingDir,
                                isRoot(details.workingFolder) ? QString() : details.workingFolder}) {
        if (root.isEmpty() || !details.isReadable || !outputs.eventFolder.isEmpty())
            continue;
        const QString folder = host.processes()->pathOf(process, joinPath(details.workingFolder, root));
        reasons.onProcess(pid, "%1 was searched for a run that it writes.", folder);
        search(host, process, details, folder, outputs);
    }
    const bool isByPid = !outputs.eventFolder.isEmpty();
    QString found = remembered;
    if (isByPid) {
        reasons.onProcess(pid, "An event file in %1 has its pid in its name.", outputs.eventFolder);
        found = wholeRunOf(host, outputs.eventFolder);
    } else if (!outputs.recordedRuns.empty()) {
        found = outputs.recordedRuns.begin()->second;
        reasons.onProcess(pid, "The run in %1 records a start that fits it.", found);
    } else if (!found.isEmpty() && hasLoadedFramework(host, process)) {
        found.clear(); // PythonJobFinder may have guessed that folder, and knows better whether the guess still holds.
    } else if (!found.isEmpty()) {
        reasons.onProcess(pid, "Trainwatch has seen it write the run in %1 before.", found);
    }
    QString run = found.isEmpty() ? found : valueOrLog(runAt(host, found, {})).folder;
    // The Trainer's events may lie apart from its checkpoints.
    if (const QString output = named(u"output_dir"_s); isByPid && !loggingDir.isEmpty() && !output.isEmpty())
        run = host.canonical(host.processes()->pathOf(process, joinPath(details.workingFolder, output)));
    if (run.isEmpty()) {
        reasons.onProcess(pid, "No event file with its pid was found.");
        return std::nullopt;
    }
    const Trainer* owner = ownerOf(host, run, valueOrLog(host.list(run)));
    return ProvenScript{
        pid, program, owner ? owner : &genericTrainer(), run, isByPid, process.userId, details.workingFolder};
}

} // namespace

QString runWrittenBy(const Host& host, const QList<Process>& processes) {
    constexpr int kMostSearched = 4; // The wrapper, the launcher and the first ranks.
    for (int searched = 0; const Process& process : processes) {
        if (const auto proof = process.isFork || ++searched > kMostSearched ? std::nullopt : proofOf(host, process, {});
            proof && proof->isByPid)
            return proof->runDir;
    }
    return {};
}

QList<ProvenScript> ScriptDetector::look(const HostPtr& host, const QList<Process>& everyone, const QSet<qint64>& taken,
                                         const ProcessWatch& watch, const RunCatalog& catalog,
                                         std::chrono::milliseconds timeLimit) {
    const qint64 nowMs = host->nowMs();
    const auto deadline = std::chrono::steady_clock::now() + timeLimit;
    auto before = std::exchange(m_scripts, {});
    QList<Script*> begun;
    for (const Process& process : everyone) {
        const bool isRetitled = process.userId == host->currentUser().id && mayBeRetitled(process);
        if (taken.contains(process.id.pid) || !(isRetitled || mayBeTrainingScript(process, m_reasons)))
            continue;
        const bool isNew = !before.contains(process.id);
        const bool isDue = isNew || watch.isTurnOf(process.id.pid) || nowMs - process.startedMs < kSearchEachScanMs;
        Script& script = m_scripts[process.id] = std::move(before[process.id]);
        if (isRetitled && isNew)
            script.isPython = baseName(host->processes()->inspect(process).executable).startsWith("python"_L1);
        if (!script.isPython)
            explainNoScript(process, m_reasons);
        // A Trainer's folder looks like any other until its arguments have been written.
        const bool isSettled = script.proof && script.proof->trainer != &genericTrainer() &&
                               (!script.proof->isByPid || !watch.isTurnOf(process.id.pid));
        if (!isDue || script.search.valid() || isSettled || !script.isPython)
            continue;
        // A launcher's command line still says what its retitled ranks run.
        const auto parent =
            std::ranges::find(everyone, process.parent, [](const Process& other) { return other.id.pid; });
        const auto launcher = isRetitled && parent != everyone.end() ? programOf(parent->argv) : std::nullopt;
        const Program own = programOf(process.argv).value_or(Program());
        const Program program = launcher ? launchedBy(*launcher).value_or(own) : own;
        const RunRecord* record = catalog.recordOf(process);
        const QString remembered = record && !script.proof ? record->location.folder : QString();
        script.search = executor().submit([host, process, program, remembered, reasons = m_reasons] {
            return proofOf(*host, process, program, remembered, reasons);
        });
        begun += &script;
    }
    for (const Script* script : begun)
        script->search.wait_until(deadline);
    QList<ProvenScript> proven;
    for (auto& [id, script] : m_scripts) {
        if (!script.search.valid())
            continue;
        if (script.search.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            qCDebug(discoveryLog) << "process" << id.pid << "- the search for its run has not ended yet";
            m_reasons.onProcess(id.pid, "Its folders did not answer in time.");
        } else if (auto proof = script.search.get()) {
            script.proof = std::move(proof);
        }
    }
    for (auto& [id, script] : m_scripts) {
        // A record that fits two processes proves nothing, even after one of them has gone.
        const auto hasSameRun = [&own = script](const auto& other) {
            return &other.second != &own && other.second.proof && other.second.proof->runDir == own.proof->runDir;
        };
        script.isDisputed =
            script.isDisputed || (script.proof && !script.proof->isByPid && std::ranges::any_of(m_scripts, hasSameRun));
        if (script.isDisputed)
            m_reasons.onProcess(id.pid, "That run fits another process just as well, so neither is a task.");
        else if (script.proof)
            proven += *script.proof;
    }
    return proven;
}

} // namespace tw
