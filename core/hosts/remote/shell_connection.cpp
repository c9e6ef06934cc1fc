#include "hosts/remote/shell_connection.h"

#include "base/embedded.h"
#include "base/encoding.h"
#include "base/language.h"
#include "base/logging.h"
#include "base/secrets.h"
#include "base/threads.h"
#include "hosts/remote/child_pipe.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QRegularExpression>
#include <QUuid>

namespace tw {
namespace {

using namespace std::chrono_literals;

/// Long enough to find a phone and read a code from it.
constexpr auto kLongestLogin = 5min;
constexpr auto kFirstPause = 1s;
constexpr auto kLongestPause = 60s;
constexpr qsizetype kLargestReply = 256 * kMiB;
/// ssh's own keep-alive does not notice that a shared connection (ControlMaster) is dead. The shell's heartbeat does.
constexpr int kMostMissedHeartbeats = 4;

constexpr auto kDeclined = "The login was cancelled.";

QByteArray freshToken() { return QUuid::createUuid().toByteArray(QUuid::Id128); }

} // namespace

void abandonLogin() {
    if (qEnvironmentVariable("SSH_ASKPASS_PROMPT") == "none"_L1 ||
        qEnvironmentVariable("SSH_ASKPASS_PROMPT") == "confirm"_L1)
        return;
    std::fputs(kDeclined, stderr); // This program shares ssh's error stream, which the connection reads.
    std::fputs("\n", stderr);
    std::this_thread::sleep_for(2s); // The connection ends ssh meanwhile, and this program with it.
}

void ShellConnection::startThread() {
    if (m_thread.joinable() || m_isClosed)
        return;
    m_thread = tryStartThread([this] { keepConnected(); });
    if (!m_thread.joinable())
        setOutage(describeThreadShortage());
}

void ShellConnection::startAndAwait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& isDone) {
    for (startThread(); !m_thread.joinable() && !isDone(); startThread())
        m_changed.wait_for(lock, kFirstPause);
    m_changed.wait(lock, isDone);
}

void ShellConnection::setOutage(const QString& reason, bool needsUser) {
    const Outage outage{m_outage ? m_outage->sinceMs : QDateTime::currentMSecsSinceEpoch(), reason, needsUser};
    if (std::exchange(m_outage, outage) == outage)
        return;
    qCDebug(hostsLog).noquote() << m_spec.name() << "is unreachable:" << reason;
    m_changed.notify_all();
}

void ShellConnection::close() {
    std::unique_lock lock(m_mutex);
    m_isClosed = true;
    if (m_pipe)
        m_pipe->wake();
    const std::jthread thread = std::move(m_thread); // Joined on return, after the mutex has been released.
    lock.unlock();
    m_changed.notify_all();
}

void ShellConnection::reconnect() {
    const std::scoped_lock lock(m_mutex);
    m_isUserWaiting = m_isUserWaiting || m_outage;
    startThread();
    m_changed.notify_all();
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

QList<wire::Reply> ShellConnection::askAll(const ShellRequest& request) {
    QList<wire::Reply> lost(request.commands.size());
    std::unique_lock lock(m_mutex);
    if (request.commands.isEmpty() || m_isClosed || (request.mode == ShellRequest::Once && m_outage))
        return lost;
    const auto entry = m_queue.add(request);
    ++m_traffic.exchanges;
    if (m_pipe)
        m_pipe->wake();
    const auto isFinished = [&] { return entry->state == RequestQueue::Entry::Finished; };
    startAndAwait(lock, [&] { return isFinished() || m_isClosed; });
    return isFinished() ? entry->replies : lost;
}

void ShellConnection::keepConnected() {
    std::chrono::seconds pause = kFirstPause;
    for (std::unique_lock lock(m_mutex); !m_isClosed;) {
        const bool mayAsk = std::exchange(m_isUserWaiting, false);
        lock.unlock();
        const QDeadlineTimer countsAsStable(kLongestPause);
        connectOnce(mayAsk);
        lock.lock();
        if (countsAsStable.hasExpired() || m_wasFruitful)
            pause = kFirstPause;
        const auto isWanted = [this] { return m_isClosed || m_isUserWaiting; };
        if (m_outage && m_outage->needsUser)
            m_changed.wait(lock, isWanted);
        else if (m_wasFruitful) // A link that keeps dropping makes progress only while it is up.
            continue;
        else
            m_changed.wait_for(lock, pause, isWanted);
        pause = std::min<std::chrono::seconds>(2 * pause, kLongestPause);
    }
}

void ShellConnection::connectOnce(bool mayAsk) {
    QProcessEnvironment variables;
    if (!mayAsk || !m_askpassProgram.isEmpty()) { // BatchMode does not reach the ssh for a jump host, but these do.
        variables.insert(u"SSH_ASKPASS"_s, mayAsk ? m_askpassProgram : u"false"_s);
        variables.insert(u"SSH_ASKPASS_REQUIRE"_s, u"force"_s);
        variables.insert(QLatin1StringView(kAskVariable), m_spec.ssh);
    }
    const QByteArray mark = freshToken();
    const QStringList command = m_spec.command(QString::fromLatin1(mark), mayAsk, m_isProxySuspected);
    qCDebug(hostsLog).noquote() << "Connecting to" << m_spec.name() << "with" << command.first();
    ChildPipe pipe(command, variables, !variables.isEmpty());
    const auto publishPipe = [this](ChildPipe* current) {
        const std::scoped_lock lock(m_mutex);
        m_pipe = current;
    };
    publishPipe(&pipe);
    QString reason;
    if (!pipe.isRunning())
        reason = Tr::tr("%1 cannot be started.").arg(command.first());
    else if (awaitLogin(pipe, mark))
        reason = serveRequests(pipe);
    publishPipe(nullptr);
    if (!m_isClosed)
        noteLoss(reason, QString::fromUtf8(pipe.stderrText()));
}

void ShellConnection::noteLoss(const QString& reason, const QString& stderrText) {
    static const QRegularExpression refusal(
        u"Permission denied \\(|Host key verification failed|Too many authentication failures"_s);
    static const QRegularExpression closedByProxy(u"_exchange_identification|closed by UNKNOWN"_s);
    static const QRegularExpression verbose(u"^(debug\\d|OpenSSH_|Authenticated to |Transferred: |Bytes per second)"_s);
    m_isProxySuspected = stderrText.contains(closedByProxy);
    QStringList lines = stderrText.split(QRegularExpression(u"[\r\n]+"_s), Qt::SkipEmptyParts);
    lines.removeIf([](const QString& line) { return line.contains(verbose); });
    const QStringList refusals = lines.filter(refusal);
    lines = refusals.isEmpty() ? lines : refusals;
    const bool isDeclined = stderrText.contains(QLatin1StringView(kDeclined));
    const QString words = isDeclined          ? Tr::tr("The login was cancelled.")
                          : !reason.isEmpty() ? reason
                          : lines.isEmpty()   ? Tr::tr("The connection was closed.")
                                              : quotable(lines.last().trimmed(), 300);
    const std::scoped_lock lock(m_mutex);
    setOutage(words, isDeclined || !refusals.isEmpty());
    m_wasFruitful = m_queue.loseShell();
    m_changed.notify_all();
}

/// Whatever the login prints comes before the mark. Nothing is sent until then, since a start-up file may read input.
bool ShellConnection::awaitLogin(ChildPipe& pipe, const QByteArray& mark) const {
    const QByteArray line = '\n' + mark + '\n';
    QByteArray output;
    for (const QDeadlineTimer end(kLongestLogin); !output.contains(line);) {
        const auto bytes = m_isClosed || end.hasExpired() ? std::nullopt : pipe.exchange({});
        if (!bytes || pipe.stderrText().contains(kDeclined))
            return false;
        output = output.right(line.size()).append(*bytes);
    }
    return true;
}

QString ShellConnection::serveRequests(ChildPipe& pipe) {
    using std::chrono::nanoseconds;
    // Unlike the mark, the token is on no command line, so no file that is read can contain it.
    const QByteArray token = freshToken();
    QByteArray input = embeddedFile(u":/far_side.sh"_s) + "serve " + token + ' ' +
                       QByteArray::number(qint64(m_timeouts.heartbeatPause.count())) + '\n';
    bool isGreeted = false;
    nanoseconds silence{0};
    std::unique_lock lock(m_mutex);
    m_hasLoggedIn = true;
    m_queue.startShell(token);
    while (!m_isClosed && m_queue.unfinishedBytes() < kLargestReply) {
        lock.unlock();
        const auto start = std::chrono::steady_clock::now();
        const std::optional<QByteArray> output = pipe.exchange(input);
        // A longer wait means that this program was suspended, which is no fault of the host.
        const auto waited = std::min<nanoseconds>(std::chrono::steady_clock::now() - start, ChildPipe::kLongestWait);
        if (!output)
            return {};
        silence = output->isEmpty() ? silence + waited : nanoseconds(0);
        if (silence >= kMostMissedHeartbeats * m_timeouts.heartbeatPause)
            return Tr::tr("The connection stopped answering.");

        lock.lock();
        if (m_queue.receive(*output, waited))
            m_changed.notify_all();
        if (const std::optional<QByteArray> text = m_queue.takeGreeting()) {
            const wire::Greeting greeting = wire::parseGreeting(*text);
            m_hasLoggedIn = greeting.lacking.isEmpty();
            if (!m_hasLoggedIn)
                return Tr::tr("It lacks what Trainwatch needs there: %1").arg(greeting.lacking);
            m_clockOffsetMs = clockOffsetFrom(greeting.nowSeconds);
            qCDebug(hostsLog).noquote() << "Connected to" << m_spec.name() << "as" << greeting.user.name;
            m_greeting = greeting;
            m_isUserWaiting = false;
            isGreeted = true;
            m_changed.notify_all();
        }
        if (m_queue.isUnanswered())
            setOutage(Tr::tr("Its shell stopped answering. A file system there may be hanging."));
        else if (isGreeted && std::exchange(m_outage, {}))
            qCDebug(hostsLog).noquote() << m_spec.name() << "is reachable again";
        input = m_queue.takeOutgoing();
        m_traffic.bytes += input.size() + output->size();
    }
    return {};
}

} // namespace tw
