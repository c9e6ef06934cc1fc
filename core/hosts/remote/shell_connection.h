#pragma once

#include "hosts/host.h"
#include "hosts/remote/request_queue.h"
#include "hosts/remote/wsl_schedule.h"
#include "model/host_spec.h"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace tw {

class ChildPipe;

/// Holds the host's name in the environment of the program that ssh calls to ask the user.
constexpr auto kAskVariable = "TRAINWATCH_ASKING_FOR";

/// That program calls this when the user declines. Otherwise ssh would send an empty password and ask again.
void abandonLogin();

/// The one connection to a remote shell, which any thread may use. It connects when it is first needed, and again after
/// a loss, with ever longer pauses while no data comes. A thread of its own moves the bytes, and RequestQueue says what
/// they are. A WSL distribution is connected to only while WslSchedule allows it.
class ShellConnection {
public:
    struct Traffic {
        qint64 exchanges = 0;
        qint64 bytes = 0; ///< Both ways.
    };

    /// `askpassProgram` shows ssh's questions. Without one, ssh asks on the terminal.
    ShellConnection(HostSpec spec, QString askpassProgram, const ShellTimeouts& timeouts = {})
        : m_spec(std::move(spec)), m_askpassProgram(std::move(askpassProgram)), m_timeouts(timeouts) {
        if (!m_spec.distribution.isEmpty())
            m_wsl.emplace();
    }
    ~ShellConnection() { close(); }
    Q_DISABLE_COPY_MOVE(ShellConnection)

    [[nodiscard]] const HostSpec& spec() const { return m_spec; }
    [[nodiscard]] const ShellTimeouts& timeouts() const { return m_timeouts; }
    /// Waits for the replies, which take one round trip.
    [[nodiscard]] QList<wire::Reply> askAll(const ShellRequest& request);
    [[nodiscard]] wire::Reply ask(const QByteArray& command, const QStringList& paths = {},
                                  ShellRequest::Mode mode = ShellRequest::Repeatable) {
        return askAll({{command}, paths, mode}).first();
    }
    /// Waits until an attempt to connect has succeeded or failed. A host that is lost after its first login counts as
    /// reached, and outage() tells of the loss.
    [[nodiscard]] std::optional<Outage> reach();
    /// From the latest connection. Waits for the first.
    [[nodiscard]] wire::Greeting greeting();
    [[nodiscard]] std::optional<Outage> outage() const;
    [[nodiscard]] Traffic traffic() const;
    [[nodiscard]] qint64 clockOffsetMs() const { return m_clockOffsetMs; }
    /// Also starts a WSL distribution.
    void reconnect();
    void close();

private:
    [[nodiscard]] static Outage wslAsleep();

    // These need the mutex to be held.
    void startThread();
    /// Starts the thread, again and again while the system refuses it, and waits until `isDone`.
    void startAndAwait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& isDone);
    /// Fills in the outage's start.
    void setOutage(Outage outage);
    /// Nothing if the host is fit to be read.
    [[nodiscard]] std::optional<Outage> takeGreeting(const QByteArray& text);
    [[nodiscard]] bool leavesWsl();

    // These run on the connection's thread.
    void keepConnected();
    void visitWhileInUse();
    /// Returns once the connection has ended: true if the user had asked for it, and it failed.
    [[nodiscard]] bool visit();
    void connectOnce(bool mayAsk);
    /// `output` receives the end of what a failed login has printed.
    [[nodiscard]] bool awaitLogin(ChildPipe& pipe, const QByteArray& mark, QByteArray& output) const;
    /// Returns once the connection is lost: with the reason, unless only ssh knows that.
    [[nodiscard]] std::optional<Outage> serveRequests(ChildPipe& pipe);
    [[nodiscard]] Outage outageFromErrors(const ChildPipe& pipe, const QByteArray& loginOutput);

    HostSpec m_spec;
    QString m_askpassProgram;
    ShellTimeouts m_timeouts;
    std::atomic<qint64> m_clockOffsetMs = 0;
    bool m_wasFruitful = false;      ///< The latest connection brought much data before it was lost.
    bool m_isProxySuspected = false; ///< A jump host or another proxy ended the latest attempt.

    mutable std::mutex m_mutex; ///< For all that follows.
    std::condition_variable m_changed;
    std::atomic<bool> m_isClosed = false;
    RequestQueue m_queue{m_timeouts};
    ChildPipe* m_pipe = nullptr; ///< While there is one, so that other threads can wake it.
    std::optional<wire::Greeting> m_greeting;
    std::optional<Outage> m_outage;
    std::optional<WslSchedule> m_wsl; ///< Only for a WSL distribution.
    Traffic m_traffic;
    bool m_isUserWaiting = true; ///< The next attempt may then ask the user for a password.
    bool m_hasLoggedIn = false;  ///< False again if the host turns out to lack a utility.
    std::jthread m_thread;
};

} // namespace tw
