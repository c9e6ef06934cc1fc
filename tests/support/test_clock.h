#pragma once

#include "base/clock.h"
#include "base/executor.h"

#include <QTest>
#include <QTimer>

#include <atomic>

namespace tw::test {

/// Runs as the system's clock does, and jumps ahead when a test says so.
struct TestClock {
    static void skip(std::chrono::milliseconds time) {
        static std::atomic<qint64> skippedMs = 0;
        Clock::source = [] { return Clock::system() + std::chrono::milliseconds(skippedMs.load()); };
        skippedMs += time.count();
    }
};

/// While this lives, time passes only when the test says so.
class StoppedClock {
public:
    StoppedClock() {
        m_nowMs = Clock::now().count();
        m_before = Clock::source.exchange([] { return std::chrono::milliseconds(m_nowMs.load()); });
    }
    ~StoppedClock() { Clock::source = m_before; }
    Q_DISABLE_COPY_MOVE(StoppedClock)

    void advance(std::chrono::milliseconds time) { m_nowMs += time.count(); }

private:
    static inline std::atomic<qint64> m_nowMs = 0;
    std::chrono::milliseconds (*m_before)() = nullptr;
};

/// Has the engine do all that it would do in that time, and waits until it is done. A check that something has not
/// happened by then means the same on a slow machine as on a fast one. False if the work does not end.
[[nodiscard]] inline bool passTime(const QObject& engine, std::chrono::seconds time) {
    const auto finishWork = [] { return QTest::qWaitFor([] { return executor().isIdle(); }, 30'000); };
    for (; time.count() > 0 && finishWork(); --time) {
        TestClock::skip(std::chrono::seconds(1));
        for (QTimer* timer : engine.findChildren<QTimer*>()) {
            QTimerEvent timeout(timer->timerId());
            if (timer->isActive())
                QCoreApplication::sendEvent(timer, &timeout);
        }
    }
    return time.count() == 0 && finishWork();
}

} // namespace tw::test
