#include "discovery/script_detector.h"

#include "base/executor.h"
#include "base/paths.h"
#include "discovery/folder_walk.h"
#include "discovery/part_folders.h"
#include "discovery/run_finder.h"
#include "model/event_name.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Enough for `RUN/<job>/<time>/tensorboards/<rank>`. Only folders that changed since the script began are entered.
constexpr int kScoutDepth = 5;
constexpr int kScoutFolders = 200;
constexpr qint64 kScoutSlackMs = 60'000;
constexpr qint64 kSecondsSlackMs = 1500;
constexpr qint64 kEagerMs = 30'000;

/// A notebook's kernel may train, but is never a job: stopping it would end much else.
bool maySuspect(const Process& process) {
    const auto program = process.isFork ? std::nullopt : programOf(process.argv);
    return program && !program->interpreter.isEmpty() && program->path.endsWith(".py"_L1) &&
           !program->path.contains("ipykernel"_L1) && !launchedBy(*program);
}

/// `setproctitle` replaces a command line by one word. So do shells and daemons: only the executable tells.
bool mayBeRetitled(const Process& process) {
    const QString title = process.argv.value(0);
    return !process.isFork && process.argv.join(QString()) == title && !title.startsWith(u'/') &&
           !title.startsWith(u'-') && !title.startsWith("ray::"_L1) && programOf({title}).has_value();
}

struct Finds {
    QString eventFolder; ///< Of its newest event file: a script may train several runs in turn.
    std::pair<qint64, qint64> newest;
    std::map<qint64, QString> recordedRuns; ///< That fit the script, by their start.
};

void search(const Host& host, const Process& process, const ProcessDetails& details, const QString& root,
            Finds& finds) {
    const Program program = programOf(process.argv).value_or(Program());
    FolderWalk walk(host, root);
    qsizetype folders = 1;
    while (const auto visit = walk.next()) {
        const auto& [folder, depth, listing] = *visit;
        const QList<FileInfo> entries = listing.valueOr({});
        for (const Trainer* trainer : allTrainers()) {
            const auto startMs = trainer->startOfScriptsRun(host, entries, program, details.machineName.name);
            if (startMs && *startMs >= process.startedMs - kSecondsSlackMs)
                finds.recordedRuns[*startMs] = folder;
        }
        for (const FileInfo& entry : entries) {
            const QString name = baseName(entry.path);
            const auto writer = entry.kind == FileInfo::File ? parseEventName(name) : std::nullopt;
            if (writer && writer->pid == details.ownPid && writer->fitsStart(process.startedMs, entry.modifiedMs) &&
                writer->isFrom(details.machineName.name) &&
                std::pair(writer->seconds, entry.modifiedMs) > finds.newest) {
                finds.eventFolder = folder;
                finds.newest = {writer->seconds, entry.modifiedMs};
            }
            if (entry.kind == FileInfo::Folder && depth < kScoutDepth && !name.startsWith(u'.') &&
                (name == "runs"_L1 || entry.modifiedMs >= process.startedMs - kScoutSlackMs) &&
                ++folders <= kScoutFolders)
                walk.add(entry.path, depth + 1);
        }
    }
}

/// `program` is what the process was started with. `remembered` is the run that it was tied to before, if any.
std::optional<ProvenScript> proofOf(const Host& host, const Process& process, const Program& program,
                                    const QString& remembered = {}) {
    const ProcessDetails details = host.processes()->inspect(process);
    const Flags flags =
        parseFlags(QStringList(program.arguments).replaceInStrings(QRegularExpression(u"^-F$"_s), u"--file_storage"_s));
    const auto named = [&](const QString& flag) { return flagValue(flags, flag).toStringList().value(0); };
    const QString loggingDir = details.environment.value(u"TENSORBOARD_LOGGING_DIR"_s);
    Finds finds;
    for (const QString& root : {named(u"output_dir"_s), named(u"logging_dir"_s), named(u"file_storage"_s), loggingDir,
                                details.workingFolder == "/"_L1 ? QString() : details.workingFolder}) {
        if (!root.isEmpty() && details.isReadable && finds.eventFolder.isEmpty())
            search(host, process, details, host.processes()->pathOf(process, joinPath(details.workingFolder, root)),
                   finds);
    }
    const bool isByPid = !finds.eventFolder.isEmpty();
    const QString found = isByPid                      ? wholeRunOf(host, finds.eventFolder)
                          : finds.recordedRuns.empty() ? remembered
                                                       : finds.recordedRuns.begin()->second;
    QString run = found.isEmpty() ? found : runAt(host, found, {}).valueOr({}).folder;
    // The Trainer's events may lie apart from its checkpoints.
    if (const QString output = named(u"output_dir"_s); isByPid && !loggingDir.isEmpty() && !output.isEmpty())
        run = host.canonical(host.processes()->pathOf(process, joinPath(details.workingFolder, output)));
    if (run.isEmpty())
        return std::nullopt;
    const Trainer* owner = ownerOf(host, run, host.list(run).valueOr({}));
    return ProvenScript{process.id.pid,       program, owner ? owner : &genericTrainer(), run, isByPid, process.userId,
                        details.workingFolder};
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
                                         std::chrono::milliseconds patience) {
    const qint64 nowMs = host->nowMs();
    const auto deadline = std::chrono::steady_clock::now() + patience;
    auto before = std::exchange(m_suspects, {});
    QList<Suspect*> begun;
    for (const Process& process : everyone) {
        const bool isRetitled = process.userId == host->currentUser().id && mayBeRetitled(process);
        if (taken.contains(process.id.pid) || !(isRetitled || maySuspect(process)))
            continue;
        const bool isNew = !before.contains(process.id);
        const bool isDue = isNew || watch.isTurnOf(process.id.pid) || nowMs - process.startedMs < kEagerMs;
        Suspect& suspect = m_suspects[process.id] = std::move(before[process.id]);
        if (isRetitled && isNew)
            suspect.isPython = baseName(host->processes()->inspect(process).executable).startsWith("python"_L1);
        // A Trainer's folder looks like any other until its arguments have been written.
        const bool isSettled = suspect.proof && suspect.proof->trainer != &genericTrainer() &&
                               (!suspect.proof->isByPid || !watch.isTurnOf(process.id.pid));
        if (!isDue || suspect.search.valid() || isSettled || !suspect.isPython)
            continue;
        // A launcher's command line still says what its retitled ranks run.
        const auto parent =
            std::ranges::find(everyone, process.parent, [](const Process& other) { return other.id.pid; });
        const auto launcher = isRetitled && parent != everyone.end() ? programOf(parent->argv) : std::nullopt;
        const Program own = programOf(process.argv).value_or(Program());
        const Program program = launcher ? launchedBy(*launcher).value_or(own) : own;
        const RunRecord* record = catalog.recordOf(process);
        const QString remembered = record && !suspect.proof ? record->location.folder : QString();
        suspect.search = executor().submit(
            [host, process, program, remembered] { return proofOf(*host, process, program, remembered); });
        begun += &suspect;
    }
    for (const Suspect* suspect : begun)
        suspect->search.wait_until(deadline);
    QList<ProvenScript> proven;
    for (auto& [id, suspect] : m_suspects) {
        if (suspect.search.valid() && suspect.search.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            if (auto proof = suspect.search.get())
                suspect.proof = std::move(proof);
        }
    }
    for (auto& [id, suspect] :
         m_suspects) { // A record that fits two processes proves nothing, now or when one has gone.
        const auto isRival = [&own = suspect](const auto& other) {
            return &other.second != &own && other.second.proof && other.second.proof->runDir == own.proof->runDir;
        };
        suspect.isDisputed = suspect.isDisputed ||
                             (suspect.proof && !suspect.proof->isByPid && std::ranges::any_of(m_suspects, isRival));
        if (suspect.proof && !suspect.isDisputed)
            proven += *suspect.proof;
    }
    return proven;
}

} // namespace tw
