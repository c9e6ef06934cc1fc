#include "discovery/run_store.h"

#include "host/local_host.h"
#include "host/stored_file.h"
#include "text/paths.h"
#include "text/secrets.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QStandardPaths>
#include <QUrl>

namespace tw {
namespace {

constexpr int kVersion = 1;
constexpr int kLockWaitMs = 5000;
constexpr qint64 kLongestLaunchMs = 120'000;

QJsonObject toJson(const RunMemo& memo) {
    QJsonArray flags;
    for (const Flag& flag : memo.startedWith.flags)
        flags.append(QJsonArray{flag.name, QJsonValue::fromVariant(flag.value)});
    QJsonObject environment;
    for (auto variable = memo.startedWith.environment.begin(); variable != memo.startedWith.environment.end();
         ++variable)
        environment[variable.key()] = *variable;
    return {{u"folder"_s, memo.location.folder},
            {u"log_file"_s, memo.location.logFile},
            {u"number"_s, memo.location.number},
            {u"shown_run"_s, memo.shownRun},
            {u"added_ms"_s, memo.addedMs},
            {u"forgotten"_s, memo.isForgotten},
            {u"task_log"_s, memo.taskLog},
            {u"logging_dir"_s, memo.loggingDir},
            {u"command"_s, QJsonArray::fromStringList(memo.startedWith.command)},
            {u"flags"_s, flags},
            {u"environment"_s, environment},
            {u"working_folder"_s, memo.startedWith.workingFolder},
            {u"task_started_ms"_s, memo.taskSeenMs},
            {u"task_pid"_s, memo.taskPid},
            {u"task_start_ticks"_s, memo.taskTicks},
            {u"lacks_config_file"_s, memo.startedWith.lacksConfigFile},
            {u"stopped_ms"_s, memo.stoppedMs},
            {u"failure"_s, memo.failure},
            {u"failed_ms"_s, memo.failedMs},
            {u"task_other_log"_s, memo.otherTaskLog},
            {u"name"_s, memo.alias},
            {u"colour"_s, memo.colour.value_or(-1)},
            {u"stop_reason"_s, memo.stopReason},
            {u"ending"_s, memo.ending ? stateName(*memo.ending) : QString()},
            {u"job"_s, memo.job ? QJsonValue(toJson(*memo.job)) : QJsonValue()},
            {u"dismissed"_s, QJsonArray::fromStringList(memo.dismissed)}};
}

RunMemo toMemo(const QJsonObject& object) {
    RunMemo memo;
    memo.location = {object["folder"_L1].toString(), object["log_file"_L1].toString(),
                     qMax(0, object["number"_L1].toInt())};
    memo.shownRun = object["shown_run"_L1].toInt();
    memo.addedMs = object["added_ms"_L1].toInteger();
    memo.isForgotten = object["forgotten"_L1].toBool();
    memo.taskLog = object["task_log"_L1].toString();
    memo.loggingDir = object["logging_dir"_L1].toString();
    memo.startedWith.command = object["command"_L1].toVariant().toStringList();
    for (const auto& flag : object["flags"_L1].toArray())
        memo.startedWith.flags += Flag{flag.toArray().at(0).toString(), flag.toArray().at(1).toVariant()};
    const QJsonObject environment = object["environment"_L1].toObject();
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        memo.startedWith.environment.insert(variable.key(), variable->toString());
    memo.startedWith.workingFolder = object["working_folder"_L1].toString();
    memo.taskSeenMs = object["task_started_ms"_L1].toInteger();
    memo.taskPid = object["task_pid"_L1].toInteger();
    memo.taskTicks = object["task_start_ticks"_L1].toInteger();
    memo.startedWith.lacksConfigFile = object["lacks_config_file"_L1].toBool();
    memo.stoppedMs = object["stopped_ms"_L1].toInteger();
    memo.startedWith.maskSecretsAgain(); // An earlier release knew fewer kinds of secret.
    memo.failure = maskSecrets(object["failure"_L1].toString());
    memo.failedMs = object["failed_ms"_L1].toInteger();
    memo.otherTaskLog = object["task_other_log"_L1].toString();
    memo.alias = object["name"_L1].toString();
    if (const int colour = object["colour"_L1].toInt(-1); colour >= 0)
        memo.colour = colour;
    memo.stopReason = object["stop_reason"_L1].toString();
    memo.dismissed = object["dismissed"_L1].toVariant().toStringList();
    for (const State state : {State::Finished, State::Failed, State::Stopped, State::Ended}) {
        if (object["ending"_L1] == stateName(state))
            memo.ending = state;
    }
    if (object["job"_L1].isObject())
        memo.job = jobFromJson(object["job"_L1].toObject());
    return memo;
}

QByteArray toDocument(const Memory& memory) {
    QJsonArray runs;
    for (const RunMemo& memo : memory.runs)
        runs.append(toJson(memo));
    QJsonObject folders;
    for (auto folder = memory.folders.begin(); folder != memory.folders.end(); ++folder)
        folders[folder.key()] = *folder;
    return QJsonDocument({{u"version"_s, kVersion},
                          {u"runs"_s, runs},
                          {u"folders"_s, folders},
                          {u"secret_fingerprints"_s, QJsonArray::fromStringList(secretFingerprints())}})
        .toJson();
}

} // namespace

bool RunMemo::wasWrittenBy(const Process& top) const {
    // Programs differ by a millisecond in when they think the boot was.
    constexpr qint64 kSameStartMs = 4;
    return taskPid == 0 ? qAbs(taskSeenMs - top.startedMs) <= kSameStartMs
                        : taskPid == top.id.pid && taskTicks == qint64(top.id.startTicks);
}

const RunMemo* Memory::memoOf(const Process& top) const {
    const RunMemo* latest = nullptr;
    for (const RunMemo& memo : runs) {
        if (memo.location.number == 0 && memo.wasWrittenBy(top) && (!latest || memo.addedMs > latest->addedMs))
            latest = &memo;
    }
    return latest;
}

void Memory::noteRuns(const QString& folder, int newest, int count) {
    const RunMemo before = runs.value(folder);
    if (before.location.folder.isEmpty())
        return;
    for (int number = 1; number <= count; ++number) {
        const RunLocation location{folder, before.location.logFile, number};
        if (number == newest || runs.contains(location.path()))
            continue;
        RunMemo& older = runs[location.path()] = {.location = location,
                                                  .addedMs = before.addedMs,
                                                  .taskLog = before.taskLog,
                                                  .loggingDir = before.loggingDir};
        if (number == before.shownRun) {
            older.alias = std::exchange(runs[folder].alias, {});
            older.colour = std::exchange(runs[folder].colour, std::nullopt);
            older.dismissed = std::exchange(runs[folder].dismissed, {});
        }
    }
    runs[folder].shownRun = newest;
}

void RunMemo::noteTask(const Task& task) {
    const Process top = task.processes.value(0);
    if (taskSeenMs > 0 && task.startedMs - taskSeenMs >= kLongestLaunchMs && !wasWrittenBy(top))
        dismissed.clear(); // A finding of the new launch has not been seen yet, even if it looks the same.
    taskPid = top.id.pid;
    taskTicks = qint64(top.id.startTicks);
    if (task.startedMs > stoppedMs) {
        stoppedMs = 0;
        stopReason.clear();
    }
    ending.reset();
    failure.clear();
    failedMs = 0;
    // Only what is stored, so that a memo equals itself when it is read back.
    job = task.job && task.isWholeJob() ? std::optional(jobFromJson(toJson(*task.job))) : std::nullopt;
    // What is left of a job knows less than it did: orphans lack the wrapper's command, and `tee` may be gone.
    const bool isSameLaunch = task.startedMs - taskSeenMs < kLongestLaunchMs && startedWith.flags == task.flags;
    const bool isBlind = task.isWholeJob() && task.command.isEmpty();
    if (!isBlind && (!isSameLaunch || task.command.value(1) == startedWith.command.value(1)))
        startedWith = task.startCommand();
    if (!isSameLaunch || task.output.kind == Output::File || task.output.kind == Output::Terminal) {
        taskLog = task.output.path;
        otherTaskLog = task.output.otherPath;
    }
    taskSeenMs = task.startedMs;
    loggingDir = task.loggingDir;
}

RunMemo& Memory::remember(const RunLocation& location) {
    RunMemo& memo = runs[location.path()];
    if (memo.addedMs == 0)
        memo.addedMs = QDateTime::currentMSecsSinceEpoch();
    memo.location.folder = location.folder;
    memo.location.number = location.number;
    if (!location.logFile.isEmpty())
        memo.location.logFile = location.logFile;
    memo.isForgotten = false;
    return memo;
}

void RunMemo::noteEnds(const QList<ClusterJob>& ended) {
    for (const ClusterJob& end : ended) {
        if (job && !job->isOver() && end.isSameJob(*job))
            job = jobFromJson(toJson(end));
    }
}

RunMemo& Memory::remember(const Task& task) {
    if (task.job && !task.runDir.isEmpty())
        runs.removeIf([&](const QMap<QString, RunMemo>::iterator& memo) {
            return memo->location.folder.isEmpty() && memo->job && task.job->isSameJob(*memo->job);
        });
    RunMemo& memo = remember(locationOf(task));
    memo.noteTask(task);
    return memo;
}

void Memory::noteEnds(const QList<ClusterJob>& ended) {
    constexpr int kMostUnseen = 20; // A large array can fail all at once.
    QSet<QString> known;
    for (RunMemo& memo : runs) {
        memo.noteEnds(ended);
        known += memo.job ? memo.job->id : QString();
    }
    int unseen = 0;
    for (const ClusterJob& job : ended) {
        const bool isTelling =
            job.isRay() || (job.status != ClusterJob::Completed && job.status != ClusterJob::Cancelled);
        if (!isTelling || job.logFile.isEmpty() || ++unseen > kMostUnseen || known.contains(job.id))
            continue;
        const QString log = job.errorLog();
        if (const auto old = runs.constFind(log);
            old == runs.cend() || (old->job && old->job->isOver() && old->job->submittedMs < job.submittedMs))
            remember(RunLocation{{}, log}).job = jobFromJson(toJson(job));
    }
}

QList<ClusterJob> Memory::openJobs() const {
    QList<ClusterJob> jobs;
    for (const RunMemo& memo : runs) {
        if (memo.job && !memo.job->isOver() && !memo.isForgotten)
            jobs += *memo.job;
    }
    return jobs;
}

RunStore RunStore::of(const Host& host) const {
    const QString name = QString::fromLatin1(QUrl::toPercentEncoding(host.place(), "@"));
    return host.isRemote() ? RunStore(parentOf(m_path) + "/hosts/"_L1 + name + ".json"_L1) : *this;
}

QString RunStore::defaultPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/trainwatch/runs.json"_L1;
}

FileInfo RunStore::stamp() const { return LocalHost().stat(m_path).valueOr({}); }

RunStore::Outcome RunStore::load() const {
    Outcome outcome;
    const auto bytes = readStored(m_path, 256 * kMiB);
    if (!bytes) {
        if (bytes.problem().kind != Problem::Missing)
            outcome.problems += bytes.problem();
        return outcome;
    }
    QJsonParseError error{};
    const QJsonObject root = QJsonDocument::fromJson(*bytes, &error).object();
    if (!root["version"_L1].isDouble())
        outcome.problems += Problem{Problem::BadSyntax, m_path,
                                    error.error == QJsonParseError::NoError ? u"no version"_s : error.errorString()};
    else if (root["version"_L1].toInteger() > kVersion)
        outcome.problems += Problem{Problem::StoreNewer, m_path};
    learnSecretFingerprints(root["secret_fingerprints"_L1].toVariant().toStringList());
    for (const auto& entry : root["runs"_L1].toArray()) {
        if (const RunMemo memo = toMemo(entry.toObject()); memo.location.path().startsWith(u'/'))
            outcome.memory.runs.insert(memo.location.path(), memo);
    }

    const QJsonObject folders = root["folders"_L1].toObject();
    for (auto folder = folders.begin(); folder != folders.end(); ++folder)
        outcome.memory.folders.insert(folder.key(), folder->toInteger());
    return outcome;
}

RunStore::Outcome RunStore::update(const QList<Edit>& edits) const {
    QDir().mkpath(parentOf(m_path));
    QLockFile lock(m_path + ".lock"_L1);
    // Without the lock an edit could be lost to another one; giving up would lose it for certain.
    lock.tryLock(kLockWaitMs);
    Outcome outcome = load();
    bool mayWrite = outcome.problems.isEmpty();
    if (!mayWrite && outcome.problems.first().kind == Problem::BadSyntax) {
        if (const auto moved = setAside(m_path)) {
            outcome.problems = {*moved};
            mayWrite = true;
        }
    }
    const QByteArray before = toDocument(outcome.memory);
    for (const Edit& edit : edits)
        edit(outcome.memory);
    if (const QByteArray after = toDocument(outcome.memory); mayWrite && after != before) {
        if (const auto problem = replaceStored(m_path, after))
            outcome.problems += *problem;
    }
    return outcome;
}

RunStore::Edit notingFailure(const QString& run, const Verdict& verdict, qint64 nowMs) {
    return [run, verdict, nowMs](Memory& memory) {
        const auto memo = memory.runs.find(run);
        if (verdict.state == State::Failed && verdict.basis == Verdict::Log && memo != memory.runs.end() &&
            !memo->taskLog.isEmpty() && memo->failure != verdict.evidence) {
            memo->failure = verdict.evidence;
            memo->failedMs = nowMs;
        }
    };
}

bool isWorthRemembering(const Host& host, const Task& task) {
    const QString path = locationOf(task).path();
    return !task.isDemo && !task.sharesRunDir && !path.isEmpty() && host.isLasting(path);
}

} // namespace tw
