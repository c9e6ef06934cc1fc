// Windows names a user by a security identifier (SID). A user's id here is a hash of that.
#include "base/language.h"
#include "platform/processes.h"
#include "platform/windows/opened_process.h"
#include "platform/windows/process_list.h"

#include <QCryptographicHash>
#include <QHash>
#include <QtEndian>

#include <array>
#include <mutex>

namespace tw::platform {
namespace {

struct KnownUsers {
    std::mutex mutex;
    QHash<qint64, QByteArray> sids;
    QHash<qint64, QString> names; ///< Looking one up may take a round trip to a domain's controller.
};

KnownUsers& knownUsers() {
    static KnownUsers& users = *new KnownUsers; // Never destroyed, because abandoned threads may still use it.
    return users;
}

qint64 idOfSid(PSID sid) {
    const QByteArray bytes(static_cast<const char*>(sid), ::GetLengthSid(sid));
    const qint64 id = qFromBigEndian<quint32>(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).constData());
    const std::scoped_lock lock(knownUsers().mutex);
    knownUsers().sids.insert(id, bytes);
    return id;
}

qint64 idOfAdministrators() {
    alignas(SID) std::array<char, SECURITY_MAX_SID_SIZE> sid{};
    auto size = DWORD(sid.size());
    return ::CreateWellKnownSid(WinBuiltinAdministratorsSid, nullptr, sid.data(), &size) ? idOfSid(sid.data()) : -1;
}

/// Without a name.
User userOfToken(HANDLE process) {
    Handle token;
    alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    TOKEN_ELEVATION elevation{};
    DWORD size = 0;
    if (!::OpenProcessToken(process, TOKEN_QUERY, token.receive()) ||
        !::GetTokenInformation(token.get(), TokenUser, user.data(), DWORD(user.size()), &size))
        return {};
    ::GetTokenInformation(token.get(), TokenElevation, &elevation, sizeof(elevation), &size);
    return {idOfSid(reinterpret_cast<const TOKEN_USER*>(user.data())->User.Sid), {}, elevation.TokenIsElevated != 0};
}

QString nameOfSid(QByteArray sid) {
    std::array<wchar_t, 257> name{};
    std::array<wchar_t, 257> domain{};
    auto nameSize = DWORD(name.size());
    auto domainSize = DWORD(domain.size());
    SID_NAME_USE use{};
    const bool isFound = !sid.isEmpty() && ::LookupAccountSidW(nullptr, sid.data(), name.data(), &nameSize,
                                                               domain.data(), &domainSize, &use);
    return isFound ? QString::fromWCharArray(name.data()) : QString();
}

} // namespace

User currentUser() {
    static const User user = [] {
        User own = userOfToken(::GetCurrentProcess());
        own.name = userWithId(own.id).name;
        return own;
    }();
    return user;
}

User userWithId(qint64 id) {
    KnownUsers& users = knownUsers();
    std::unique_lock lock(users.mutex);
    if (!users.names.contains(id)) {
        const QByteArray sid = users.sids.value(id);
        lock.unlock();
        const QString found = nameOfSid(sid);
        lock.lock();
        users.names.insert(id, found);
    }
    const QString name = users.names.value(id);
    return {id, name.isEmpty() ? Tr::tr("another user") : name, false};
}

qint64 ownerOfProcess(const ProcessId& id) {
    const Handle process = openProcess(id, 0);
    const User owner = process ? userOfToken(process.get()) : User();
    return owner.isAdministrator && !currentUser().isAdministrator ? idOfAdministrators() : owner.id;
}

} // namespace tw::platform
