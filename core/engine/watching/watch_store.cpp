#include "engine/watching/watch_store.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/lists.h"
#include "base/paths.h"
#include "hosts/local/local_host.h"
#include "hosts/local/stored_file.h"
#include "platform/files.h"

#include <QDateTime>
#include <QSysInfo>
#include <QUrl>

namespace tw {
namespace {

constexpr int kWatchStateVersion = 1;
/// A program that was suspended while it held the lock must not silence the others. Each try takes a second.
constexpr int kMostLockFailures = 30;

/// Copies fields into a JSON object or out of one, so that each type lists its keys only once.
class FieldCopier {
public:
    enum Direction : quint8 { ToJson, FromJson };

    FieldCopier(Direction direction, QVariantMap& object) : m_direction(direction), m_object(object) {}

    template <typename T>
    void plain(const char* name, T& field) {
        QVariant& value = m_object[QString::fromLatin1(name)];
        if (m_direction == ToJson)
            value = QVariant::fromValue(field);
        else
            field = qvariant_cast<T>(value);
    }
    template <typename T>
    void maybe(const char* name, std::optional<T>& field) {
        QVariant& value = m_object[QString::fromLatin1(name)];
        if (m_direction == FromJson && value.isValid())
            field.emplace();
        if (field)
            copy(value, *field);
    }
    template <typename T>
    void list(const char* name, QList<T>& items) {
        QVariantList values = m_object.value(QString::fromLatin1(name)).toList();
        values.resize(qMax(values.size(), items.size()));
        items.resize(values.size());
        for (qsizetype index = 0; index < items.size(); ++index)
            copy(values[index], items[index]);
        m_object[QString::fromLatin1(name)] = values;
    }
    template <typename T>
    void map(const char* name, QMap<QString, T>& items) {
        QVariantMap values = m_object.value(QString::fromLatin1(name)).toMap();
        for (const QString& key : values.keys() + items.keys())
            copy(values[key], items[key]);
        m_object[QString::fromLatin1(name)] = values;
    }

    void fields(ToldEnding& ending) {
        plain("requeued", ending.isRequeued);
        plain("told_ms", ending.toldMs);
        plain("sign_ms", ending.signMs);
        plain("launch_ms", ending.launchMs);
        plain("outcome", ending.outcome);
    }
    void fields(ToldNews& news) {
        plain("live", news.isLive);
        plain("launch_ms", news.launchMs);
        plain("sign_ms", news.signMs);
        plain("task", news.taskKey);
        plain("told", news.told);
        maybe("ending", news.ending);
    }
    void fields(NoticeDelivery& delivery) {
        plain("sender", delivery.sender);
        plain("claimed_ms", delivery.claimedMs);
        plain("failures", delivery.failures);
        plain("done", delivery.isDone);
    }
    void fields(StoredNotice& stored) {
        plain("id", stored.notice.id);
        plain("run_id", stored.notice.runId);
        plain("run_name", stored.notice.runName);
        plain("event", stored.notice.event);
        plain("verdict", stored.notice.verdict);
        plain("title", stored.notice.title);
        plain("body", stored.notice.body);
        plain("urgent", stored.notice.isUrgent);
        maybe("step", stored.notice.step);
        plain("run_key", stored.runKey);
        plain("place", stored.place);
        plain("created_ms", stored.createdMs);
        plain("only_for_wait", stored.isOnlyForWait);
        plain("addressed", stored.isAddressed);
        map("deliveries", stored.deliveries);
    }
    void fields(StoredGuard& guard) {
        qint64 graceMs = guard.rules.stop.grace.count();
        plain("grace_ms", graceMs);
        guard.rules.stop.grace = std::chrono::milliseconds(graceMs);
        plain("awaits_save", guard.rules.stop.awaitsSave);
        plain("stop_on", guard.rules.findingKinds);
        plain("after_checkpoint", guard.rules.afterCheckpoint);
        plain("run_id", guard.runId);
        plain("place", guard.place);
        plain("stopper", guard.stopper);
        plain("reason", guard.reason);
        plain("triggered_ms", guard.triggeredMs);
    }
    void fields(WatchState& state) {
        plain("since_ms", state.sinceMs);
        map("runs", state.runs);
        list("notices", state.notices);
        map("webhook_since_ms", state.webhookSinceMs);
        map("guards", state.guards);
        map("guards_cleared_ms", state.guardsClearedMs);
        plain("met_device_rules", state.metDeviceRules);
    }

private:
    void copy(QVariant& value, qint64& number) const {
        if (m_direction == ToJson)
            value = number;
        else
            number = value.toLongLong();
    }
    template <typename T>
    void copy(QVariant& value, T& item) const {
        QVariantMap inner = value.toMap();
        FieldCopier(m_direction, inner).fields(item);
        value = inner;
    }

    Direction m_direction;
    QVariantMap& m_object;
};

QByteArray watchDocumentOf(WatchState state) {
    QVariantMap root{{u"version"_s, kWatchStateVersion}};
    FieldCopier(FieldCopier::ToJson, root).fields(state);
    return jsonText(root, JsonWriter::Indented);
}

WatchState afterEdits(WatchState state, const QList<WatchStore::Edit>& edits) {
    for (const WatchStore::Edit& edit : edits)
        edit(state);
    return state;
}

/// `marks` are the names of the empty files that markDelivered() has left.
void enterDeliveries(WatchState& state, const QStringList& marks) {
    for (const QString& mark : marks) {
        if (StoredNotice* stored = state.noticeWith(mark.section(u'.', 1, 1)))
            stored->deliveries.insert(mark.section(u'.', 2), {.isDone = true});
    }
}

} // namespace

QString watchFolderIn(const QString& dataFolder) {
    return dataFolder + "/watch/"_L1 + QString::fromLatin1(QUrl::toPercentEncoding(QSysInfo::machineHostName()));
}

void makeWatchFolder(const QString& folder) {
    QDir().mkpath(parentOf(folder));
    QDir().mkdir(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

QString WatchStore::path() const { return m_folder + "/state.json"_L1; }

bool WatchStore::markDelivered(const QString& folder, const QString& noticeId, const QString& destinationId) {
    return QFile(u"%1/delivered.%2.%3"_s.arg(folder, noticeId, destinationId)).open(QIODevice::WriteOnly);
}

void WatchStore::load() {
    const FileInfo stamp = LocalHost().stat(path()).valueOr({});
    if (std::exchange(m_stamp, stamp) == stamp && !m_readProblem)
        return;
    const auto bytes = readStored(path(), 64 * kMiB);
    const Result<QVariantMap> parsed = parseJsonObject(view(bytes.valueOr({})));
    QVariantMap root = parsed.valueOr({});
    m_readProblem.reset();
    if (!bytes && bytes.problem().kind != Problem::Missing)
        m_readProblem = bytes.problem();
    else if (bytes && !isNumber(root[u"version"_s]))
        m_readProblem = Problem{Problem::BadSyntax, path(), parsed ? u"no version"_s : parsed.problem().detail};
    else if (root[u"version"_s].toLongLong() > kWatchStateVersion)
        m_readProblem = Problem{Problem::StoreNewer, path()};
    if (!bytes || m_readProblem) // What is in memory is then the best copy.
        return;
    m_state = {};
    FieldCopier(FieldCopier::FromJson, root).fields(m_state);
    m_state = afterEdits(m_state, m_unsaved);
}

bool WatchStore::update(const QList<Edit>& edits) {
    load();
    const bool isMendable = m_readProblem && m_readProblem->kind == Problem::BadSyntax;
    m_problem = m_readProblem;
    if (m_unsaved.isEmpty() && (edits.isEmpty() || (!isMendable && afterEdits(m_state, edits) == m_state)))
        return true;
    makeWatchFolder(m_folder);
    QLockFile lock(path() + ".lock"_L1);
    // A program that was killed while it made the lock left no pid in it. A living holder's lock is never removed.
    lock.setStaleLockTime(std::chrono::seconds(2));
    platform::changeDespiteReaders(
        [&] { return lock.tryLock(std::chrono::seconds(1)) || lock.error() != QLockFile::PermissionError; });
    const bool isHeld = !lock.isLocked() && lock.error() == QLockFile::LockFailedError;
    m_lockFailures = isHeld ? m_lockFailures + 1 : 0;
    if (isHeld && m_lockFailures < kMostLockFailures)
        return false;
    load();
    QDir folder(m_folder);
    const QStringList marks = folder.entryList({u"delivered.*"_s}, QDir::Files);
    enterDeliveries(m_state, marks);
    m_state = afterEdits(m_state, edits);
    m_state.prune(QDateTime::currentMSecsSinceEpoch());
    const SaveOutcome saved = saveStored(path(), m_readProblem, watchDocumentOf(m_state));
    m_problem = saved.problem;
    m_unsaved = saved.isSaved ? QList<Edit>() : m_unsaved + edits;
    for (const QString& mark : saved.isSaved ? marks : QStringList())
        folder.remove(mark);
    if (saved.isSaved && lock.isLocked())
        m_stamp = LocalHost().stat(path()).valueOr({});
    return true;
}

} // namespace tw
