#include "hosts/remote/wsl_schedule.h"

#include <algorithm>

namespace tw {
namespace {

/// A distribution that has outlived this many absences is kept running by something that is no session.
constexpr int kMostEmptyVisits = 2;

void extendTo(Deadline& deadline, std::chrono::milliseconds time) {
    deadline.setRemainingTime(std::max(deadline.remainingTime(), time));
}

} // namespace

void WslSchedule::request() {
    m_isRequested = true;
    extendTo(m_stayEnd, kStayOnRequest);
}

bool WslSchedule::mayConnect(bool isRunning) {
    if (!isRunning) {
        m_absenceEnd = Deadline();
        m_emptyVisits = 0;
    }
    return m_isRequested || (isRunning && m_absenceEnd.hasExpired());
}

void WslSchedule::beginVisit(std::optional<std::chrono::milliseconds> idleTimeout) {
    m_idleTimeout = idleTimeout;
    if (m_emptyVisits > kMostEmptyVisits) // Its runs may be alive, so they are read now and then.
        extendTo(m_stayEnd, kStayAfterSessions);
    m_emptyVisits = std::min(m_emptyVisits, kMostEmptyVisits) + 1;
}

bool WslSchedule::mayStay(int sessions) {
    if (sessions > 0) {
        m_emptyVisits = 0;
        extendTo(m_stayEnd, kStayAfterSessions);
    }
    return !m_idleTimeout || m_isRequested || !m_stayEnd.hasExpired();
}

void WslSchedule::endVisit() {
    constexpr std::chrono::seconds kMargin(10);
    if (!m_isRequested)
        m_stayEnd = Deadline();
    // The window and the watcher visit independently. Twice the time-out leaves a long enough gap between the visits
    // of two programs, and the doubling does so for more.
    const auto absence = 2 * m_idleTimeout.value_or(std::chrono::milliseconds(0)) + kMargin;
    m_absenceEnd.setRemainingTime(absence * (1 << std::max(0, m_emptyVisits - 1)));
}

} // namespace tw
