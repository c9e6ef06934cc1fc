#pragma once

#include "discovery/process_trees.h"
#include "hosts/host.h"

#include <QSet>

#include <map>

namespace tw {

/// A Python program with all that it has started.
struct PythonJob {
    JobTree tree;
    /// The processes that run the job's own code: the program, its ranks and its workers, oldest first. A different
    /// program that it has started is only in `tree`, and is a PythonJob of its own too.
    QList<Process> own;
    qint64 starter = 0; ///< The top process of the job that started this one, or 0.
};

/// Groups Python processes into jobs, without asking what they do. Use it from one thread.
class PythonJobGrouper {
public:
    /// Jobs come after those that started them. The pids in `taken` belong to known tasks, and are in no job.
    [[nodiscard]] QList<PythonJob> group(const Host& host, const QList<Process>& everyone, const QSet<qint64>& taken);

private:
    /// What never changes while a process runs one program.
    struct Facts {
        QStringList argv;
        std::optional<Program> program; ///< Nothing unless it is Python.
        QString rank;
        QStringList launch; ///< Equal for the ranks of one launch.
    };

    [[nodiscard]] static Facts factsOf(const Host& host, const Process& process);
    [[nodiscard]] static bool isPartOf(const Facts& part, const PythonJob& job);
    /// The job of the other ranks, for a rank that a scheduler started or whose launcher has died. Null if none.
    [[nodiscard]] PythonJob* jobOfRank(const Process& rank, QList<PythonJob>& jobs) const;

    std::map<ProcessId, Facts> m_facts;
};

/// True if the process has loaded a framework for machine learning. False for one that may not be read.
[[nodiscard]] bool hasLoadedFramework(const Host& host, const Process& process);
/// True for a notebook's kernel and for an interactive Python.
[[nodiscard]] bool isKernel(const Program& program);
/// True for pytest and unittest, whose tests may train a little.
[[nodiscard]] bool runsTests(const Program& program);
/// `setproctitle` replaces a command line by one word. So do shells and daemons: only the executable tells.
[[nodiscard]] bool mayBeRetitled(const Process& process);

} // namespace tw
