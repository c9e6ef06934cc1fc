#include "engine/stacks/stack_dumper.h"

#include "base/executor.h"
#include "base/lists.h"
#include "discovery/python_jobs.h"
#include "engine/stacks/py_spy.h"
#include "hosts/devices/machine_sampler.h"

#include <algorithm>
#include <thread>

namespace tw {
namespace {

constexpr std::chrono::seconds kDumpTimeout(10);
constexpr qsizetype kMostWorkersDumped = 32; ///< For each rank.

/// Nothing once the process has gone, since its pid may then be another's.
std::optional<ProcessStack> lookAtProcess(const Host& host, const QString& program, const ProcessId& id) {
    const std::optional<ProcessCounters> counters = host.processes()->countersOf({id}).first();
    if (!counters)
        return std::nullopt;
    ProcessStack stack = program.isEmpty()
                             ? ProcessStack{.outcome = ProcessStack::NoProgram}
                             : parsePySpyDump(host.commands()->run(pySpyCommand(program, id.pid), kDumpTimeout));
    stack.pid = id.pid;
    stack.wait = counters->wait;
    stack.waitChannel = counters->waitChannel;
    return stack;
}

/// A rank that waits for data is really wherever its worker is.
void addBusyWorker(ProcessStack& stack, const Host& host, const QString& program, const Task& task) {
    const auto isNamed = [](QLatin1StringView name) {
        return [name](const DumpedFrame& frame) { return frame.isOfTorch() && frame.function.endsWith(name); };
    };
    for (const Process& child : task.descendantsOf(stack.pid).mid(0, kMostWorkersDumped)) {
        const ProcessStack worker = lookAtProcess(host, program, child.id).value_or(ProcessStack());
        if (worker.outcome == ProcessStack::TimedOut)
            return;
        if (std::ranges::none_of(worker.frames, isNamed("fetch"_L1)))
            continue;
        // Below its loop, a forked worker still has the frames of the rank that made it.
        const auto loop = std::ranges::find_if(worker.frames, isNamed("_worker_loop"_L1));
        stack.workerPid = worker.pid;
        stack.workerFrames = worker.frames.mid(0, loop - worker.frames.begin() + 1);
        return;
    }
}

std::optional<ProcessStack> lookTwice(const Host& host, const QString& program, const Task& task,
                                      const ProcessSample& process, std::chrono::milliseconds pause) {
    const auto look = [&] {
        std::optional<ProcessStack> stack = lookAtProcess(host, program, process.process.id);
        if (stack && waitsForLoader(stack->frames))
            addBusyWorker(*stack, host, program, task);
        return stack;
    };
    const std::optional<ProcessStack> first = look();
    std::this_thread::sleep_for(pause);
    const std::optional<ProcessStack> second = look();
    if (!first || !second)
        return std::nullopt;
    // A dump that does not pause the process can fail if the stack changes under it.
    ProcessStack stack = second->frames.isEmpty() && !first->frames.isEmpty() ? *first : *second;
    stack.rank = process.rank;
    stack.hasMoved = first->frames.isEmpty() || second->frames.isEmpty()
                         ? first->wait != second->wait
                         : first->frames != second->frames || first->workerFrames != second->workerFrames;
    return stack;
}

} // namespace

StackDump dumpStacks(const HostPtr& host, const Task& task, std::chrono::milliseconds pause) {
    StackDump dump;
    QList<ProcessSample> processes = MachineSampler(host).sample({task})->trainingProcesses();
    const auto keepIfAny = [&](const auto& isWanted) {
        QList<ProcessSample> wanted = processes;
        wanted.removeIf(std::not_fn(isWanted));
        processes = wanted.isEmpty() ? processes : wanted;
        return !wanted.isEmpty();
    };
    dump.arePeers = keepIfAny([](const ProcessSample& each) { return each.rank.has_value(); });
    if (!dump.arePeers)
        keepIfAny([&](const ProcessSample& each) { return hasLoadedFramework(*host, each.process); });
    if (processes.isEmpty())
        return dump;
    std::ranges::stable_sort(processes, {}, &ProcessSample::rank);
    dump.worldSize = dump.arePeers ? processes.first().worldSize : std::nullopt;
    dump.program = findPySpy(*host, task, processes.first().process);

    std::vector<std::future<std::optional<ProcessStack>>> looks;
    looks.reserve(size_t(processes.size()));
    for (const ProcessSample& process : std::as_const(processes))
        looks.push_back(executor().submit([host, program = dump.program, task, process, pause] {
            return lookTwice(*host, program, task, process, pause);
        }));
    for (auto& look : looks) {
        if (const std::optional<ProcessStack> stack = look.get())
            dump.processes += *stack;
    }
    return dump;
}

void addProgress(StackDump& dump, const RunSummary& before, const RunSummary& after) {
    dump.isStalled = after.state() == State::Stalled;
    dump.isAdvancing = before.step && after.step > before.step;
}

} // namespace tw
