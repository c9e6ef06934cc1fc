#include "runs/checkpoint_commands.h"

#include "text/paths.h"

namespace tw {
namespace {

const Trainer& trainerOf(const RunSnapshot& run) {
    const auto trainer = std::ranges::find(allTrainers(), run.trainer, &Trainer::name);
    return trainer == allTrainers().end() ? genericTrainer() : **trainer;
}

Resumption resumptionOf(const RunSnapshot& run, const Checkpoint& checkpoint) {
    const StartCommand& start = run.startedWith;
    const bool wasSeen = !start.workingFolder.isEmpty();
    const auto program = programOf(start.command);
    Resumption from{
        .seenCommand = wasSeen ? start.command : QStringList(),
        .invocation = program ? trainerOf(run).recognise(launchedBy(*program).value_or(*program)) : std::nullopt,
        .flags = start.flags,
        .run = wasSeen && run.jobsFolder.startsWith(u'/') && baseName(run.jobsFolder) == baseName(run.runDir)
                   ? run.jobsFolder
                   : run.runDir,
        .isNewest = newestResumable(run.checkpoints) == checkpoint,
        .isAdapter = checkpoint.isAdapter};
    from.checkpoint =
        isWithin(checkpoint.path, run.runDir) ? rebase(checkpoint.path, run.runDir, from.run) : checkpoint.path;
    for (const Argument& argument : start.command.isEmpty() ? run.arguments : QList<Argument>())
        from.flags += Flag{argument.name, argument.value};
    return from;
}

} // namespace

QString resumeCommand(const RunSnapshot& run, const Checkpoint& checkpoint) {
    if (checkpoint.condition != Checkpoint::Resumable)
        return {};
    StartCommand start = run.startedWith;
    if (const int ranks = flagValue(parseFlags(start.command), u"nproc_per_node"_s).toStringList().value(0).toInt();
        ranks > 0 && start.workingFolder.isEmpty())
        start.environment[u"NPROC_PER_NODE"_s] = QString::number(ranks);
    start.environment.remove(u"SLURM_JOB_ID"_s);
    start.command = trainerOf(run).resumeCommand(resumptionOf(run, checkpoint));
    return start.shellLine();
}

QString useCommand(const RunSnapshot& run, const Checkpoint& checkpoint, Use use) {
    if (!checkpoint.isUsable() || (use == Use::Merge && !checkpoint.isAdapter))
        return {};
    // The base model may be named by a path that starts at the job's folder.
    return StartCommand{.command = trainerOf(run).useCommand(use, resumptionOf(run, checkpoint)),
                        .workingFolder = run.startedWith.workingFolder}
        .shellLine();
}

} // namespace tw
