#pragma once

#include "base/clock.h"

#include <optional>
#include <utility>

namespace tw {

/// Decides when Trainwatch may be connected to a WSL distribution. It does no input or output, and is not thread-safe.
///
/// WSL shuts a distribution down once no wsl.exe has been attached to it for the idle time-out. Any connection of ours
/// would start the distribution, or restart that count. So we connect only to a running distribution, stay only while
/// the user has a session there, and after leaving stay away until it has stopped or has outlived the time-out.
class WslSchedule {
public:
    /// After the user's last session, in order to read how its job ended.
    static constexpr std::chrono::seconds kStayAfterSessions{20};
    static constexpr std::chrono::seconds kStayOnRequest{120};

    /// The user has opened a run there, or asked to connect. Only this may start the distribution.
    void request();
    /// True from request() until it has led to a connection, or has failed to.
    [[nodiscard]] bool isRequested() const { return m_isRequested; }
    /// True if there was one.
    bool settleRequest() { return std::exchange(m_isRequested, false); }

    /// Call it regularly while there is no connection.
    [[nodiscard]] bool mayConnect(bool isRunning);
    /// `idleTimeout` is nothing if WSL never shuts a distribution down.
    void beginVisit(std::optional<std::chrono::milliseconds> idleTimeout);
    /// `sessions` counts the user's sessions, without those of Trainwatch's programs.
    [[nodiscard]] bool mayStay(int sessions);
    /// Also after a lost connection, because a distribution that is being shut down is still listed as running.
    void endVisit();

private:
    std::optional<std::chrono::milliseconds> m_idleTimeout;
    Deadline m_stayEnd;
    Deadline m_absenceEnd;
    int m_emptyVisits = 0; ///< In a row, with no session found and no shutdown in between.
    bool m_isRequested = false;
};

} // namespace tw
