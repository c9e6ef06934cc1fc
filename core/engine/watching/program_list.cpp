#include "engine/watching/program_list.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/paths.h"
#include "engine/watching/watch_store.h"
#include "hosts/local/stored_file.h"
#include "platform/files.h"

#include <algorithm>

namespace tw {
namespace {

constexpr auto kProgramPrefix = "program-"_L1;
/// Of a lock that is older, Qt asks the system whether anyone holds it, instead of trusting the pid in it.
constexpr std::chrono::seconds kLockTrustTime(2);

QStringList programKindNames() { return {u"window"_s, u"watcher"_s, u"wait"_s}; }

} // namespace

QString WatchingProgram::kindName() const { return programKindNames().at(kind); }

bool WatchingProgram::covers(const HostPath& place) const {
    const HostPath folder = HostPath::parse(under);
    return under.isEmpty() || (folder.host == place.host && isWithin(place.path, folder.path));
}

QString ProgramList::pathOf(const QString& id, const char* suffix) const {
    return m_folder + u'/' + kProgramPrefix + id + QLatin1StringView(suffix);
}

std::optional<Problem> ProgramList::enter(const WatchingProgram& self) {
    m_self = self;
    if (m_isDescribed && (self.kind == WatchingProgram::Watcher || QFile::exists(pathOf(self.id, ".json"))))
        return std::nullopt;
    makeWatchFolder(m_folder);
    m_ownLock.reset();
    m_ownLock = std::make_unique<QLockFile>(pathOf(self.id, ".lock"));
    m_ownLock->tryLock();
    const QVariantMap description{{u"kind"_s, self.kindName()},
                                  {u"pid"_s, self.pid},
                                  {u"started_ms"_s, self.startedMs},
                                  {u"under"_s, self.under},
                                  {u"stop_on"_s, self.stopOn}};
    std::optional<Problem> problem = replaceStored(pathOf(self.id, ".json"), jsonText(description));
    m_isDescribed = !problem && m_ownLock->isLocked();
    if (problem)
        problem->path = m_folder;
    return problem;
}

void ProgramList::leave() {
    if (m_self)
        QFile::remove(pathOf(m_self->id, ".json"));
    m_self.reset();
    m_actingLock.reset();
    m_ownLock.reset();
}

bool ProgramList::isRunning(const QString& id) {
    QLockFile lock(pathOf(id, ".lock"));
    // Asking the system costs a write to the disk. It is needed once, since the pid may have passed to another program.
    lock.setStaleLockTime(m_proven.contains(id) ? std::chrono::seconds(0) : kLockTrustTime);
    if (!lock.tryLock() && lock.error() == QLockFile::LockFailedError) {
        m_proven += id;
        return true;
    }
    m_proven -= id;
    QFile::remove(pathOf(id, ".json"));
    return false;
}

QList<WatchingProgram> ProgramList::read() {
    QList<WatchingProgram> programs;
    if (m_self)
        programs += *m_self;
    for (const QString& name : QDir(m_folder).entryList(QDir::Files, QDir::Unsorted)) {
        const QString id = name.section(u'.', 0, 0).mid(kProgramPrefix.size());
        if (name != baseName(pathOf(id, ".lock")) || (m_self && id == m_self->id) || !isRunning(id))
            continue;
        const auto description = parseJsonObject(view(readStored(pathOf(id, ".json"), kMiB).valueOr({}))).valueOr({});
        // One that is starting or ending has no description, but may be sending a notice.
        const qsizetype kind = programKindNames().indexOf(description[u"kind"_s].toString());
        programs += WatchingProgram{kind < 0 ? WatchingProgram::Wait : WatchingProgram::Kind(kind),
                                    id,
                                    description[u"pid"_s].toLongLong(),
                                    description[u"started_ms"_s].toLongLong(),
                                    description[u"under"_s].toString(),
                                    description[u"stop_on"_s].toStringList()};
    }
    std::ranges::sort(programs, {}, [](const WatchingProgram& each) {
        return std::tuple(each.kind, !each.under.isEmpty(), each.startedMs, each.id);
    });
    return programs;
}

bool ProgramList::settleWhoActs(const QList<WatchingProgram>& programs) {
    if (!m_self || m_self->kind == WatchingProgram::Wait || programs.value(0).id != m_self->id) {
        m_actingLock.reset();
        return false;
    }
    if (!m_actingLock) {
        m_actingLock = std::make_unique<QLockFile>(m_folder + "/acting.lock"_L1);
        m_actingLock->setStaleLockTime(kLockTrustTime);
    }
    // Where no lock can be made at all, it is better that each program acts than that none does.
    return m_actingLock->isLocked() || m_actingLock->tryLock() || m_actingLock->error() != QLockFile::LockFailedError;
}

void ProgramList::askToEnd(const WatchingProgram& watcher) const {
    QFile file(pathOf(watcher.id, ".json"));
    platform::changeDespiteReaders([&] { return file.remove() || !file.exists(); });
}

bool ProgramList::isAskedToEnd() const {
    if (!m_self || m_self->kind != WatchingProgram::Watcher || !m_isDescribed)
        return false;
    const auto description = readStored(pathOf(m_self->id, ".json"), kMiB);
    return !description && description.problem().kind == Problem::Missing;
}

} // namespace tw
