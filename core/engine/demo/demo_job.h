#pragma once

#include "base/problem.h"
#include "model/run_snapshot.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <map>

namespace tw {

/// The demo: this very program, started again under a trainer's name, replays a recording into a temporary folder, once
/// for each job in resources/demo/job.json. Those are real processes that the ordinary discovery finds. They end, and
/// their folder goes, with this object.
class DemoJob {
public:
    ~DemoJob();

    /// Starts the jobs that are not running. `program` must call replayDemo() when isDemoProcess() says so.
    /// Returns the pid of the first job, which is a sound one.
    Result<qint64> start(const QString& program);
    /// True once each job that is running shows the steps that it writes at once.
    [[nodiscard]] bool isShownIn(const QList<SummaryPtr>& runs) const;

private:
    QTemporaryDir m_folder{QDir::tempPath() + "/trainwatch-demo-XXXXXX"_L1};
    std::map<QString, QProcess> m_processes; ///< By the job's name.
};

/// The settings of that job in resources/demo/job.json.
[[nodiscard]] QVariantMap demoJobNamed(const QString& name);
/// True in a process that DemoJob starts. `name` is its first argument, the program's name.
[[nodiscard]] bool isDemoProcess(const QString& name);
/// Writes what that trainer would, into the working folder and to standard error. Returns the exit status.
[[nodiscard]] int replayDemo();

} // namespace tw
