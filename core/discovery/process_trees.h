#pragma once

#include "base/process.h"
#include "discovery/reasons.h"
#include "trainers/trainer.h"

#include <QSet>

#include <functional>

namespace tw {

/// A process that a trainer recognises as its own.
struct TrainerProcess {
    Process process;
    const Trainer* trainer = nullptr;
    Program program;
    Invocation invocation;
    bool isLauncher = false; ///< torchrun or the like, starting the trainer's script.
    bool isScript = false;   ///< No trainer knows the command. It is a ProvenScript, or runs the same script as one.
};

/// A script that was found to write a run, though no trainer knows its command line.
struct ProvenScript {
    qint64 pid = 0;
    Program program;
    const Trainer* trainer = nullptr;
    QString runDir;
    bool isByPid = true; ///< The proof is an event file with its pid, not a record of its start.
    qint64 userId = -1;
    QString workingFolder = {};
};

/// The processes of one job.
struct JobTree {
    TrainerProcess top;
    TrainerProcess belowWrapper; ///< Has the expanded flags and environment. Equals `top` if there is no wrapper.
    QList<Process> processes;
    QString provenRun = {};  ///< The folder that a ProvenScript among the processes writes.
    bool isOrphaned = false; ///< Only ranks or workers are left.
};

using Inspect = std::function<ProcessDetails(const Process&)>;

/// Command lines that no trainer knows. Asking each trainer about each process would be much of a scan's work.
using UnknownCommands = QSet<QStringList>;

/// Groups a host's processes into jobs. Whatever started a job, such as a shell or a web UI, is never part of it.
[[nodiscard]] QList<JobTree> findJobTrees(const QList<Process>& everyone, const Inspect& inspect,
                                          const QList<ProvenScript>& scripts = {}, const Reasons& reasons = {},
                                          UnknownCommands* unknown = nullptr);

} // namespace tw
