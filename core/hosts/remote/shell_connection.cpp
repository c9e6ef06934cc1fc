#include "hosts/remote/shell_connection.h"

#include "base/embedded.h"
#include "base/encoding.h"
#include "base/secrets.h"
#include "base/threads.h"
#include "hosts/remote/child_pipe.h"
#include "hosts/remote/heartbeat.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QRegularExpression>
#include <QUuid>

#include <sys/eventfd.h>
#include <unistd.h>

namespace tw {
namespace {

using namespace std::chrono_literals;

/// Long enough to find a phone and read a code from it.
constexpr auto kLongestLogin = 5min;
constexpr auto kFirstPause = 1s;
constexpr auto kLongestPause = 60s;
constexpr qsizetype kLargestReply = 256 * kMiB;

constexpr auto kDeclined = "The login was cancelled.";

struct LinkText {
    Q_DECLARE_TR_FUNCTIONS(LinkText)
};

QByteArray freshToken() { return QUuid::createUuid().toByteArray(QUuid::Id128); }

/// No command may read the shell's input, which holds the next requests.
QByteArray framed(const QByteArray& request) { return "{ " + request + "\n} </dev/null; over\n"; }

QByteArray prelude(const QByteArray& token) {
    // Descriptor 9 keeps the error stream for the Heartbeat.
    return "exec 9>&2\n" + embeddedFile(u":/far_side.sh"_s) + R"(over() { printf '\n%s %s\n' )" + token + " $?; }\n" +
           framed(R"sh(echo "$(date +%s)"; greet)sh");
}

} // namespace

void abandonLogin() {
    if (qEnvironmentVariable("SSH_ASKPASS_PROMPT") == "none"_L1 ||
        qEnvironmentVariable("SSH_ASKPASS_PROMPT") == "confirm"_L1)
        return;
    std::fputs(kDeclined, stderr); // That is also ssh's, which the link reads.
    std::fputs("\n", stderr);
    std::this_thread::sleep_for(2s); // The link ends ssh meanwhile, and this program with it.
}

ShellConnection::ShellConnection(HostSpec place, QString askpassProgram, std::chrono::milliseconds longestSilence,
                                 std::chrono::seconds heartbeatPause)
    : m_place(std::move(place)), m_askpassProgram(std::move(askpassProgram)), m_longestSilence(longestSilence),
      m_heartbeatPause(heartbeatPause), m_wake(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

ShellConnection::~ShellConnection() {
    close();
    ::close(m_wake);
}

void ShellConnection::start() {
    if (m_thread.joinable() || m_isClosed)
        return;
    m_thread = tryStartThread([this] { keepConnected(); });
    if (!m_thread.joinable() && !m_outage)
        m_outage = Outage{QDateTime::currentMSecsSinceEpoch(), describeThreadShortage()};
}

void ShellConnection::startAndAwait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& isDone) {
    for (start(); !m_thread.joinable() && !isDone(); start())
        m_changed.wait_for(lock, kFirstPause);
    m_changed.wait(lock, isDone);
}

void ShellConnection::close() {
    std::unique_lock lock(m_mutex);
    m_isClosed = true;
    std::jthread thread = std::move(m_thread);
    lock.unlock();
    m_changed.notify_all();
    ::eventfd_write(m_wake, 1);
    if (thread.joinable())
        thread.join();
}

void ShellConnection::reconnect() {
    const std::scoped_lock lock(m_mutex);
    m_isUserWaiting = m_isUserWaiting || m_outage;
    start();
    m_changed.notify_all();
}

bool ShellConnection::isClosed() const {
    const std::scoped_lock lock(m_mutex);
    return m_isClosed;
}

std::optional<Outage> ShellConnection::outage() const {
    const std::scoped_lock lock(m_mutex);
    return m_outage;
}

ShellConnection::Traffic ShellConnection::traffic() const {
    const std::scoped_lock lock(m_mutex);
    return m_traffic;
}

std::optional<Outage> ShellConnection::reach() {
    std::unique_lock lock(m_mutex);
    startAndAwait(lock, [this] { return m_greeting || m_outage || m_isClosed; });
    return m_hasLoggedIn && !m_greeting ? std::nullopt : m_outage;
}

wire::Greeting ShellConnection::greeting() {
    std::unique_lock lock(m_mutex);
    startAndAwait(lock, [this] { return m_greeting || m_isClosed; });
    return m_greeting.value_or(wire::Greeting());
}

QList<wire::Reply> ShellConnection::ask(const QList<QByteArray>& requests, Persistence persistence) {
    std::unique_lock lock(m_mutex);
    if (requests.isEmpty() || m_isClosed || (persistence == Once && m_outage))
        return QList<wire::Reply>(requests.size());
    std::vector<std::shared_ptr<Request>> own;
    for (const QByteArray& text : requests)
        m_requests.push_back(own.emplace_back(std::make_shared<Request>(Request{framed(text), persistence})));
    ++m_traffic.exchanges;
    ::eventfd_write(m_wake, 1);
    startAndAwait(lock, [&] { return own.back()->reply || m_isClosed; });
    QList<wire::Reply> replies;
    for (const auto& request : own)
        replies += request->reply.value_or(wire::Reply());
    return replies;
}

void ShellConnection::keepConnected() {
    std::chrono::seconds pause = kFirstPause;
    for (std::unique_lock lock(m_mutex); !m_isClosed;) {
        const bool mayAsk = std::exchange(m_isUserWaiting, false);
        lock.unlock();
        const QByteArray mark = freshToken();
        QStringList variables;
        if (!mayAsk || !m_askpassProgram.isEmpty()) // BatchMode does not reach the ssh for a jump host, but these do.
            variables = {"SSH_ASKPASS="_L1 + (mayAsk ? m_askpassProgram : u"false"_s), u"SSH_ASKPASS_REQUIRE=force"_s,
                         u"%1=%2"_s.arg(QLatin1StringView(kAskVariable), m_place.ssh)};
        const QStringList command = m_place.command(QString::fromLatin1(mark), mayAsk, m_isProxySuspected);
        QElapsedTimer age;
        age.start();
        {
            ChildPipe channel(command, variables, !variables.isEmpty());
            const QString reason = channel.hasStarted() ? converse(channel, mark)
                                                        : LinkText::tr("%1 cannot be started.").arg(command.first());
            if (!isClosed())
                noteLoss(reason, channel.stderrText());
        }
        lock.lock();
        if (age.hasExpired(std::chrono::milliseconds(kLongestPause).count()))
            pause = kFirstPause;
        const auto isWanted = [this] { return m_isClosed || m_isUserWaiting; };
        if (m_outage && m_outage->needsUser)
            m_changed.wait(lock, isWanted);
        else
            m_changed.wait_for(lock, pause, isWanted);
        pause = std::min<std::chrono::seconds>(2 * pause, kLongestPause);
    }
}

void ShellConnection::noteLoss(const QString& reason, const QString& stderrText) {
    static const QRegularExpression refusal(
        u"Permission denied \\(|Host key verification failed|Too many authentication failures"_s);
    static const QRegularExpression closedByProxy(u"_exchange_identification|closed by UNKNOWN"_s);
    static const QRegularExpression verbose(u"^(debug\\d|OpenSSH_|Authenticated to |Transferred: |Bytes per second)"_s);
    m_isProxySuspected = stderrText.contains(closedByProxy);
    QStringList lines = stderrText.split(QRegularExpression(u"[\r\n]+"_s), Qt::SkipEmptyParts);
    lines.removeIf(
        [](const QString& line) { return line.contains(verbose) || line == QLatin1StringView(kHeartbeatWord); });
    const QStringList refusals = lines.filter(refusal);
    lines = refusals.isEmpty() ? lines : refusals;
    const bool isDeclined = stderrText.contains(QLatin1StringView(kDeclined));
    const QString words = isDeclined          ? LinkText::tr("The login was cancelled.")
                          : !reason.isEmpty() ? reason
                          : lines.isEmpty()   ? LinkText::tr("The connection was closed.")
                                              : quotable(lines.last().trimmed(), 300);
    const std::scoped_lock lock(m_mutex);
    m_outage = Outage{m_outage ? m_outage->sinceMs : QDateTime::currentMSecsSinceEpoch(), words,
                      isDeclined || !refusals.isEmpty()};
    m_sent = 0;
    std::erase_if(m_requests, [](const std::shared_ptr<Request>& request) {
        if (request->persistence == Once)
            request->reply.emplace();
        return request->persistence == Once;
    });
    m_changed.notify_all();
}

/// Whatever the login prints comes before the mark. Nothing is sent until then, since a start-up file may read it.
bool ShellConnection::awaitMark(ChildPipe& channel, const QByteArray& mark) {
    const QByteArray line = '\n' + mark + '\n';
    QByteArray heard;
    for (const QDeadlineTimer end(kLongestLogin); !heard.contains(line);) {
        eventfd_t wakes = 0;
        ::eventfd_read(m_wake, &wakes);
        const auto bytes = isClosed() || end.hasExpired() ? std::nullopt : channel.exchange(m_wake, 1s);
        if (!bytes || channel.hasComplained(kDeclined))
            return false;
        heard = heard.right(line.size()).append(*bytes);
    }
    return true;
}

QString ShellConnection::converse(ChildPipe& channel, const QByteArray& mark) {
    if (!awaitMark(channel, mark))
        return {};
    // Unlike the mark it is on no command line, so no file that is read can hold it.
    const QByteArray token = freshToken();
    channel.send(prelude(token));
    wire::ReplyCutter cutter(token);
    bool isGreeted = false;
    Heartbeat heartbeat(m_heartbeatPause);
    heartbeat.listen(channel, true); // So that its loop is started before a request that may hang.
    for (QDeadlineTimer silence(m_longestSilence); !silence.hasExpired() && cutter.pendingBytes() < kLargestReply;) {
        eventfd_t wakes = 0;
        ::eventfd_read(m_wake, &wakes);
        std::unique_lock lock(m_mutex);
        if (m_isClosed)
            return {};
        m_hasLoggedIn = true;
        const bool wasIdle = isGreeted && m_sent == 0;
        for (; m_sent < m_requests.size(); ++m_sent) {
            channel.send(m_requests[m_sent]->text);
            m_traffic.bytes += m_requests[m_sent]->text.size();
        }
        lock.unlock();
        const auto bytes =
            channel.exchange(m_wake, std::min<std::chrono::milliseconds>(m_longestSilence / 9, m_heartbeatPause));
        if (!bytes)
            return {};
        heartbeat.listen(channel, !bytes->isEmpty());
        if (heartbeat.hasStopped())
            return LinkText::tr("The connection stopped answering.");
        if (wasIdle || !bytes->isEmpty())
            silence.setRemainingTime(m_longestSilence);
        const QList<wire::Reply> replies = cutter.feed(*bytes);
        lock.lock();
        m_traffic.bytes += bytes->size();
        for (const wire::Reply& reply : replies) {
            if (!std::exchange(isGreeted, true)) {
                // Where a wrapper merges ssh's two streams, the login's heartbeat can arrive after the mark.
                const QByteArray output = QByteArray(reply.output).replace(QByteArray(kHeartbeatWord) + '\n', "");
                const qsizetype timeEnd = output.indexOf('\n');
                m_clockOffsetMs = clockOffsetFrom(output.left(timeEnd).toUInt());
                const wire::Greeting greeting = wire::parseGreeting(output.mid(timeEnd + 1));
                m_hasLoggedIn = greeting.lacking.isEmpty();
                if (!greeting.lacking.isEmpty())
                    return LinkText::tr("It lacks what Trainwatch needs there: %1").arg(greeting.lacking);
                m_greeting = greeting;
                if (!m_isStuck || m_requests.empty())
                    m_outage.reset();
                m_isUserWaiting = false;
            } else if (m_sent > 0) {
                m_requests.front()->reply = reply;
                m_requests.pop_front();
                --m_sent;
                m_outage.reset();
                m_isStuck = false;
            }
        }
        if (!replies.isEmpty())
            m_changed.notify_all();
    }
    m_isStuck = true;
    return LinkText::tr("Its shell stopped answering. A file system there may be hanging.");
}

} // namespace tw
