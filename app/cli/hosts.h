#pragma once

#include "hosts/clusters/host_pool.h"
#include "options.h"

#include <QDeadlineTimer>

#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace tw::cli {

/// The hosts that a command names. Calls on a lost host wait for it, so this ends a command that should not wait for
/// ever, and tells the user of one that does.
class Hosts {
public:
    struct Named {
        HostPtr host;
        QString target; ///< Without the host's name.
    };

    explicit Hosts(const Options& options);
    ~Hosts() { stopWatching(); }
    Q_DISABLE_COPY_MOVE(Hosts)

    /// Connects to the host of `HOST:RUN`, or else of the options. A file here that has that name comes first.
    Result<Named> connect(const QString& typed);

    /// Once `end` has passed, and for a moment no remote host has answered and this has not been called again, the
    /// command is blocked on a host. `printOutcome` is then called on another thread, and the program exits with 4.
    void setTimeLimit(QDeadlineTimer end, std::function<void()> printOutcome);
    /// For a command that needs no host any more. From now on nothing here ends the program.
    void stopWatching();

private:
    void watch();
    void exitIfTimeRanOut();

    QString m_default;
    bool m_waitsForEver;
    HostPool m_pool;
    std::promise<void> m_endOfWatch;
    std::mutex m_mutex;
    QList<HostPtr> m_remote;
    HostPtr m_connecting;
    QDeadlineTimer m_timeLimit{QDeadlineTimer::Forever};
    std::function<void()> m_printOutcome;
    qint64 m_bytesExchanged = 0;
    QDeadlineTimer m_silenceEnd;
    std::jthread m_watcher;
};

} // namespace tw::cli
