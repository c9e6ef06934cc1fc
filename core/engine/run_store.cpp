#include "engine/run_store.h"

#include "base/paths.h"
#include "base/secrets.h"
#include "hosts/local/local_host.h"
#include "hosts/local/stored_file.h"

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

QJsonObject toJson(const RunRecord& record) {
    QJsonArray flags;
    for (const Flag& flag : record.startedWith.flags)
        flags.append(QJsonArray{flag.name, QJsonValue::fromVariant(flag.value)});
    QJsonObject environment;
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
            {u"command"_s, QJsonArray::fromStringList(record.startedWith.command)},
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
            {u"job"_s, record.job ? QJsonValue(toJson(*record.job)) : QJsonValue()},
            {u"dismissed"_s, QJsonArray::fromStringList(record.dismissed)}};
}

RunRecord toRecord(const QJsonObject& object) {
    RunRecord record;
    record.location = {object["folder"_L1].toString(), object["log_file"_L1].toString(),
                       qMax(0, object["number"_L1].toInt())};
    record.shownRun = object["shown_run"_L1].toInt();
    record.addedMs = object["added_ms"_L1].toInteger();
    record.isForgotten = object["forgotten"_L1].toBool();
    record.taskLog = object["task_log"_L1].toString();
    record.loggingDir = object["logging_dir"_L1].toString();
    record.startedWith.command = object["command"_L1].toVariant().toStringList();
    for (const auto& flag : object["flags"_L1].toArray())
        record.startedWith.flags += Flag{flag.toArray().at(0).toString(), flag.toArray().at(1).toVariant()};
    const QJsonObject environment = object["environment"_L1].toObject();
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        record.startedWith.environment.insert(variable.key(), variable->toString());
    record.startedWith.workingFolder = object["working_folder"_L1].toString();
    record.taskSeenMs = object["task_started_ms"_L1].toInteger();
    record.taskPid = object["task_pid"_L1].toInteger();
    record.taskTicks = object["task_start_ticks"_L1].toInteger();
    record.startedWith.lacksConfigFile = object["lacks_config_file"_L1].toBool();
    record.stoppedMs = object["stopped_ms"_L1].toInteger();
    record.startedWith.maskSecretsAgain(); // An earlier release knew fewer kinds of secret.
    record.failure = maskSecrets(object["failure"_L1].toString());
    record.failedMs = object["failed_ms"_L1].toInteger();
    record.otherTaskLog = object["task_other_log"_L1].toString();
    record.alias = object["name"_L1].toString();
    if (const int colour = object["colour"_L1].toInt(-1); colour >= 0)
        record.colour = colour;
    record.stopReason = object["stop_reason"_L1].toString();
    record.dismissed = object["dismissed"_L1].toVariant().toStringList();
    for (const State state : {State::Finished, State::Failed, State::Stopped, State::Ended}) {
        if (object["ending"_L1] == stateName(state))
            record.ending = state;
    }
    if (object["job"_L1].isObject())
        record.job = jobFromJson(object["job"_L1].toObject());
    return record;
}

QByteArray toDocument(const RunCatalog& catalog) {
    QJsonArray runs;
    for (const RunRecord& record : catalog.runs)
        runs.append(toJson(record));
    QJsonObject folders;
    for (auto folder = catalog.folders.begin(); folder != catalog.folders.end(); ++folder)
        folders[folder.key()] = *folder;
    return QJsonDocument({{u"version"_s, kVersion},
                          {u"runs"_s, runs},
                          {u"folders"_s, folders},
                          {u"secret_fingerprints"_s, QJsonArray::fromStringList(secretFingerprints())}})
        .toJson();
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
    QJsonParseError error{};
    const QJsonObject root = QJsonDocument::fromJson(*bytes, &error).object();
    if (!root["version"_L1].isDouble())
        outcome.problems += Problem{Problem::BadSyntax, m_path,
                                    error.error == QJsonParseError::NoError ? u"no version"_s : error.errorString()};
    else if (root["version"_L1].toInteger() > kVersion)
        outcome.problems += Problem{Problem::StoreNewer, m_path};
    learnSecretFingerprints(root["secret_fingerprints"_L1].toVariant().toStringList());
    for (const auto& entry : root["runs"_L1].toArray()) {
        if (const RunRecord record = toRecord(entry.toObject()); record.location.path().startsWith(u'/'))
            outcome.catalog.runs.insert(record.location.path(), record);
    }

    const QJsonObject folders = root["folders"_L1].toObject();
    for (auto folder = folders.begin(); folder != folders.end(); ++folder)
        outcome.catalog.folders.insert(folder.key(), folder->toInteger());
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
