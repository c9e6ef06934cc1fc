#pragma once

#include "base/process.h"
#include "trainers/trainer.h"

#include <functional>

namespace tw {

/// A process that a trainer recognises as its own.
struct TrainerProcess {
    Process process;
    const Trainer* trainer = nullptr;
    Program program;
    Invocation invocation;
    bool isLauncher = false; ///< torchrun or the like, starting the trainer's script.
    bool isScript = false;   ///< It is known only as a ProvenScript, or as another process of one's command.
};

/// A script that was found to write a run, though no trainer knows its command line.
struct ProvenScript {
    qint64 pid = 0;
    Program program;
    const Trainer* trainer = nullptr;
    QString runDir;
    bool isByPid = true;
    qint64 userId = -1;
    QString workingFolder = {};
};

/// The processes of one job.
struct JobTree {
    TrainerProcess top;
    TrainerProcess speaker; ///< The first below the wrapper: it has the expanded flags and environment.
    QList<Process> processes;
    QString provenRun = {};  ///< Of a script.
    bool isOrphaned = false; ///< Only ranks or workers are left.
};

/// Groups a host's processes into jobs. Whatever started a job, such as a shell or a web UI, is never part of it.
[[nodiscard]] QList<JobTree> findJobTrees(const QList<Process>& everyone,
                                          const std::function<ProcessDetails(const Process&)>& inspect,
                                          const QList<ProvenScript>& scripts = {});

} // namespace tw
