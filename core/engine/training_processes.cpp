#include "engine/training_processes.h"

#include "base/paths.h"
#include "trainers/trainer.h"

namespace tw {
namespace {

/// A trainer's own command trains in its own process unless it has started another to do so.
bool launchesRanks(const Process& process, const QList<Process>& processes) {
    const auto program = process.isFork ? std::nullopt : programOf(process.argv);
    if (!program || launchedBy(*program))
        return program.has_value();
    const auto known = recogniseCommand(process.argv);
    return known && known->invocation.isWrapper && std::ranges::any_of(processes, [&](const Process& child) {
               return child.parent == process.id.pid && !child.isFork && recogniseCommand(child.argv);
           });
}

QString scriptOf(const Process& process) { return baseName(programOf(process.argv).value_or(Program()).path); }

} // namespace

QList<ProcessId> trainingProcesses(const QList<Process>& processes) {
    QList<ProcessId> launchers;
    QList<ProcessId> trainers;
    for (const Process& process : processes) {
        const auto parent =
            std::ranges::find(processes, process.parent, [](const Process& other) { return other.id.pid; });
        const bool isLaunched = parent == processes.end() || launchers.contains(parent->id);
        // Under Lightning, rank 0 starts the other ranks by running its own script again.
        const bool isFurtherRank = !isLaunched && trainers.contains(parent->id) && !process.isFork &&
                                   !scriptOf(process).isEmpty() && scriptOf(process) == scriptOf(*parent);
        if (isLaunched && launchesRanks(process, processes))
            launchers += process.id;
        else if (isLaunched || isFurtherRank)
            trainers += process.id;
    }
    return trainers;
}

} // namespace tw
