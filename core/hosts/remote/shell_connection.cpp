#include "hosts/remote/shell_connection.h"

#include "base/embedded.h"
#include "base/encoding.h"
#include "base/language.h"
#include "base/logging.h"
#include "base/secrets.h"
#include "base/threads.h"
#include "hosts/remote/child_pipe.h"
#include "hosts/remote/connecting_program.h"
#include "hosts/remote/ssh_errors.h"
#include "hosts/remote/wsl.h"

#include <QDateTime>
#include <QDeadlineTimer>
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

Outage otherSystem(const QString& system) {
    const QString name = system == "Darwin"_L1       ? u"macOS"_s
                         : system.contains("_NT"_L1) ? u"Windows"_s
                                                     : quotable(system, 40);
    return {
        .reason =
            Tr::tr(
                "It runs %1, and Trainwatch can watch only Linux from another machine. Run Trainwatch there instead.")
                .arg(name),
        .needsUser = true,
        .cause = Outage::Unsupported};
}

} // namespace

void abandonLogin() {
    if (qEnvironmentVariable("SSH_ASKPASS_PROMPT") == "none"_L1 ||
        qEnvironmentVariable("SSH_ASKPASS_PROMPT") == "confirm"_L1)
        return;
    std::fputs(kDeclined, stderr); // This program shares ssh's error stream, which the connection reads.
    std::fputs("\n", stderr);
    std::fflush(stderr);
    std::this_thread::sleep_for(2s); // The connection ends ssh meanwhile, and this program with it.
}

void ShellConnection::startThread() {
    if (m_thread.joinable() || m_isClosed)
        return;
    m_thread = tryStartThread([this] { m_wsl ? visitWhileInUse() : keepConnected(); });
    if (!m_thread.joinable())
        setOutage({.reason = describeThreadShortage()});
}

void ShellConnection::startAndAwait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& isDone) {
    for (startThread(); !m_thread.joinable() && !isDone(); startThread())
        m_changed.wait_for(lock, kFirstPause);
    m_changed.wait(lock, isDone);
}

void ShellConnection::setOutage(Outage outage) {
    outage.sinceMs = m_outage ? m_outage->sinceMs : QDateTime::currentMSecsSinceEpoch();
    if (std::exchange(m_outage, outage) == outage)
        return;
    qCDebug(hostsLog).noquote() << m_spec.name() << "is unreachable:" << outage.reason;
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
    if (m_wsl)
        m_wsl->request();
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
    startAndAwait(lock,
                  [this] { return m_isClosed || ((m_greeting || m_outage) && !(m_wsl && m_wsl->isRequested())); });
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
        variables = askpassVariables(mayAsk ? m_askpassProgram : QString());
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
    std::optional<Outage> outage;
    QByteArray loginOutput;
    if (!pipe.isRunning())
        outage = Outage{.reason = Tr::tr("%1 cannot be started.").arg(command.first())};
    else if (awaitLogin(pipe, mark, loginOutput))
        outage = serveRequests(pipe);
    publishPipe(nullptr);
    if (m_isClosed)
        return;
    const Outage reported = outageFromErrors(pipe, loginOutput);
    const std::scoped_lock lock(m_mutex);
    setOutage(outage.value_or(reported));
    m_wasFruitful = m_queue.loseShell();
    m_changed.notify_all();
}

Outage ShellConnection::outageFromErrors(const ChildPipe& pipe, const QByteArray& loginOutput) {
    const SshError error = parseSshError(pipe.stderrText(), pipe.exitCode().value_or(0));
    m_isProxySuspected = error.isFromProxy;
    if (pipe.stderrText().contains(kDeclined))
        return {.reason = Tr::tr("The login was cancelled."), .needsUser = true};
    if (error.isFromWindowsShell && !m_spec.ssh.isEmpty() && m_spec.engine.isEmpty())
        return otherSystem(u"Windows"_s);
    // wsl.exe prints its errors on its standard output.
    const QString message =
        m_wsl ? quotable(wsl::decodeOutput(loginOutput.isEmpty() ? pipe.stderrText() : loginOutput).simplified(), 300)
              : error.message;
    return {.reason = message.isEmpty() ? Tr::tr("The connection was closed.") : message,
            .needsUser = error.isLoginRefused};
}

/// Whatever the login prints comes before the mark. Nothing is sent until then, since a start-up file may read input.
bool ShellConnection::awaitLogin(ChildPipe& pipe, const QByteArray& mark, QByteArray& output) const {
    constexpr qsizetype kKeptBytes = 2 * kKiB;
    const QByteArray line = '\n' + mark + '\n';
    for (const QDeadlineTimer end(kLongestLogin); !output.contains(line);) {
        const auto bytes = m_isClosed || end.hasExpired() ? std::nullopt : pipe.exchange({});
        if (!bytes || pipe.stderrText().contains(kDeclined))
            return false;
        output = output.right(kKeptBytes).append(*bytes);
    }
    output.clear();
    return true;
}

std::optional<Outage> ShellConnection::takeGreeting(const QByteArray& text) {
    const wire::Greeting greeting = wire::parseGreeting(text);
    const bool isOtherSystem = !greeting.system.isEmpty() && greeting.system != "Linux"_L1;
    m_hasLoggedIn = !isOtherSystem && greeting.lacking.isEmpty();
    if (isOtherSystem)
        return otherSystem(greeting.system);
    if (!m_hasLoggedIn)
        return Outage{.reason = Tr::tr("It lacks what Trainwatch needs there: %1").arg(greeting.lacking)};
    m_clockOffsetMs = clockOffsetFrom(greeting.nowSeconds);
    qCDebug(hostsLog).noquote() << "Connected to" << m_spec.name() << "as" << greeting.user.name;
    m_greeting = greeting;
    m_isUserWaiting = false;
    m_changed.notify_all();
    return std::nullopt;
}

std::optional<Outage> ShellConnection::serveRequests(ChildPipe& pipe) {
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
            return m_wsl && isGreeted ? std::optional(wslAsleep()) : std::nullopt;
        silence = output->isEmpty() ? silence + waited : nanoseconds(0);
        if (silence >= kMostMissedHeartbeats * m_timeouts.heartbeatPause)
            return Outage{.reason = Tr::tr("The connection stopped answering.")};

        lock.lock();
        if (m_queue.receive(*output, waited))
            m_changed.notify_all();
        if (leavesWsl())
            return wslAsleep();
        if (const std::optional<QByteArray> text = m_queue.takeGreeting()) {
            if (std::optional<Outage> obstacle = takeGreeting(*text))
                return obstacle;
            isGreeted = true;
        }
        if (isGreeted && m_wsl && m_wsl->settleRequest())
            m_changed.notify_all();
        if (m_queue.isUnanswered())
            setOutage({.reason = Tr::tr("Its shell stopped answering. A file system there may be hanging.")});
        else if (isGreeted && std::exchange(m_outage, {}))
            qCDebug(hostsLog).noquote() << m_spec.name() << "is reachable again";
        input = m_queue.takeOutgoing();
        m_traffic.bytes += input.size() + output->size();
    }
    return {};
}

} // namespace tw
