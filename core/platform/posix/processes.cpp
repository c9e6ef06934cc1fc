#include "platform/processes.h"

#include <QProcess>

#include <array>
#include <csignal>

#include <pwd.h>
#include <unistd.h>

namespace tw::platform {

User currentUser() {
    static const User user = userWithId(::geteuid());
    return user;
}

User userWithId(qint64 id) {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 16384> buffer{};
    ::getpwuid_r(uid_t(id), &entry, buffer.data(), buffer.size(), &found);
    return {id, found ? QString::fromLocal8Bit(found->pw_name) : QString::number(id), id == 0};
}

void startInOwnSession(QProcess& child) {
    child.setChildProcessModifier([] { ::setsid(); });
}

void signalChild(const QProcess& child, Signal signal) {
    if (const auto pid = pid_t(child.processId()); pid > 0)
        ::kill(::getpgid(pid) == pid ? -pid : pid, signal == Signal::Force ? SIGKILL : SIGTERM);
}

} // namespace tw::platform
