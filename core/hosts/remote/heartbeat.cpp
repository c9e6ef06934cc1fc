#include "hosts/remote/heartbeat.h"

#include "hosts/remote/child_pipe.h"
#include "model/host_spec.h"

namespace tw {
namespace {

constexpr int kMostMissedHeartbeats = 4;

/// The shell ends the loop and waits for it, since a container may have nothing that reaps orphans.
constexpr auto kHeartbeatLoop = R"(command -v sleep >/dev/null && {
    (trap exit TERM; while kill -0 $$ && echo %1; do sleep %2 || exit; done) </dev/null >&9 &
    trap "kill $!; wait" EXIT
}
)";

} // namespace

void Heartbeat::listen(ChildPipe& channel, bool hadOutput) {
    const qint64 beats = channel.takeComplaints(QByteArray(kHeartbeatWord) + '\n');
    if (m_heard == 0 && beats > 0)
        channel.send(
            QString::fromLatin1(kHeartbeatLoop).arg(QLatin1StringView(kHeartbeatWord)).arg(m_pause.count()).toLatin1());
    m_heard += beats;
    // Time in which this program was suspended does not count.
    const auto waited = std::min<std::chrono::milliseconds>(std::chrono::milliseconds(m_sinceCheck.restart()), m_pause);
    m_silence = beats > 0 || hadOutput ? std::chrono::milliseconds(0) : m_silence + waited;
}

bool Heartbeat::hasStopped() const {
    const bool isLoopRunning = m_heard > 1;
    return isLoopRunning && m_silence >= kMostMissedHeartbeats * m_pause;
}

} // namespace tw
