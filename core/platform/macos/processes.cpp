#include "platform/processes.h"

#include <cerrno>
#include <csignal>

namespace tw::platform {

// macOS has no handle that holds on to a pid. It hands pids out in turn, so the pid could pass to another process
// only if the intended one ended, and its pid's turn came, in the microseconds between the check and the signal.
Delivery signalProcess(qint64 pid, Signal signal, const std::function<bool()>& isIntended) {
    if (pid <= 1) // Zero and below would mean whole groups, and 1 is launchd.
        return Delivery::Refused;
    if (!isIntended())
        return Delivery::Gone;
    if (::kill(pid_t(pid), signal == Signal::Force ? SIGKILL : SIGTERM) != 0)
        return errno == ESRCH ? Delivery::Gone : Delivery::Refused;
    if (signal == Signal::Polite && isIntended())
        ::kill(pid_t(pid), SIGCONT); // A job suspended with Ctrl-Z handles no signal until it runs again.
    return Delivery::Sent;
}

void prepareForLargeOutput(QProcess& /*child*/) {} // macOS widens a pipe by itself, and offers no way to ask for more.

} // namespace tw::platform
