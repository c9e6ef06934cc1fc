#pragma once

#include "support/sandbox.h"

#include <QProcess>

namespace tw::test {

struct JobOptions {
    QStringList arguments{"sft", "--model", "models/tiny", "--output_dir", "out"};
    QMap<QString, QString> variables = {};
    /// A shell line in which "$@" is the job. By default the job is started directly, with its output in a file.
    QString shell = {};
    QStringList before = {}; ///< A command that runs the shell, such as unshare.
    int scriptProcesses = 0; ///< If set, `arguments` go to Python itself, and start this many processes.
};

/// For a script that no trainer knows. standin_script.h lists the acts. `out` is the folder for its checkpoints.
[[nodiscard]] inline JobOptions plainScript(const QString& command, const QString& acts, const QString& out = {}) {
    const bool hasRanks = command.contains("torch.distributed.run");
    return {.arguments = command.split(' '),
            .variables = {{"STANDIN_ACTS", acts}, {"STANDIN_OUT", out}, {"NPROC_PER_NODE", hasRanks ? "2" : ""}},
            .scriptProcesses = hasRanks ? 3 : 1};
}

/// A stand-in for an ms-swift job: a real tree of processes, working in the sandbox. It ends with this object.
class Job {
public:
    /// Returns once all the job's processes exist and it has made a step. With STANDIN_GATE, it does not wait for the
    /// step.
    explicit Job(const Sandbox& sandbox, const JobOptions& options = {});
    ~Job();
    Q_DISABLE_COPY_MOVE(Job)

    /// The wrapper, ranks and workers, oldest first.
    [[nodiscard]] QList<Process> processes() const;
    [[nodiscard]] QList<qint64> pids() const;
    [[nodiscard]] const QString& log() const { return m_log; }
    [[nodiscard]] bool isStarterAlive() const;
    /// The task that contains any of this job's processes. Nothing if there is no such task, or more than one.
    [[nodiscard]] std::optional<Task> findTask() const;

private:
    [[nodiscard]] QList<Process> marked() const;

    const Sandbox& m_sandbox;
    QString m_mark;
    QString m_log;
    QProcess m_starter;
};

} // namespace tw::test
