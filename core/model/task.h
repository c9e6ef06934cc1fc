#pragma once

#include "base/problem.h"
#include "base/process.h"
#include "model/arguments.h"
#include "model/job.h"

namespace tw {

class Trainer;

/// A live job: launcher, ranks and workers together. Commands, flags and variables have their secrets masked.
struct Task {
    ProcessId id;                  ///< Of the top process. For a whole job of a scheduler, the pid is 0.
    QString hostName;              ///< Empty for this machine.
    std::optional<ClusterJob> job; ///< That it is, or runs in.
    QList<Process> processes;      ///< Parents before their children.
    qint64 startedMs = 0;
    User owner;
    bool isOwn = false;
    bool isContained = false;
    bool isDemo = false;
    bool isOrphaned = false; ///< Its launcher has died, and left ranks or workers.

    const Trainer* trainer = nullptr;
    QString taskType;
    QString model;
    QStringList command;                ///< As it was typed, as far as that can be told.
    Flags flags;                        ///< With a configuration file spelt out.
    QMap<QString, QString> environment; ///< Only the variables that bear on training.
    bool lacksConfigFile = false;       ///< See StartCommand.
    QString workingFolder;              ///< As the job sees it.
    QString interpreter;                ///< Its Python, if that has a known absolute path.

    Output output;
    bool ownsLog = false;      ///< No other job of its scheduler has the same.
    QString runDir;            ///< Empty until there is evidence for one.
    QList<qint64> rivals = {}; ///< The pids of tasks with no folder of their own, whose flags name this one.
    bool sharesRunDir = false; ///< Another task writes a run of its own into the same folder.
    QString loggingDir;        ///< Set when the flags name one.
    Problems problems;

    /// It is then stopped through its scheduler. Its processes are known only if they run on its host.
    [[nodiscard]] bool isWholeJob() const { return job && id.pid == 0; }
    [[nodiscard]] StartCommand startCommand() const {
        return {command, flags, environment, workingFolder, lacksConfigFile};
    }
    [[nodiscard]] bool hasPid(qint64 pid) const {
        return std::ranges::any_of(processes, [pid](const Process& process) { return process.id.pid == pid; });
    }
    /// `GPUs 0,1`, as its variables name them. Empty if they do not.
    [[nodiscard]] QString devicesText() const;
    bool operator==(const Task&) const = default;
};

/// Set in the environment of the demo's process.
constexpr auto kDemoVariable = "TRAINWATCH_DEMO";

} // namespace tw
