#include "engine/run_store.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/lists.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "hosts/local/local_host.h"

#include <QUrl>

namespace tw {
namespace {

constexpr int kVersion = 1;

/// Visits each field that is stored just as it is, with its key. `record` is a RunRecord, const or not.
void forEachPlainField(auto& record, auto visit) {
    visit(u"folder"_s, record.location.folder);
    visit(u"log_file"_s, record.location.logFile);
    visit(u"number"_s, record.location.number);
    visit(u"shown_run"_s, record.shownRun);
    visit(u"added_ms"_s, record.addedMs);
    visit(u"forgotten"_s, record.isForgotten);
    visit(u"task_log"_s, record.taskLog);
    visit(u"task_other_log"_s, record.otherTaskLog);
    visit(u"logging_dir"_s, record.loggingDir);
    visit(u"command"_s, record.startedWith.command);
    visit(u"working_folder"_s, record.startedWith.workingFolder);
    visit(u"lacks_config_file"_s, record.startedWith.lacksConfigFile);
    visit(u"task_started_ms"_s, record.taskSeenMs);
    visit(u"task_pid"_s, record.taskPid);
    visit(u"task_start_ticks"_s, record.taskTicks);
    visit(u"exited_ms"_s, record.exitedMs);
    visit(u"stopped_ms"_s, record.stoppedMs);
    visit(u"stop_reason"_s, record.stopReason);
    visit(u"failure"_s, record.failure);
    visit(u"failed_ms"_s, record.failedMs);
    visit(u"name"_s, record.alias);
    visit(u"note"_s, record.annotation.note);
    visit(u"tags"_s, record.annotation.tags);
    visit(u"project"_s, record.annotation.project);
    visit(u"dismissed"_s, record.dismissed);
}

QVariantMap toJson(const RunRecord& record) {
    QVariantList flags;
    for (const Flag& flag : record.startedWith.flags)
        flags.append(QVariant(QVariantList{flag.name, flag.value}));
    QVariantMap environment;
    for (const auto& [name, value] : record.startedWith.environment.asKeyValueRange())
        environment[name] = value;
    QVariantMap object{{u"flags"_s, flags},
                       {u"environment"_s, environment},
                       {u"colour"_s, record.colour.value_or(-1)},
                       {u"ending"_s, record.ending ? stateName(*record.ending) : QString()},
                       {u"job"_s, record.job ? QVariant(toJson(*record.job)) : QVariant()}};
    if (record.exit && record.exit->isOfWindows)
        object.insert(u"exit_on_windows"_s, true);
    if (record.exit)
        object.insert({{u"exit_code"_s, record.exit->code}, {u"exit_signal"_s, record.exit->signal}});
    forEachPlainField(record, [&](const QString& key, const QVariant& value) { object[key] = value; });
    return object;
}

RunRecord toRecord(const QVariantMap& object) {
    RunRecord record;
    forEachPlainField(record, [&]<typename T>(const QString& key, T& field) { field = qvariant_cast<T>(object[key]); });
    record.location.number = qMax(0, record.location.number);
    for (const auto& flag : object[u"flags"_s].toList())
        record.startedWith.flags += Flag{flag.toList().value(0).toString(), flag.toList().value(1)};
    const QVariantMap environment = object[u"environment"_s].toMap();
    for (const auto& [name, value] : environment.asKeyValueRange())
        record.startedWith.environment.insert(name, value.toString());
    record.startedWith.maskSecretsAgain(); // An earlier release knew fewer kinds of secret.
    record.failure = maskSecrets(record.failure);
    if (const QVariant colour = object[u"colour"_s]; isNumber(colour) && colour.toInt() >= 0)
        record.colour = colour.toInt();
    for (const State state : {State::Finished, State::Failed, State::Stopped, State::Ended}) {
        if (object[u"ending"_s].toString() == stateName(state))
            record.ending = state;
    }
    if (isNumber(object[u"exit_code"_s]))
        record.exit = ProcessExit{object[u"exit_code"_s].toInt(), object[u"exit_signal"_s].toInt(),
                                  object[u"exit_on_windows"_s].toBool()};
    if (object[u"job"_s].typeId() == QMetaType::QVariantMap)
        record.job = jobFromJson(object[u"job"_s].toMap());
    return record;
}

QByteArray toDocument(const RunCatalog& catalog) {
    const QVariantList runs = mapped(catalog.runs, [](const RunRecord& record) { return QVariant(toJson(record)); });
    QVariantMap folders;
    for (auto folder = catalog.folders.begin(); folder != catalog.folders.end(); ++folder)
        folders[folder.key()] = *folder;
    QVariantList choices;
    for (const JobChoice& choice : catalog.choices)
        choices.append(QVariantMap{{u"pid"_s, choice.pid},
                                   {u"start_ticks"_s, choice.startTicks},
                                   {u"folder"_s, choice.folder},
                                   {u"log_file"_s, choice.logFile}});
    const QVariantMap document{{u"version"_s, kVersion},
                               {u"runs"_s, runs},
                               {u"folders"_s, folders},
                               {u"chosen_jobs"_s, choices},
                               {u"secret_fingerprints"_s, secretFingerprints()}};
    return jsonText(document, JsonWriter::Indented);
}

} // namespace

QString RunStore::historyFolder() const { return folder() + "/history"_L1; }

RunStore RunStore::of(const Host& host) const {
    const QString name = QString::fromLatin1(QUrl::toPercentEncoding(host.name(), "@"));
    return host.isRemote() ? RunStore(parentOf(m_path) + "/hosts/"_L1 + name + ".json"_L1) : *this;
}

QString RunStore::folder() const { return parentOf(m_path); }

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

    for (const auto& entry : root[u"chosen_jobs"_s].toList()) {
        const QVariantMap choice = entry.toMap();
        outcome.catalog.choices += JobChoice{choice[u"pid"_s].toLongLong(), choice[u"start_ticks"_s].toLongLong(),
                                             choice[u"folder"_s].toString(), choice[u"log_file"_s].toString()};
    }
    const QVariantMap folders = root[u"folders"_s].toMap();
    for (auto folder = folders.begin(); folder != folders.end(); ++folder)
        outcome.catalog.folders.insert(folder.key(), folder->toLongLong());
    return outcome;
}

RunStore::Outcome RunStore::update(const QList<Edit>& edits) const {
    const StoreLock lock(m_path);
    Outcome outcome = load();
    const QByteArray before = toDocument(outcome.catalog);
    for (const Edit& edit : edits)
        edit(outcome.catalog);
    const auto found = outcome.problems.isEmpty() ? std::nullopt : std::optional(outcome.problems.first());
    if (const QByteArray after = toDocument(outcome.catalog); found || after != before) {
        if (const auto problem = saveStored(m_path, found, after).problem)
            outcome.problems = {*problem};
    }
    return outcome;
}

bool isWorthRemembering(const Host& host, const Task& task) {
    const QString path = locationOf(task).path();
    return !task.isDemo && !task.sharesRunDir && !path.isEmpty() &&
           (!host.processes() || host.processes()->isLasting(path));
}

} // namespace tw
