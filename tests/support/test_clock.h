#pragma once

#include "base/clock.h"
#include "base/executor.h"

#include <QTest>
#include <QTimer>

#include <atomic>

namespace tw::test {

/// Runs as the system's clock does, and jumps ahead when a test says so.
class TestClock final : public Clock {
public:
    [[nodiscard]] std::chrono::milliseconds elapsed() const override {
        return Clock::elapsed() + std::chrono::milliseconds(m_skippedMs.load());
    }
    static void skip(std::chrono::milliseconds time) {
        static TestClock clock;
        setCurrent(&clock);
        clock.m_skippedMs += time.count();
    }

private:
    std::atomic<qint64> m_skippedMs = 0;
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
