#pragma once

#include <QElapsedTimer>

#include <chrono>

namespace tw {

class ChildPipe;

/// Tells a dead link from a remote shell that is only busy. ssh's own keep-alive does that only on a connection of its
/// own, not on a shared one (ControlMaster). So a loop beside the shell prints a line on the error stream after each
/// pause. The shell must have kept that stream as descriptor 9.
class Heartbeat {
public:
    explicit Heartbeat(std::chrono::seconds pause) : m_pause(pause) { m_sinceCheck.start(); }

    /// Call it after each exchange, which must wait no longer than the pause. It starts the loop once the login's own
    /// line has shown that the error stream arrives, and arrives apart from the replies.
    void listen(ChildPipe& channel, bool hadOutput);
    /// True after four pauses with neither a heartbeat nor other output.
    [[nodiscard]] bool hasStopped() const;

private:
    std::chrono::seconds m_pause;
    QElapsedTimer m_sinceCheck;
    std::chrono::milliseconds m_silence{0};
    qint64 m_heard = 0;
};

} // namespace tw
