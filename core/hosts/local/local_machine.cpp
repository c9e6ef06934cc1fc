#include "hosts/local/local_host.h"
#include "platform/posix.h"

#include <QDeadlineTimer>
#include <QLibrary>
#include <QStandardPaths>

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tw {
namespace {

constexpr int kCommandTickMs = 10;

/// Waits one tick for output. False if none came.
bool collectOutput(pollfd& pipe, QByteArray& output) {
    if (::poll(&pipe, 1, kCommandTickMs) <= 0)
        return false;
    std::array<char, 16384> buffer{};
    const ssize_t count = ::read(pipe.fd, buffer.data(), buffer.size());
    if (count > 0)
        output.append(buffer.data(), qMin<qint64>(count, CommandResult::kLargestOutput - output.size()));
    else if (count == 0)
        pipe.fd = -1; // From now on, poll only sleeps.
    return count > 0;
}

} // namespace

// Not QProcess, whose destructor waits 30 s for a child that is stuck in a driver.
CommandResult LocalHost::run(const QStringList& command, std::chrono::milliseconds timeout) const {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return {};
    const posix::Descriptor reading(ends[0]);
    const pid_t pid = posix::spawn(command, {.output = ends[1], .errors = ends[1], .flags = POSIX_SPAWN_SETPGROUP});
    const int error = errno;
    ::close(ends[1]);
    if (pid == 0) { // A limit on processes must not make an installed program look absent.
        const bool isRefused =
            (error == EAGAIN || error == ENOMEM) && !QStandardPaths::findExecutable(command.first()).isEmpty();
        return isRefused ? CommandResult{CommandResult::Failed, qt_error_string(error).toUtf8()} : CommandResult();
    }
    pollfd pipe{.fd = reading.number(), .events = POLLIN};
    QByteArray output;
    const QDeadlineTimer deadline(timeout);
    while (!deadline.hasExpired()) {
        int status = 0;
        if (collectOutput(pipe, output) || ::waitpid(pid, &status, WNOHANG) != pid)
            continue;
        while (!deadline.hasExpired() &&
               collectOutput(pipe, output)) { // It may have written once more before it ended.
        }
        return {WIFEXITED(status) && WEXITSTATUS(status) == 0 ? CommandResult::Succeeded : CommandResult::Failed,
                output};
    }
    ::kill(-pid, SIGKILL); // The number is still ours, since the child has not been reaped.
    posix::reap(pid);
    return {CommandResult::TimedOut, output};
}

QFunctionPointer LocalHost::driverFunction(const QString& library, const char* name) const {
    return QLibrary::resolve(library, name);
}

} // namespace tw
