#pragma once

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>

// What the programs that time the window share.
namespace tw {

/// Runs the event loop until `isDone`, and returns the seconds since the clock started.
template <typename Test>
double secondsUntil(const QElapsedTimer& clock, const char* what, Test isDone) {
    while (!isDone()) {
        if (clock.hasExpired(120'000))
            qFatal("The window never showed %s.", what);
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return double(clock.nsecsElapsed()) / 1e9;
}

inline QElapsedTimer startedClock() {
    QElapsedTimer clock;
    clock.start();
    return clock;
}

inline void pause(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace tw
