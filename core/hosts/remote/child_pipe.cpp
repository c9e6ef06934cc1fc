#include "hosts/remote/child_pipe.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tw {

ChildPipe::ChildPipe(const QStringList& command, const QStringList& variables, bool isDetached) {
    std::array<int, 2> stream{};
    std::array<int, 2> errors{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, stream.data()) != 0)
        return;
    m_stream = std::make_unique<posix::Descriptor>(stream[0]);
    const posix::Descriptor theirStream(stream[1]);
    if (::pipe2(errors.data(), O_CLOEXEC) != 0)
        return;
    m_errors = std::make_unique<posix::Descriptor>(errors[0]);
    const posix::Descriptor theirErrors(errors[1]);
    ::fcntl(errors[0], F_SETFL, O_NONBLOCK);
    m_pid = posix::spawn(command, {.input = stream[1],
                                   .output = stream[1],
                                   .errors = errors[1],
                                   .flags = short(isDetached ? POSIX_SPAWN_SETSID : 0),
                                   .variables = variables});
}

ChildPipe::~ChildPipe() {
    if (!hasStarted())
        return;
    // The number is still ours, since the child has not been reaped. A detached one's group has its password dialog.
    ::kill(::getpgid(m_pid) == m_pid ? -m_pid : m_pid, SIGTERM);
    posix::reap(m_pid);
}

bool ChildPipe::readComplaints() {
    constexpr qsizetype kKept = 2 * kKiB;
    std::array<char, 4096> bytes{};
    const ssize_t count = m_errors ? ::read(m_errors->number(), bytes.data(), bytes.size()) : -1;
    if (count > 0)
        m_stderrText = m_stderrText.append(bytes.data(), count).right(kKept);
    else if (count == 0)
        m_errors.reset();
    return count > 0;
}

QString ChildPipe::stderrText() {
    constexpr int kLastWordsMs = 200; // They may follow the end of the output.
    for (int turn = 0; m_errors && turn < 64; ++turn) {
        pollfd errors{.fd = m_errors->number(), .events = POLLIN};
        if (::poll(&errors, 1, kLastWordsMs) <= 0 || !readComplaints())
            break;
    }
    return QString::fromUtf8(m_stderrText);
}

qsizetype ChildPipe::takeComplaints(const QByteArray& text) {
    const qsizetype count = m_stderrText.count(text);
    m_stderrText.replace(text, QByteArray());
    return count;
}

std::optional<QByteArrayView> ChildPipe::exchange(int wake, std::chrono::milliseconds wait) {
    if (!hasStarted())
        return std::nullopt;
    const int stream = m_stream->number();
    std::array<pollfd, 3> events{{{.fd = stream, .events = short(POLLIN | (m_unsent.isEmpty() ? 0 : POLLOUT))},
                                  {.fd = m_errors ? m_errors->number() : -1, .events = POLLIN},
                                  {.fd = wake, .events = POLLIN}}};
    ::poll(events.data(), events.size(), int(wait.count()));
    if (events[1].revents != 0)
        readComplaints();
    if ((events[0].revents & POLLOUT) != 0) {
        const ssize_t sent = ::send(stream, m_unsent.constData(), size_t(m_unsent.size()), MSG_DONTWAIT | MSG_NOSIGNAL);
        m_unsent.remove(0, qMax<ssize_t>(0, sent));
    }
    const ssize_t count = ::recv(stream, m_buffer.data(), size_t(m_buffer.size()), MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        return std::nullopt;
    return QByteArrayView(m_buffer.constData(), qMax<ssize_t>(0, count));
}

} // namespace tw
