// The part of ShellConnection that connects to a WSL distribution only when WslSchedule allows it.
#include "hosts/remote/shell_connection.h"

#include "base/language.h"
#include "hosts/remote/wsl.h"

namespace tw {

Outage ShellConnection::wslAsleep() {
    return {.reason = Tr::tr("Trainwatch never keeps WSL awake, and connects again when you next use it."),
            .cause = Outage::Asleep};
}

void ShellConnection::visitWhileInUse() {
    bool isRunning = false;
    bool hasRequestFailed = false;
    const auto mayConnect = [&](std::chrono::milliseconds ageOfList) {
        isRunning = wsl::runningDistributions(ageOfList).contains(m_spec.distribution, Qt::CaseInsensitive);
        const std::scoped_lock lock(m_mutex);
        return m_wsl->mayConnect(isRunning);
    };
    while (!m_isClosed) {
        // Connecting would start a distribution that has stopped since it was listed, so it is listed again.
        if (mayConnect(wsl::kListPause) && mayConnect({}))
            hasRequestFailed = visit();
        std::unique_lock lock(m_mutex);
        if (!m_outage || (!isRunning && !hasRequestFailed))
            setOutage(wslAsleep());
        m_changed.wait_for(lock, std::chrono::seconds(1), [this] { return m_isClosed || m_wsl->isRequested(); });
    }
}

bool ShellConnection::visit() {
    const auto idleTimeout = wsl::idleTimeout();
    std::unique_lock lock(m_mutex);
    m_wsl->beginVisit(idleTimeout);
    lock.unlock();
    connectOnce(false);
    lock.lock();
    // A request that has come just as we were leaving still stands.
    const bool hasRequestFailed = m_outage && !m_outage->isAsleep() && m_wsl->settleRequest();
    m_wsl->endVisit();
    m_changed.notify_all();
    return hasRequestFailed;
}

bool ShellConnection::leavesWsl() {
    const std::optional<int> sessions = m_queue.takeSessionCount();
    if (!m_wsl || !sessions || m_wsl->mayStay(*sessions))
        return false;
    m_hasLoggedIn = m_greeting.has_value();
    return true;
}

} // namespace tw
