#include "discovery/script_scout.h"

#include "discovery/folder_walk.h"
#include "discovery/run_finder.h"
#include "events/event_name.h"
#include "host/patient.h"
#include "text/paths.h"

#include <QDateTime>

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
            if (writer && writer->pid == details.ownPid &&
                writer->seconds * 1000 >= process.startedMs - kSecondsSlackMs &&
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

std::optional<ProvenScript> proofOf(const Host& host, const Process& process) {
    const ProcessDetails details = host.inspect(process);
    const Program program = programOf(process.argv).value_or(Program());
    const Flags flags =
        parseFlags(QStringList(program.arguments).replaceInStrings(QRegularExpression(u"^-F$"_s), u"--file_storage"_s));
    const auto named = [&](const QString& flag) { return flagValue(flags, flag).toStringList().value(0); };
    Finds finds;
    for (const QString& root : {named(u"output_dir"_s), named(u"logging_dir"_s), named(u"file_storage"_s),
                                details.workingFolder == "/"_L1 ? QString() : details.workingFolder}) {
        if (!root.isEmpty() && details.isReadable && finds.eventFolder.isEmpty())
            search(host, process, details, host.pathOf(process, joinPath(details.workingFolder, root)), finds);
    }
    const bool isByPid = !finds.eventFolder.isEmpty();
    if (!isByPid && finds.recordedRuns.empty())
        return std::nullopt;
    const QString run =
        runAt(host, isByPid ? finds.eventFolder : finds.recordedRuns.begin()->second, {}).valueOr({}).folder;
    if (run.isEmpty())
        return std::nullopt;
    const Trainer* owner = ownerOf(host, run, host.list(run).valueOr({}));
    return ProvenScript{process.id.pid,       program, owner ? owner : &genericTrainer(), run, isByPid, process.userId,
                        details.workingFolder};
}

} // namespace

QList<ProvenScript> ScriptScout::look(const HostPtr& host, const QList<Process>& everyone, const QSet<qint64>& taken,
                                      const ProcessWatch& watch, std::chrono::milliseconds patience) {
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    const auto deadline = std::chrono::steady_clock::now() + patience;
    auto before = std::exchange(m_suspects, {});
    QList<Suspect*> begun;
    for (const Process& process : everyone) {
        if (taken.contains(process.id.pid) || !maySuspect(process))
            continue;
        const bool isDue =
            !before.contains(process.id) || watch.isTurnOf(process.id.pid) || nowMs - process.startedMs < kEagerMs;
        Suspect& suspect = m_suspects[process.id] = std::move(before[process.id]);
        // A Trainer's folder looks like any other until its arguments have been written.
        const bool isSettled = suspect.proof && suspect.proof->trainer != &genericTrainer() &&
                               (!suspect.proof->isByPid || !watch.isTurnOf(process.id.pid));
        if (!isDue || suspect.search.valid() || isSettled)
            continue;
        suspect.search = startErrand([host, process] { return proofOf(*host, process); });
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
