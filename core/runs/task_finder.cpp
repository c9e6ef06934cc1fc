#include "runs/task_finder.h"

#include "runs/process_trees.h"
#include "runs/run_clues.h"
#include "text/paths.h"
#include "text/secrets.h"
#include "trainers/documents.h"

#include <QRegularExpression>

namespace tw {
namespace {

QMap<QString, QString> variablesThatMatter(const QMap<QString, QString>& environment) {
    static const QRegularExpression matters(
        uR"(^(\w+_VISIBLE_DEVICES|NPROC_PER_NODE|NNODES|NODE_RANK|MASTER_(ADDR|PORT)|OMP_NUM_THREADS|USE_HF|SLURM_JOB_ID|)"
        uR"(\w*(MAX|MIN)_(PIXELS|FRAMES|TOKEN_NUM)|MAX_NUM|FPS|CUDA_(LAUNCH_BLOCKING|DEVICE_MAX_CONNECTIONS)|)"
        uR"((NCCL|HCCL|GLOO|TORCH_NCCL|TORCH_DISTRIBUTED|PYTORCH|HF|MODELSCOPE|WANDB|SWANLAB|VLLM|ACCELERATE|SWIFT)_\w+)$)"_s);
    QMap<QString, QString> kept;
    for (auto variable = environment.begin(); variable != environment.end(); ++variable) {
        if (matters.match(variable.key()).hasMatch())
            kept.insert(variable.key(), maskSecrets(variable.key(), *variable).toString());
    }
    return kept;
}

QStringList commandOf(const TrainerProcess& top) {
    const bool isInstalledCommand = !top.program.path.endsWith(".py"_L1);
    return maskSecrets(isInstalledCommand ? QStringList{baseName(top.program.path)} + top.program.arguments
                                          : top.process.argv);
}

/// One job's view of the host.
class JobView {
public:
    JobView(const Host& host, const JobTree& tree)
        : m_host(host), m_tree(tree), m_details(host.inspect(tree.top.process)) {}

    [[nodiscard]] Task describe(const QList<Process>& everyone) {
        const TrainerProcess& top = m_tree.top;
        Task task;
        task.id = top.process.id;
        task.processes = m_tree.processes;
        for (Process& process : task.processes)
            process.argv = maskSecrets(process.argv);
        task.startedMs = top.process.startedMs;
        task.owner = m_details.owner;
        task.isOwn = task.owner.id == m_host.currentUser().id;
        task.isContained = m_details.isContained;
        task.isDemo = m_details.environment.contains(QLatin1StringView(kDemoVariable));
        task.trainer = top.trainer;
        task.command = commandOf(top);
        task.workingFolder = m_details.workingFolder;
        task.interpreter = top.program.interpreter.startsWith(u'/') || top.program.interpreter.isEmpty()
                               ? top.program.interpreter
                               : m_details.executable;
        task.environment = variablesThatMatter(m_host.inspect(m_tree.speaker.process).environment);
        task.output = m_host.outputOf(top.process, everyone);
        if (!m_details.isReadable && !task.isOwn)
            task.problems += Problem{Problem::ProcessHidden, {}, task.owner.name};

        task.flags = readFlags(task.problems);
        m_plan = top.trainer->planOf(m_tree.speaker.invocation, task.flags);
        for (Flag& flag : task.flags)
            flag.value = maskSecrets(flag.name, flag.value);
        task.taskType = m_plan.taskType;
        task.model = maskSecrets(m_plan.model);
        task.loggingDir = onHost(m_plan.loggingDir);
        return task;
    }

    /// Call after describe().
    [[nodiscard]] RunQuery query(const Task& task) const {
        RunQuery query;
        query.trainer = task.trainer;
        query.startedMs = task.startedMs;
        for (const Process& process : m_tree.processes)
            query.ownPids += m_details.isContained ? m_host.inspect(process).ownPid : process.id.pid;
        query.hasOwnMachineName = m_details.hasOwnMachineName;
        query.isOrphaned = m_tree.isOrphaned;
        query.flags = task.flags;
        query.outputDir = onHost(m_plan.outputDir);
        query.defaultOutputRoot = m_plan.outputDir.isEmpty() ? onHost(m_plan.defaultOutputRoot) : QString();
        query.addsVersion = m_plan.addsVersion;
        query.logFile = task.output.path;
        return query;
    }

private:
    /// Empty if the path is, or is relative to a folder that cannot be seen.
    [[nodiscard]] QString onHost(QString path) const {
        if (path == u'~' || path.startsWith("~/"_L1))
            path.replace(0, 1, m_details.environment.value(u"HOME"_s, u"~"_s));
        if (path.isEmpty() || (!path.startsWith(u'/') && m_details.workingFolder.isEmpty()))
            return {};
        return m_host.pathOf(m_tree.top.process, joinPath(m_details.workingFolder, path));
    }

    /// The wrapper's child has the configuration as it was at launch; the file may have been edited since.
    [[nodiscard]] Flags readFlags(Problems& problems) const {
        const Invocation& invocation = m_tree.speaker.invocation;
        Flags flags;
        if (const QString file = onHost(m_tree.top.trainer->configFile(invocation)); !file.isEmpty()) {
            const auto document = readDocument(m_host, file);
            if (!document)
                problems += document.problem();
            const QVariantMap settings = document.valueOr({});
            for (auto setting = settings.begin(); setting != settings.end(); ++setting)
                flags += Flag{setting.key(), *setting};
        }
        return flags + parseFlags(invocation.arguments);
    }

    const Host& m_host;
    const JobTree& m_tree;
    ProcessDetails m_details;
    JobPlan m_plan;
};

} // namespace

QList<Task> TaskFinder::scan() {
    const QList<Process> everyone = m_host->processes();
    QList<Task> tasks;
    QList<RunClues> clues;
    for (const JobTree& tree :
         findJobTrees(everyone, [this](const Process& process) { return m_host->inspect(process); })) {
        JobView job(*m_host, tree);
        Task task = job.describe(everyone);
        if (const auto now = m_host->process(task.id.pid); tree.processes.size() == 1 && (!now || now->id != task.id))
            continue; // It ended while it was being read.
        const auto proven = m_provenRuns.find(task.id);
        clues +=
            proven == m_provenRuns.end() ? gatherClues(*m_host, job.query(task)) : RunClues{{proven->second}, {}, {}};
        tasks += std::move(task);
    }
    const QStringList runs = assignRuns(clues);
    m_provenRuns.clear();
    for (qsizetype i = 0; i < tasks.size(); ++i) {
        tasks[i].runDir = runs[i];
        if (clues[i].byPid == QStringList{runs[i]})
            m_provenRuns[tasks[i].id] = runs[i];
    }
    std::ranges::sort(tasks, std::greater(),
                      [](const Task& task) { return std::pair(task.id.startTicks, task.id.pid); });
    return tasks;
}

} // namespace tw
