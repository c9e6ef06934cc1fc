#pragma once

#include "base/problem.h"
#include "base/process.h"
#include "model/arguments.h"
#include "model/job.h"

namespace tw {

/// A live job: launcher, ranks and workers together. Commands, flags and variables have their secrets masked.
struct Task {
    ProcessId id;                  ///< The top process. The pid is 0 if the task is a whole job of a scheduler.
    QString hostName;              ///< Empty for this machine.
    std::optional<ClusterJob> job; ///< The scheduler's job that this task is, or runs inside.
    QList<Process> processes;      ///< Parents before their children.
    qint64 startedMs = 0;
    User owner;
    bool isOwn = false;
    bool isContained = false;
    bool isOnWindows = false; ///< There are no signals there. See ProcessTable::interrupt().
    bool isDemo = false;
    bool isOrphaned = false;  ///< The launcher has died and left ranks or workers behind.
    bool isPythonJob = false; ///< It was found by what it does, since no trainer knows its command line.
    bool isKernel = false;    ///< A notebook's kernel or an interactive Python, which holds more than the training.

    QString trainer; ///< The name of its profile.
    QString taskType;
    QString model;
    QStringList command;                ///< As the user typed it, as far as that can be known.
    Flags flags;                        ///< Including the settings from a configuration file.
    QMap<QString, QString> environment; ///< Only the variables that affect training.
    bool lacksConfigFile = false;       ///< See StartCommand.
    QString workingFolder;              ///< As the job sees it.
    QString interpreter;                ///< Its Python, if that has a known absolute path.

    Output output;
    bool ownsLog = false;         ///< Its log identifies it while it has no folder: no other task writes there.
    bool sharesLog = false;       ///< Another live job prints to the same file.
    QString runDir;               ///< Empty until there is evidence for a folder.
    bool isFolderGuessed = false; ///< Nothing proves runDir: it is only the one nearby folder that fits.
    QList<qint64> rivals = {};    ///< The pids of tasks that have no folder yet and whose flags name runDir.
    bool sharesRunDir = false;    ///< Another task writes a run of its own into the same folder.
    QString loggingDir;           ///< Set when the flags name one.
    Problems problems;

    /// A whole job is stopped through its scheduler. Its processes are known only if they run on the host that is
    /// watched.
    [[nodiscard]] bool isWholeJob() const { return job && id.pid == 0; }
    [[nodiscard]] StartCommand startCommand() const {
        return {command, flags, environment, workingFolder, lacksConfigFile};
    }
    [[nodiscard]] bool hasPid(qint64 pid) const {
        return std::ranges::any_of(processes, [pid](const Process& process) { return process.id.pid == pid; });
    }
    /// Parents before their children.
    [[nodiscard]] QList<Process> descendantsOf(qint64 pid) const;
    /// `GPUs 0,1`, from CUDA_VISIBLE_DEVICES. Empty if that is not set.
    [[nodiscard]] QString devicesText() const;
    /// What the user should know before agreeing to stop this task, in sentences.
    [[nodiscard]] QStringList cautionsOnStop() const;
    bool operator==(const Task&) const = default;
};

/// Set in the environment of the demo's process.
constexpr auto kDemoVariable = "TRAINWATCH_DEMO";

} // namespace tw
