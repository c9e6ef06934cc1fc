#pragma once

#include "base/clock.h"
#include "discovery/nearby_runs.h"
#include "discovery/python_jobs.h"
#include "formats/console/held_lines.h"
#include "model/task.h"

namespace tw {

/// What one look at a Python job has found.
struct JobSigns {
    std::optional<Task> task; ///< With no folder. Nothing until the job has loaded a framework for machine learning.
    QString terminal;         ///< Set if its log is the copy of a tmux pane.
    bool hasAutogradThread = false;
    bool printsLosses = false;
    bool showsTrainersBar = false; ///< Its log has the bar of a Trainer whose lines wait in a buffer.
    bool buffersOutput = false;    ///< It prints to a file, and was not told to do so at once.
    bool isBusy = false;           ///< It has used the processor lately. Measured only for a kernel.
    QList<NearbyRun> runs;

    [[nodiscard]] bool logShowsTraining() const { return printsLosses || showsTrainersBar; }
};

/// Looks at one Python job again and again, and reads as little as it can each time. Use it from one thread at a time.
class JobProbe {
public:
    JobProbe(HostPtr host, Reasons reasons) : m_host(std::move(host)), m_reasons(std::move(reasons)) {}

    /// `earlierFolder` is the one that the job was tied to before, if any. Unless the look `isFull`, it takes the job's
    /// console to be where it was, and passes over a kernel that is idle.
    [[nodiscard]] JobSigns look(const PythonJob& job, const QList<Process>& everyone, const QString& earlierFolder,
                                bool isFull);

private:
    struct ConsoleFile {
        FileInfo info;
        qint64 ownFrom = 0; ///< The text before this offset cannot be the job's.
    };

    [[nodiscard]] double cpuSecondsOf(const QList<Process>& processes) const;
    [[nodiscard]] bool usesFramework(const QList<Process>& processes);
    [[nodiscard]] bool isBusy(const QList<Process>& processes);
    /// Takes the threads, open files and console text of the job's processes.
    void readProcesses(const QList<Process>& processes);
    void readConsole(const FileInfo& file);
    [[nodiscard]] bool isTrainersBar(const HeldLines& held) const;

    HostPtr m_host;
    Reasons m_reasons;
    JobSigns m_signs;
    JobTraces m_traces;
    QMap<QString, ConsoleFile> m_console;
    bool m_usesGpu = false;
    std::optional<double> m_cpuSeconds; ///< At the last look that measured them.
    std::chrono::steady_clock::time_point m_measured;
    Deadline m_busyUntil;
};

} // namespace tw
