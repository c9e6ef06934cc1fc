#pragma once

#include "model/process_counters.h"

#include <QStringList>

namespace tw {

struct DumpedFrame {
    QString function;
    QString file;      ///< As the process knows it.
    QString shortFile; ///< From its package on: `torch/nn/parallel/distributed.py`.
    qint64 line = 0;

    /// False for Python's own library and for installed packages.
    [[nodiscard]] bool isUsersCode() const;
    [[nodiscard]] bool isOfTorch() const { return file.contains(u"/torch/"); }
    /// `dataset.py:41`
    [[nodiscard]] QString place() const;
    bool operator==(const DumpedFrame&) const = default;
};

using Stack = QList<DumpedFrame>; ///< The innermost frame first.

/// The name of the call in which the stack waits for other ranks, such as `all_reduce`. Empty if it shows none.
[[nodiscard]] QString collectiveIn(const Stack& stack);
/// True if the stack waits for a batch from the workers of PyTorch's data loader.
[[nodiscard]] bool waitsForLoader(const Stack& stack);
/// The innermost frame of the user's code; without one, of a package other than PyTorch; else the innermost of all.
[[nodiscard]] std::optional<DumpedFrame> tellingFrameOf(const Stack& stack);

/// Where one process of a task stands.
struct ProcessStack {
    enum Outcome : quint8 { Dumped, NoProgram, Refused, TimedOut, Failed };

    qint64 pid = 0;
    std::optional<int> rank = {};
    Outcome outcome = Dumped;
    QString failure = {}; ///< For Failed: what py-spy said.
    Stack frames = {};    ///< Of the thread that trains.
    KernelWait wait = KernelWait::Unknown;
    QString waitChannel = {};
    bool hasMoved = false; ///< It was elsewhere at the look before.
    qint64 workerPid = 0;  ///< The loader worker that is making the batch for which this process waits, if any.
    Stack workerFrames = {};
};

/// The stacks of a task's ranks at one moment. It never changes once published, so any thread may read it.
struct StackDump {
    QList<ProcessStack> processes = {}; ///< By rank. Without known ranks, the processes that may train.
    std::optional<int> worldSize = {};  ///< The number of ranks on all nodes.
    QString program = {};               ///< The py-spy that was used. Empty if there is none.
    bool arePeers = true;               ///< False if some of the processes may be launchers or other helpers.
    bool isAdvancing = false;           ///< The run made a step while the stacks were taken.
    bool isStalled = false;

    /// True if the job has more ranks than were found on this host.
    [[nodiscard]] bool lacksRanks() const { return worldSize > processes.size(); }
};

} // namespace tw
