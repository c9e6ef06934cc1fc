#include "discovery/database_ties.h"

#include "base/json.h"
#include "base/paths.h"
#include "formats/databases/database_run_parser.h"
#include "formats/databases/database_runs.h"
#include "model/flags.h"
#include "model/program.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Trackio quotes the words as a shell would, leaves out the interpreter's folder, and hides the values of secrets.
bool isRecordedCommand(QString recorded, const QStringList& argv) {
    static const QRegularExpression quoting(uR"(['"\\])"_s);
    const QString own = argv.mid(1).join(u' ').remove(quoting);
    const QStringList parts = recorded.remove(quoting).section(u' ', 1).split(u"REDACTED"_s);
    if (parts.size() == 1)
        return !own.isEmpty() && own == parts.first();
    qsizetype end = 0;
    for (const QString& part : parts) {
        if (end = own.indexOf(part, end); end < 0)
            return false;
        end += part.size();
    }
    return own.startsWith(parts.first()) && own.endsWith(parts.last());
}

bool isLoggedBy(const DatabaseRun& run, const QStringList& argv) {
    const std::optional<Program> program = programOf(argv);
    if (!program || run.script.isEmpty())
        return isRecordedCommand(run.command, argv);
    const bool isPackage = baseName(run.script) == "__main__.py"_L1;
    return baseName(program->path) == baseName(run.script) ||
           (isPackage && baseName(program->path) == baseName(parentOf(run.script)) + ".py"_L1);
}

/// True if a flag gives another number than the run's setting of the same name.
bool contradictsFlags(const Host& host, const DatabaseRun& run, const QStringList& argv) {
    QVariantMap flags = settingsOf(parseFlags(argv));
    flags.removeIf([](const QVariantMap::iterator& flag) { return !isNumber(*flag); });
    if (flags.isEmpty() || run.script.isEmpty())
        return false;
    const QVariantMap settings = DatabaseRunParser::settingsOf(host, run.address);
    return std::any_of(flags.keyBegin(), flags.keyEnd(), [&](const QString& name) {
        return isNumber(settings[name]) && settings[name].toDouble() != flags.value(name).toDouble();
    });
}

bool isInDatabase(const NearbyRun& run) { return run.evidence == NearbyRun::SameProgram; }

/// The runs of databases that are still open to one job.
struct DatabaseClaim {
    FolderClaim* claim = nullptr;
    QList<NearbyRun> runs; ///< The newest first.
    std::optional<NearbyRun> chosen = {};
};

/// The run that the job was tied to before.
std::optional<NearbyRun> continuedRun(const DatabaseClaim& own) {
    const auto earlier = std::ranges::find_if(own.runs, [&](const NearbyRun& run) {
        return run.folder == own.claim->tie->logger.folder || run.folder == own.claim->earlierFolder;
    });
    return earlier == own.runs.end() ? std::nullopt : std::optional(*earlier);
}

/// The newest of the runs that fit no other job. Nothing if two of them were written at the same time: a job on
/// another machine may share the database.
std::optional<NearbyRun> unrivalledRun(const DatabaseClaim& own, const QList<DatabaseClaim>& claims) {
    QList<NearbyRun> runs = own.runs;
    runs.removeIf([&](const NearbyRun& run) {
        return own.claim->tie->disputed.contains(run.folder) || (own.chosen && run.startedMs < own.chosen->writtenMs) ||
               std::ranges::any_of(claims, [&](const DatabaseClaim& other) {
                   const bool isBusy =
                       other.chosen && other.chosen->folder != run.folder && other.chosen->writtenMs > run.startedMs;
                   return &other != &own && !isBusy &&
                          std::ranges::count(other.runs, run.folder, &NearbyRun::folder) > 0;
               });
    });
    if (runs.isEmpty() || (runs.size() > 1 && runs[1].writtenMs > runs[0].startedMs))
        return std::nullopt;
    return runs.first();
}

} // namespace

QString trackioFolderFor(const QMap<QString, QString>& environment) {
    const QString home = homeIn(environment).value_or(QString());
    const QString cache = environment.value(u"XDG_CACHE_HOME"_s, home.isEmpty() ? home : joinPath(home, u".cache"_s));
    const QString hub = environment.value(u"HF_HOME"_s, cache.isEmpty() ? cache : joinPath(cache, u"huggingface"_s));
    return environment.value(u"TRACKIO_DIR"_s, hub.isEmpty() ? hub : joinPath(withHome(hub, home), u"trackio"_s));
}

QStringList databaseRunsOf(const Host& host, const JobTraces& job) {
    QList<FileInfo> files = job.trackioFolder.isEmpty() ? QList<FileInfo>() : host.list(job.trackioFolder).valueOr({});
    for (const QString& file : job.openDatabases)
        files += {file, FileInfo::File, 0, host.nowMs()};
    QStringList addresses;
    for (const DatabaseRun& run : databaseRunsAmong(host, files, job.top.startedMs).runs)
        addresses += run.address;
    return addresses;
}

std::optional<NearbyRun> examineDatabaseRun(const Host& host, const JobTraces& job, const QString& address) {
    const DatabaseRun run = databaseRunAt(host, address).valueOr({});
    const auto command =
        std::ranges::find_if(job.commands, [&](const QStringList& argv) { return isLoggedBy(run, argv); });
    const qint64 jobMs = job.top.startedMs;
    // A run that the job has resumed was silent when the job began.
    const auto pause =
        std::ranges::find_if(run.pauses, [&](const auto& each) { return each.first < jobMs && each.second > jobMs; });
    const qint64 startedMs = pause == run.pauses.end() ? run.startMs : qMax(run.startMs, pause->second);
    const bool wasTied = job.namedFolders.contains(address);
    if (command == job.commands.end() || run.newestMs < jobMs ||
        (!wasTied && (startedMs < jobMs || run.status != ReportedStatus::None)))
        return std::nullopt;
    return NearbyRun{.folder = address,
                     .evidence = NearbyRun::SameProgram,
                     .writtenMs = run.newestMs,
                     .isLogger = true,
                     .startedMs = startedMs,
                     .isDoubtful = run.startMs < jobMs || contradictsFlags(host, run, *command)};
}

QHash<qint64, QStringList> chooseDatabaseRuns(QList<FolderClaim>& claims) {
    QList<DatabaseClaim> all;
    QSet<QString> wellFitting;
    for (FolderClaim& claim : claims) {
        DatabaseClaim& own = all.emplaceBack(DatabaseClaim{&claim, claim.runs});
        own.runs.removeIf(std::not_fn(isInDatabase));
        claim.runs.removeIf(isInDatabase);
        for (const NearbyRun& run : std::as_const(own.runs))
            wellFitting += run.isDoubtful ? QString() : run.folder;
    }
    // A script may resume a run, or change a value before it logs it. So doubt counts only where there is a better fit.
    for (DatabaseClaim& own : all) {
        const bool hasFit = !std::ranges::all_of(own.runs, &NearbyRun::isDoubtful);
        own.runs.removeIf(
            [&](const NearbyRun& run) { return run.isDoubtful && (hasFit || wellFitting.contains(run.folder)); });
        own.chosen = continuedRun(own);
    }
    for (qsizetype round = 0; round < all.size(); ++round) { // Each choice may leave another job only one run.
        bool hasChosen = false;
        for (DatabaseClaim& own : all) {
            if (const auto run = unrivalledRun(own, all); run && run != own.chosen) {
                own.chosen = run;
                hasChosen = true;
            }
        }
        if (!hasChosen)
            break;
    }
    QHash<qint64, QStringList> undecided;
    for (const DatabaseClaim& own : std::as_const(all)) {
        if (own.chosen)
            own.claim->runs.prepend(*own.chosen);
        for (const NearbyRun& run : own.runs) {
            const auto isOthers = [&](const DatabaseClaim& other) {
                return &other != &own && other.chosen && other.chosen->folder == run.folder;
            };
            if (std::ranges::any_of(all, isOthers))
                own.claim->tie->disputed += run.folder;
            else if (!own.chosen && !own.claim->tie->disputed.contains(run.folder))
                undecided[own.claim->pid] += run.folder;
        }
    }
    return undecided;
}

} // namespace tw
