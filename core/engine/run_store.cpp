#include "engine/run_store.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "hosts/local/local_host.h"
#include "hosts/local/stored_file.h"

#include <QDateTime>
#include <QLockFile>
#include <QStandardPaths>
#include <QUrl>

namespace tw {
namespace {

constexpr int kVersion = 1;
constexpr int kLockWaitMs = 5000;

QVariantMap toJson(const RunRecord& record) {
    QVariantList flags;
    for (const Flag& flag : record.startedWith.flags)
        flags.append(QVariant(QVariantList{flag.name, flag.value}));
    QVariantMap environment;
    for (auto variable = record.startedWith.environment.begin(); variable != record.startedWith.environment.end();
         ++variable)
        environment[variable.key()] = *variable;
    return {{u"folder"_s, record.location.folder},
            {u"log_file"_s, record.location.logFile},
            {u"number"_s, record.location.number},
            {u"shown_run"_s, record.shownRun},
            {u"added_ms"_s, record.addedMs},
            {u"forgotten"_s, record.isForgotten},
            {u"task_log"_s, record.taskLog},
            {u"logging_dir"_s, record.loggingDir},
            {u"command"_s, record.startedWith.command},
            {u"flags"_s, flags},
            {u"environment"_s, environment},
            {u"working_folder"_s, record.startedWith.workingFolder},
            {u"task_started_ms"_s, record.taskSeenMs},
            {u"task_pid"_s, record.taskPid},
            {u"task_start_ticks"_s, record.taskTicks},
            {u"lacks_config_file"_s, record.startedWith.lacksConfigFile},
            {u"stopped_ms"_s, record.stoppedMs},
            {u"failure"_s, record.failure},
            {u"failed_ms"_s, record.failedMs},
            {u"task_other_log"_s, record.otherTaskLog},
            {u"name"_s, record.alias},
            {u"colour"_s, record.colour.value_or(-1)},
            {u"stop_reason"_s, record.stopReason},
            {u"ending"_s, record.ending ? stateName(*record.ending) : QString()},
            {u"job"_s, record.job ? QVariant(toJson(*record.job)) : QVariant()},
            {u"dismissed"_s, record.dismissed}};
}

RunRecord toRecord(const QVariantMap& object) {
    RunRecord record;
    record.location = {object[u"folder"_s].toString(), object[u"log_file"_s].toString(),
                       qMax(0, object[u"number"_s].toInt())};
    record.shownRun = object[u"shown_run"_s].toInt();
    record.addedMs = object[u"added_ms"_s].toLongLong();
    record.isForgotten = object[u"forgotten"_s].toBool();
    record.taskLog = object[u"task_log"_s].toString();
    record.loggingDir = object[u"logging_dir"_s].toString();
    record.startedWith.command = object[u"command"_s].toStringList();
    for (const auto& flag : object[u"flags"_s].toList())
        record.startedWith.flags += Flag{flag.toList().value(0).toString(), flag.toList().value(1)};
    const QVariantMap environment = object[u"environment"_s].toMap();
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        record.startedWith.environment.insert(variable.key(), variable->toString());
    record.startedWith.workingFolder = object[u"working_folder"_s].toString();
    record.taskSeenMs = object[u"task_started_ms"_s].toLongLong();
    record.taskPid = object[u"task_pid"_s].toLongLong();
    record.taskTicks = object[u"task_start_ticks"_s].toLongLong();
    record.startedWith.lacksConfigFile = object[u"lacks_config_file"_s].toBool();
    record.stoppedMs = object[u"stopped_ms"_s].toLongLong();
    record.startedWith.maskSecretsAgain(); // An earlier release knew fewer kinds of secret.
    record.failure = maskSecrets(object[u"failure"_s].toString());
    record.failedMs = object[u"failed_ms"_s].toLongLong();
    record.otherTaskLog = object[u"task_other_log"_s].toString();
    record.alias = object[u"name"_s].toString();
    if (const QVariant colour = object[u"colour"_s]; isNumber(colour) && colour.toInt() >= 0)
        record.colour = colour.toInt();
    record.stopReason = object[u"stop_reason"_s].toString();
    record.dismissed = object[u"dismissed"_s].toStringList();
    for (const State state : {State::Finished, State::Failed, State::Stopped, State::Ended}) {
        if (object[u"ending"_s].toString() == stateName(state))
            record.ending = state;
    }
    if (object[u"job"_s].typeId() == QMetaType::QVariantMap)
        record.job = jobFromJson(object[u"job"_s].toMap());
    return record;
}

QByteArray toDocument(const RunCatalog& catalog) {
    QVariantList runs;
    for (const RunRecord& record : catalog.runs)
        runs.append(toJson(record));
    QVariantMap folders;
    for (auto folder = catalog.folders.begin(); folder != catalog.folders.end(); ++folder)
        folders[folder.key()] = *folder;
    const QVariantMap document{{u"version"_s, kVersion},
                               {u"runs"_s, runs},
                               {u"folders"_s, folders},
                               {u"secret_fingerprints"_s, secretFingerprints()}};
    return jsonText(document, JsonWriter::Indented);
}

} // namespace

RunStore RunStore::of(const Host& host) const {
    const QString name = QString::fromLatin1(QUrl::toPercentEncoding(host.name(), "@"));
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
    // The stored flags come from configuration files, each of which may reach the usual limits by itself.
    const Result<QVariantMap> parsed =
        parseJsonObject(view(*bytes), {.depth = 2 * kMaxDocumentDepth, .values = bytes->size()});
    const QVariantMap root = parsed.valueOr({});
    if (!isNumber(root[u"version"_s]))
        outcome.problems += Problem{Problem::BadSyntax, m_path, parsed ? u"no version"_s : parsed.problem().detail};
    else if (root[u"version"_s].toLongLong() > kVersion)
        outcome.problems += Problem{Problem::StoreNewer, m_path};
    learnSecretFingerprints(root[u"secret_fingerprints"_s].toStringList());
    for (const auto& entry : root[u"runs"_s].toList()) {
        if (const RunRecord record = toRecord(entry.toMap()); isAbsolute(record.location.path()))
            outcome.catalog.runs.insert(record.location.path(), record);
    }

    const QVariantMap folders = root[u"folders"_s].toMap();
    for (auto folder = folders.begin(); folder != folders.end(); ++folder)
        outcome.catalog.folders.insert(folder.key(), folder->toLongLong());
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
    const QByteArray before = toDocument(outcome.catalog);
    for (const Edit& edit : edits)
        edit(outcome.catalog);
    if (const QByteArray after = toDocument(outcome.catalog); mayWrite && after != before) {
        if (const auto problem = replaceStored(m_path, after))
            outcome.problems += *problem;
    }
    return outcome;
}

RunStore::Edit notingFailure(const QString& run, const Verdict& verdict, qint64 nowMs) {
    return [run, verdict, nowMs](RunCatalog& catalog) {
        const auto record = catalog.runs.find(run);
        if (verdict.state == State::Failed && verdict.basis == Verdict::Log && record != catalog.runs.end() &&
            !record->taskLog.isEmpty() && record->failure != verdict.evidence) {
            record->failure = verdict.evidence;
            record->failedMs = nowMs;
        }
    };
}

bool isWorthRemembering(const Host& host, const Task& task) {
    const QString path = locationOf(task).path();
    return !task.isDemo && !task.sharesRunDir && !path.isEmpty() &&
           (!host.processes() || host.processes()->isLasting(path));
}

} // namespace tw
