#pragma once

#include "engine/polling_engine.h"
#include "hosts/local/local_host.h"
#include "shell/main_window.h"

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

/// The real window on this machine, once it shows its empty page, and the path that a probe will open in it.
class ProbedWindow {
public:
    explicit ProbedWindow(QString path)
        : m_path(std::move(path)), m_engine({std::make_shared<LocalHost>()}), m_window({.engine = &m_engine}) {
        m_window.resize(1440, 900);
        m_window.show();
        secondsUntil(startedClock(), "its empty page", [this] { return m_window.hasLoaded(); });
    }

protected:
    QString m_path;
    PollingEngine m_engine;
    MainWindow m_window;
};

} // namespace tw
