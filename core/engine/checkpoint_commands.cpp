#include "engine/checkpoint_commands.h"

#include "base/format.h"
#include "base/language.h"
#include "base/paths.h"
#include "base/powershell.h"
#include "base/shell.h"
#include "trainers/resume_plan.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr auto kMaskedSecret = "***"_L1;

Resumption resumptionOf(const RunDetail& run, const Checkpoint& checkpoint) {
    const StartCommand& start = run.startedWith;
    const bool wasSeen = !start.workingFolder.isEmpty();
    Resumption from{.seenCommand = wasSeen ? start.command : QStringList(),
                    .flags = start.flags,
                    .lacksConfigFile = start.lacksConfigFile,
                    .environment = start.environment,
                    .support = run.resumeSupport,
                    .step = checkpoint.step,
                    .ranks = checkpoint.ranks,
                    .isAdapter = checkpoint.isAdapter,
                    .isNewest = !run.checkpoints.isEmpty() && run.checkpoints.last().step == checkpoint.step &&
                                run.checkpoints.last().epoch == checkpoint.epoch,
                    .isTracked = checkpoint.isTracked};
    if (const auto program = programOf(start.command)) {
        std::optional<Program> script = launchedBy(*program);
        if (script) {
            script->interpreter = u"python"_s; // A launcher's stored command has lost its own.
            from.launcher = from.seenCommand.mid(0, start.command.size() - script->arguments.size());
        }
        from.invocation = trainerNamed(run.trainer).recognise(script.value_or(*program));
    }
    const bool hasJobsFolder =
        wasSeen && isAbsolute(run.jobsFolder) && baseName(run.jobsFolder) == baseName(run.runDir);
    from.run = hasJobsFolder ? run.jobsFolder : run.runDir;
    from.checkpoint =
        isWithin(checkpoint.path, run.runDir) ? rebase(checkpoint.path, run.runDir, from.run) : checkpoint.path;
    for (const Argument& argument : run.arguments) {
        if (argument.origin != Argument::Environment)
            from.stored[argument.name] = argument.value;
    }
    return from;
}

/// The variables that the launch had, and that a new one needs.
QMap<QString, QString> variablesForResuming(const RunDetail& run, const ResumePlan& plan) {
    const StartCommand& start = run.startedWith;
    static const QRegularExpression validName(uR"(\A[A-Za-z_]\w*\z)"_s);
    QMap<QString, QString> variables = plan.variables;
    variables.insert(start.environment);
    if (const int ranks = flagValue(parseFlags(start.command), u"nproc_per_node"_s).toStringList().value(0).toInt();
        ranks > 0 && start.workingFolder.isEmpty())
        variables[u"NPROC_PER_NODE"_s] = QString::number(ranks);
    variables.remove(u"SLURM_JOB_ID"_s);
    for (const QString& name : trainerNamed(run.trainer).profile().resumeDropsVariables)
        variables.remove(name);
    variables.removeIf([](const auto& variable) { return !validName.match(variable.key()).hasMatch(); });
    return variables;
}

/// A run whose job was never seen is resumed where its folder is.
bool takesPowerShell(const RunDetail& run) {
    const QString& workingFolder = run.startedWith.workingFolder;
    return isWindowsPath(shownPath(workingFolder.isEmpty() ? run.runDir : workingFolder));
}

QString resumeLine(const RunDetail& run, const QMap<QString, QString>& variables, const ResumePlan& plan) {
    const QString& workingFolder = run.startedWith.workingFolder;
    if (takesPowerShell(run)) {
        const QStringList lines = plan.settingsFile.isEmpty() ? QStringList() : asYamlLines(plan.settingsFile);
        return PowerShellCall{workingFolder, variables, plan.command, lines, plan.settingsFileAt}.line();
    }
    QStringList steps;
    if (!workingFolder.isEmpty())
        steps += "cd "_L1 + shellQuote(workingFolder);
    if (plan.settingsFile.isEmpty())
        return (steps << StartCommand{.command = plan.command, .environment = variables}.shellLine()).join(" && "_L1);
    steps += u"settings=$(mktemp --suffix=.yaml)"_s;
    steps += R"(printf '%s\n' )"_L1 + shellJoin(asYamlLines(plan.settingsFile)) + R"( > "$settings")"_L1;
    const StartCommand before{.command = plan.command.first(plan.settingsFileAt), .environment = variables};
    steps += before.shellLine() + R"( "$settings" )"_L1 + shellJoin(plan.command.mid(plan.settingsFileAt));
    return steps.join(" && "_L1).trimmed();
}

bool ranOnSeveralNodes(const StartCommand& start) {
    const Flags flags = parseFlags(start.command);
    const QStringList counts{start.environment.value(u"NNODES"_s),
                             flagValue(flags, u"nnodes"_s).toStringList().value(0),
                             flagValue(flags, u"num_machines"_s).toStringList().value(0)};
    return std::ranges::any_of(counts, [](const QString& count) { return count.section(u':', -1).toInt() > 1; });
}

} // namespace

ResumeAdvice resumeAdvice(const RunDetail& run, const Checkpoint& checkpoint) {
    if (checkpoint.condition != Checkpoint::Resumable && checkpoint.epoch)
        return {{}, Tr::tr("Training cannot be resumed from epoch %1.").arg(*checkpoint.epoch)};
    if (checkpoint.condition != Checkpoint::Resumable)
        return {{}, Tr::tr("Training cannot be resumed from step %1.").arg(formatCount(checkpoint.step))};
    const ResumePlan plan = resumePlan(trainerNamed(run.trainer), resumptionOf(run, checkpoint));
    if (plan.command.isEmpty())
        return {{}, plan.refusal};

    // A masked value would replace the true one, which the user's shell may have.
    QMap<QString, QString> variables = variablesForResuming(run, plan);
    QStringList secretVariables;
    for (const QString& name : variables.keys()) {
        if (variables[name].contains(kMaskedSecret)) {
            secretVariables += name;
            variables.remove(name);
        }
    }
    const QString command = resumeLine(run, variables, plan);
    QStringList notes;
    if (takesPowerShell(run))
        notes += Tr::tr("The command is written for PowerShell.");
    if (run.startedWith.workingFolder.isEmpty())
        notes += Tr::tr("The command comes from the log. Run it in the job's folder, with the job's variables.");
    if (command.contains(kMaskedSecret))
        notes += Tr::tr("Each *** in the command stands for a secret: put it back before you run it.");
    if (!secretVariables.isEmpty())
        notes += Tr::tr("Secret variables are left out of the command, so set them first: %1.")
                     .arg(secretVariables.join(", "_L1));
    if (ranOnSeveralNodes(run.startedWith))
        notes += Tr::tr("This is one node's command. Run it on each node, with that node's rank.");
    return {command, notes.join(u' ')};
}

QString useCommand(const RunDetail& run, const Checkpoint& checkpoint, Use use) {
    // What finds and loads the model. The variables that would start several ranks are not among them.
    static const QRegularExpression loadsModel(
        uR"(\A(USE_(HF|MODELSCOPE_HUB|OPENMIND_HUB|KT)|DISABLE_VERSION_CHECK|PYTHONPATH|(HF|MODELSCOPE)_\w+|)"
        uR"(TRANSFORMERS_OFFLINE|\w+_PLACEHOLDER|\w*(MAX|MIN)_(PIXELS|FRAMES|TOKEN_NUM)|MAX_NUM|FPS)\z)"_s);
    if (!checkpoint.isUsable() || !checkpoint.hasModelFiles || (use == Use::Merge && !checkpoint.isAdapter))
        return {};
    // The base model may be named by a path that starts at the job's folder.
    StartCommand start{.command = useCommand(trainerNamed(run.trainer), resumptionOf(run, checkpoint), use),
                       .environment = run.startedWith.environment,
                       .workingFolder = run.startedWith.workingFolder};
    start.environment.removeIf([](const auto& variable) {
        return !loadsModel.match(variable.key()).hasMatch() || variable.value().contains(kMaskedSecret);
    });
    if (takesPowerShell(run) && !start.command.isEmpty())
        return PowerShellCall{start.workingFolder, start.environment, start.command}.line();
    return start.shellLine();
}

} // namespace tw
