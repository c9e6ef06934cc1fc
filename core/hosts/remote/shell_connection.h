#pragma once

#include "hosts/remote/wire.h"
#include "model/host_spec.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace tw {

class ChildPipe;

/// Set for the program that ssh calls to ask the user, to the name of the host.
constexpr auto kAskVariable = "TRAINWATCH_ASKING_FOR";

/// For that program, once the user has declined. Left alone, ssh would send an empty password and ask again.
void abandonLogin();

/// The one connection to a remote shell. Any thread may ask, and requests do not wait for each other's replies to be
/// sent. It connects when it is first needed, and again after a loss, with ever longer pauses.
class ShellConnection {
public:
    struct Traffic {
        qint64 exchanges = 0;
        qint64 bytes = 0; ///< Both ways.
    };
    enum Persistence : quint8 {
        Patient, ///< Waits for the link, and is sent again if that is lost before the reply.
        Once,    ///< Is answered with Reply::Lost instead: for what must not happen twice, or hours later.
    };

    /// `asker` is the program that shows ssh's questions. Without one, ssh asks on the terminal.
    /// `longestSilence` is for a shell that hangs on a dead mount. A dead link is noticed sooner: after four
    /// heartbeats, which come each `heartbeatPause`, have been missed.
    ShellConnection(HostSpec place, QString askpassProgram,
                    std::chrono::milliseconds longestSilence = std::chrono::seconds(90),
                    std::chrono::seconds heartbeatPause = std::chrono::seconds(5));
    ~ShellConnection();
    Q_DISABLE_COPY_MOVE(ShellConnection)

    [[nodiscard]] const HostSpec& place() const { return m_place; }
    /// One reply a request, in one round trip.
    [[nodiscard]] QList<wire::Reply> ask(const QList<QByteArray>& requests, Persistence persistence = Patient);
    /// Waits until an attempt has succeeded or failed. A link that is lost after its first login counts as reached,
    /// and outage() tells of the loss.
    [[nodiscard]] std::optional<Outage> reach();
    /// Of the latest connection. It waits for the first.
    [[nodiscard]] wire::Greeting greeting();
    [[nodiscard]] std::optional<Outage> outage() const;
    [[nodiscard]] Traffic traffic() const;
    [[nodiscard]] qint64 clockOffsetMs() const { return m_clockOffsetMs; }
    void reconnect();
    void close();

private:
    struct Request {
        QByteArray text;
        Persistence persistence = Patient;
        std::optional<wire::Reply> reply = {};
    };

    /// The mutex must be held.
    void start();
    /// Starts the link's thread, again and again while the system refuses one, and waits until `isDone`.
    void startAndAwait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& isDone);
    void keepConnected();
    /// Returns once the connection is lost, with our own reason if there is one.
    [[nodiscard]] QString converse(ChildPipe& channel, const QByteArray& mark);
    [[nodiscard]] bool awaitMark(ChildPipe& channel, const QByteArray& mark);
    [[nodiscard]] bool isClosed() const;
    void noteLoss(const QString& reason, const QString& stderrText);

    HostSpec m_place;
    QString m_askpassProgram;
    std::chrono::milliseconds m_longestSilence;
    std::chrono::seconds m_heartbeatPause;
    int m_wake;
    std::atomic<qint64> m_clockOffsetMs = 0;
    bool m_isProxySuspected = false; ///< A jump host or another proxy ended the latest attempt.
    bool m_isStuck = false; ///< On a request, which a new shell will hang on too. Only its answer ends the outage.

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::shared_ptr<Request>> m_requests; ///< Unanswered, oldest first.
    size_t m_sent = 0;                               ///< How many of them went out on this connection.
    std::optional<wire::Greeting> m_greeting;
    std::optional<Outage> m_outage;
    Traffic m_traffic;
    bool m_isUserWaiting = true; ///< So the next attempt may ask them.
    bool m_isClosed = false;
    bool m_hasLoggedIn = false; ///< To a host that is not known to lack what is needed there.
    std::jthread m_thread;
};

} // namespace tw
