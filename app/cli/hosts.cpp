#include "hosts.h"

#include "base/threads.h"
#include "engine/named_job.h"
#include "hosts/local/local_host.h"
#include "hosts/remote/remote_host.h"
#include "model/host_spec.h"

#include <QDateTime>

namespace tw::cli {
namespace {

/// So that `--timeout 0` still gets its answer from a host that is in reach.
constexpr std::chrono::seconds kSilencePastTimeLimit(3);

} // namespace

Hosts::Hosts(const Options& options)
    : m_default(options.host),
      m_waitsForEver(options.watch || options.follow || options.afterCheckpoint || options.command == "wait"_L1),
      m_pool(std::make_shared<LocalHost>()) {}

void Hosts::setTimeLimit(QDeadlineTimer end, std::function<void()> printOutcome) {
    const std::scoped_lock lock(m_mutex);
    m_timeLimit = end;
    m_printOutcome = std::move(printOutcome);
    m_silenceEnd.setRemainingTime(kSilencePastTimeLimit);
}

void Hosts::stopWatching() {
    if (m_watcher.joinable())
        m_endOfWatch.set_value();
    m_watcher = {}; // Joins it.
}

Result<Hosts::Named> Hosts::connect(const QString& typed) {
    HostPath address = hostPathOfArgument(typed);
    address.host = address.host.isEmpty() ? m_default : address.host;
    const auto host = m_pool.get(address.host);
    if (!host)
        return host.problem();
    if (!(*host)->isRemote())
        return Named{*host, address.path};
    if (!m_watcher.joinable())
        m_watcher = tryStartThread([this] { watch(); });
    if (!m_watcher.joinable())
        return Problem{Problem::NotConnected, address.host, describeThreadShortage()};
    std::unique_lock lock(m_mutex);
    m_connecting = *host;
    lock.unlock();
    if (isWslHost(address.host)) // The user has named it, so it may be started.
        (*host)->reconnect();
    const std::optional<Outage> outage = (*host)->reach();
    lock.lock();
    m_connecting.reset();
    if (outage)
        return Problem{Problem::NotConnected, address.host, outage->reason};
    if (!m_remote.contains(*host))
        m_remote += *host;
    m_silenceEnd.setRemainingTime(kSilencePastTimeLimit);
    return Named{*host, address.path};
}

void Hosts::exitIfTimeRanOut() {
    qint64 bytes = 0;
    for (const HostPtr& host : std::as_const(m_remote)) {
        if (const auto* linked = dynamic_cast<const RemoteHost*>(host.get()))
            bytes += linked->traffic().bytes;
    }
    if (std::exchange(m_bytesExchanged, bytes) != bytes)
        m_silenceEnd.setRemainingTime(kSilencePastTimeLimit);
    if (!m_timeLimit.hasExpired() || !m_silenceEnd.hasExpired())
        return;
    if (m_connecting)
        m_connecting->close(); // Its ssh may be asking for a password on the terminal.
    m_printOutcome();
    exitProgram(TimedOut);
}

void Hosts::watch() {
    constexpr qint64 kLongestOutageMs = 20'000;
    QSet<QString> lost;
    const std::future<void> end = m_endOfWatch.get_future();
    while (end.wait_for(std::chrono::milliseconds(250)) == std::future_status::timeout) {
        const std::scoped_lock lock(m_mutex);
        exitIfTimeRanOut();
        for (const HostPtr& host : std::as_const(m_remote)) {
            const std::optional<Outage> outage = host->outage();
            if (!outage) {
                if (lost.remove(host->name()))
                    printError(Tr::tr("%1 is reachable again.").arg(host->name()));
                continue;
            }
            const bool givesUp =
                outage->needsUser ||
                (!m_waitsForEver && QDateTime::currentMSecsSinceEpoch() - outage->sinceMs > kLongestOutageMs);
            if (givesUp || !lost.contains(host->name()))
                printError(describe(problemOf(host->name(), *outage)));
            lost += host->name();
            if (givesUp)
                exitProgram(CouldNot);
        }
    }
}

} // namespace tw::cli
