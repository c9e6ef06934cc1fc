#include "hosts.h"

#include "console.h"
#include "host/local_host.h"
#include "host/remote/place.h"
#include "monitor/named_job.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>

namespace tw::cli {

Hosts::Hosts(const Options& options)
    : m_default(options.host),
      m_waitsForEver(options.watch || options.follow || options.afterCheckpoint || options.command == "wait"_L1),
      m_pool(std::make_shared<LocalHost>()) {}

Hosts::~Hosts() {
    std::unique_lock lock(m_mutex);
    m_isEnding = true;
    lock.unlock();
    m_ending.notify_all();
    if (m_watcher.joinable())
        m_watcher.join();
}

Result<Hosts::Named> Hosts::connect(const QString& typed) {
    Address address = QFileInfo::exists(typed) ? Address{{}, typed} : typedAddress(typed);
    address.place = address.place.isEmpty() ? m_default : address.place;
    const auto host = m_pool.get(address.place);
    if (!host)
        return host.problem();
    if (const auto outage = (*host)->reach())
        return Problem{Problem::NotConnected, address.place, outage->reason};
    const std::scoped_lock lock(m_mutex);
    if ((*host)->isRemote() && !m_remote.contains(*host))
        m_remote += *host;
    if (!m_remote.isEmpty() && !m_watcher.joinable())
        m_watcher = std::thread(&Hosts::watch, this);
    return Named{*host, address.path};
}

void Hosts::watch() {
    constexpr qint64 kPatienceMs = 20'000;
    QSet<QString> lost;
    std::unique_lock lock(m_mutex);
    while (!m_ending.wait_for(lock, std::chrono::milliseconds(250), [this] { return m_isEnding; })) {
        for (const HostPtr& host : std::as_const(m_remote)) {
            const std::optional<Outage> outage = host->outage();
            if (!outage) {
                if (lost.remove(host->place()))
                    printError(QCoreApplication::translate("Console", "%1 is reachable again.").arg(host->place()));
                continue;
            }
            const bool givesUp =
                outage->needsUser ||
                (!m_waitsForEver && QDateTime::currentMSecsSinceEpoch() - outage->sinceMs > kPatienceMs);
            if (givesUp || !lost.contains(host->place()))
                printError(describe(problemOf(host->place(), *outage)));
            lost += host->place();
            if (givesUp) {
                std::fflush(stdout);
                std::_Exit(CouldNot);
            }
        }
    }
}

} // namespace tw::cli
