#pragma once

#include "base/problem.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace tw {

/// These steps are written at once, so that the demo opens on curves worth looking at.
inline constexpr qint64 kDemoHeadStart = 260;

/// The demo: this very program, started again under a trainer's name, replays a recording into a temporary folder.
/// It is a real process that the ordinary discovery finds. It ends, and its folder goes, with this object.
class DemoJob {
public:
    ~DemoJob();

    /// `program` must call replayDemo() when isDemoProcess() says so. Returns the pid.
    Result<qint64> start(const QString& program);
    [[nodiscard]] bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    [[nodiscard]] qint64 pid() const { return m_process.processId(); }

private:
    QTemporaryDir m_folder{QDir::tempPath() + "/trainwatch-demo-XXXXXX"_L1};
    QProcess m_process;
};

/// True in the process that DemoJob starts. `name` is its first argument, the program's name.
[[nodiscard]] bool isDemoProcess(const QString& name);
/// Writes what that trainer would, into the working folder and to standard error. Returns the exit status.
[[nodiscard]] int replayDemo();

} // namespace tw
