#include "discovery/job_view.h"

#include "base/documents.h"
#include "base/literals.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "discovery/pane_copying.h"
#include "discovery/python_jobs.h"
#include "discovery/script_detector.h"
#include "trainers/trainer.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace tw {
namespace {

QStringList commandOf(const TrainerProcess& top) {
    const bool isInstalledCommand = !top.program.path.isEmpty() && !top.program.path.endsWith(".py"_L1);
    return maskSecrets(isInstalledCommand ? QStringList{baseName(top.program.path)} + top.program.arguments
                                          : top.process.argv);
}

void explainOutput(const Output& output, qint64 pid, const Reasons& reasons) {
    if (output.kind == Output::File)
        reasons.onLog(pid, "Its output goes to that file, directly or through a pipe.");
    else if (output.kind == Output::Terminal)
        reasons.onLog(pid, "It is interactive, so what it prints to its terminal is not copied.");
    else if (output.kind == Output::Pipe)
        reasons.onLog(pid, "Its output goes into a pipe that leads to no file.");
    else if (output.kind == Output::Discarded)
        reasons.onLog(pid, "Its output is discarded.");
    else
        reasons.onLog(pid, "Where its output goes cannot be seen. It may be another user's, or a deleted file.");
}

} // namespace

JobView::JobView(HostPtr host, JobTree tree, Reasons reasons)
    : m_host(std::move(host)), m_tree(std::move(tree)), m_details(m_host->processes()->inspect(m_tree.top.process)),
      m_reasons(std::move(reasons)) {}

QList<Process> JobView::processes() const {
    QList<Process> masked = m_tree.processes;
    for (Process& process : masked)
        process.argv = maskSecrets(process.argv);
    return masked;
}

Task JobView::outline() const {
    const TrainerProcess& top = m_tree.top;
    Task task;
    task.id = top.process.id;
    task.hostName = m_host->name();
    // First, since the command may have a bare copy of a variable's secret.
    task.environment = variablesThatMatter(m_host->processes()->inspect(m_tree.belowWrapper.process).environment);
    task.processes = processes();
    task.startedMs = top.process.startedMs;
    task.owner = m_details.owner;
    task.isOwn = task.owner.id == m_host->currentUser().id;
    task.isContained = m_details.isContained;
    task.isOnWindows = m_host->processes()->isWindows();
    task.isDemo = m_details.environment.contains(QLatin1StringView(kDemoVariable));
    task.trainer = top.trainer->name();
    task.command = commandOf(top);
    task.workingFolder = m_details.workingFolder;
    task.interpreter = isAbsolute(top.program.interpreter) || top.program.interpreter.isEmpty()
                           ? top.program.interpreter
                           : m_details.executable;
    if (const QStringList child = m_tree.processes.value(1).argv; // pip's NAME.exe runs its environment's Python.
        task.interpreter.isEmpty() && isSameCommand(top.process.argv, child) && isAbsolute(child.first()))
        task.interpreter = child.first();
    if (!m_details.isReadable && !task.isOwn)
        task.problems += Problem{Problem::ProcessHidden, {}, task.owner.name};
    setFlags(task, parseFlags(m_tree.belowWrapper.invocation.arguments));
    task.lacksConfigFile = !top.trainer->configFile(m_tree.belowWrapper.invocation).isEmpty();
    return task;
}

qint64 JobView::lastRedirectionOf(const QString& named) const {
    if (m_host->processes()->isWindows())
        return 0;
    // Host::stat() follows links, and `stat` does not.
    QStringList command{u"stat"_s, u"-c"_s, u"%A|%y|%z"_s, u"--"_s};
    for (QString path = cleanPath(named); path.size() > 1 && baseName(path) != ".."_L1;
         path = path.left(qMax(0, path.lastIndexOf(u'/'))))
        command += joinPath(onHost(path.left(path.lastIndexOf(u'/') + 1) + u'.'), baseName(path));
    qint64 latestMs = 0;
    for (const QString& line :
         QString::fromUtf8(m_host->commands()->run(command, std::chrono::seconds(10)).output).split(u'\n')) {
        const QString changed = line.section(u'|', 2);
        // A folder changes both its times when it gains an entry, and only one when it is moved.
        if (line.startsWith(u'l') || (line.startsWith(u'd') && changed != line.section(u'|', 1, 1))) {
            const QString time = changed.left(23).replace(u' ', u'T') + changed.section(u' ', 2);
            latestMs = qMax(latestMs, QDateTime::fromString(time, Qt::ISODateWithMs).toMSecsSinceEpoch());
        }
    }
    return latestMs;
}

Result<QVariantMap> JobView::readConfigFile(const QString& named) const {
    // File times come from a coarse clock, and a remote host gives the time of its boot in whole seconds.
    const qint64 startedMs = m_tree.top.process.startedMs + (m_host->isRemote() ? 1100 : 30);
    const QString file = onHost(named);
    auto document = readDocument(*m_host, file);
    // A file that is moved into place keeps its modification time.
    const bool hasChanged = document && (valueOrLog(m_host->stat(file)).changedNs / 1'000'000 > startedMs ||
                                         lastRedirectionOf(named) > startedMs);
    return hasChanged ? Problem{Problem::ConfigChanged, joinPath(m_details.workingFolder, named)} : document;
}

Task JobView::describe(const QList<Process>& everyone, const std::optional<Flags>& known) const {
    Task task = outline();
    task.output = m_host->processes()->outputOf(m_tree.top.process, everyone);
    if (task.output.kind != Output::Terminal || isKernel(m_tree.top.program))
        explainOutput(task.output, topPid(), m_reasons);
    else if (const QString copy = copyPaneOf(*m_host, task, everyone, m_reasons); !copy.isEmpty())
        task.output = {Output::File, copy};
    const Process& top = m_tree.top.process;
    const auto parent = std::ranges::find(everyone, top.parent, [](const Process& process) { return process.id.pid; });
    const bool isAdopted = top.parent == (task.isOnWindows ? 0 : 1) ||
                           (parent != everyone.end() && baseName(parent->argv.value(0)) == "systemd"_L1);
    const bool hadLauncher = top.isFork || m_details.environment.contains(u"TORCHELASTIC_RUN_ID"_s) ||
                             (m_details.environment.contains(u"RANK"_s) && !m_details.isContained &&
                              std::ranges::count(task.processes, top.parent, &Process::parent) > 1);
    task.isOrphaned = m_tree.isOrphaned && isAdopted && hadLauncher;
    // Once a wrapper has started its child, the child's flags spell out the configuration, and no file is named.
    const QString file = m_tree.top.trainer->configFile(m_tree.belowWrapper.invocation);
    if (!file.isEmpty() && known) {
        setFlags(task, *known);
        task.lacksConfigFile = false;
    } else if (!onHost(file).isEmpty()) {
        const auto document = readConfigFile(file);
        if (!document)
            task.problems += document.problem();
        const QVariantMap settings = document.valueOr({});
        Flags flags;
        for (auto setting = settings.begin(); setting != settings.end(); ++setting)
            flags += Flag{setting.key(), *setting};
        setFlags(task, flags + task.flags);
        task.lacksConfigFile = !document;
        if (!document && planOf(task.flags).isTaskTypeDefault)
            task.taskType.clear(); // The trainer's default would be a guess.
    }
    const QString named = planOf(task.flags).loggingDir;
    task.loggingDir = onHost(named.isEmpty() ? task.environment.value(u"TENSORBOARD_LOGGING_DIR"_s) : named);
    if (task.loggingDir.isEmpty())
        task.loggingDir = resultsFolder(task);
    return task;
}

RunQuery JobView::query(const Task& described) const {
    const JobPlan plan = planOf(described.flags);
    RunQuery query;
    QStringList ranks;
    for (const Process& process : m_tree.processes) {
        const ProcessDetails details = m_host->processes()->inspect(process);
        query.ownPids += details.ownPid;
        if (!process.isFork && details.environment.contains(u"RANK"_s))
            ranks += details.environment[u"RANK"_s];
    }
    query.task = described;
    query.reasons = m_reasons;
    query.machineName = m_details.machineName;
    query.lacksWriter = m_tree.isOrphaned || (!ranks.isEmpty() && !ranks.contains(u"0"_s));
    if (described.lacksConfigFile && flagValue(described.flags, u"output_dir"_s).isNull()) {
        m_reasons.onFolder(topPid(), "Its configuration at the start is unknown, so only event files can tie it.");
        query.outputDir = runWrittenBy(*m_host, m_tree.processes);
        return query;
    }
    if (m_tree.top.isScript) {
        query.outputDir = m_tree.provenRun;
    } else {
        if (plan.outputDir.isEmpty())
            m_reasons.onFolder(topPid(), "Its settings name no output folder.");
        else
            m_reasons.onFolder(topPid(), "Its settings name the output folder %1.", plan.outputDir);
        query.outputDir = onHost(plan.outputDir);
        query.defaultOutputRoot = plan.outputDir.isEmpty() ? onHost(plan.defaultOutputRoot) : QString();
        query.addsVersion = plan.addsVersion;
    }
    if (const QString results = resultsFolder(described);
        !results.isEmpty() && !m_host->has(query.outputDir, FileInfo::Folder))
        query.outputDir = results; // Ray's workers take a relative output folder to be somewhere else.
    if (query.outputDir.isEmpty() && !m_tree.top.isScript && !plan.addsVersion && plan.defaultOutputRoot.isEmpty())
        query.outputDir = runWrittenBy(*m_host, m_tree.processes); // Its folder may be named only in code.
    return query;
}

QString JobView::onHost(QString path) const {
    path = withHome(path, homeIn(m_details.environment).value_or(u"~"_s));
    if (path.isEmpty())
        return {};
    if (!isAbsolute(path) && m_details.workingFolder.isEmpty()) {
        m_reasons.onFolder(topPid(), "%1 is relative to its working folder, which cannot be seen.", path);
        return {};
    }
    return m_host->processes()->pathOf(m_tree.top.process, joinPath(m_details.workingFolder, path));
}

QString JobView::resultsFolder(const Task& task) const {
    const QString named = onHost(planOf(task.flags).resultsDir);
    if (!named.endsWith(u'*'))
        return m_host->has(named, FileInfo::Folder) ? named : QString();
    QList<FileInfo> fresh = valueOrLog(m_host->list(parentOf(named)));
    fresh.removeIf([&](const FileInfo& entry) {
        return !entry.path.startsWith(named.chopped(1)) || entry.modifiedMs < task.startedMs;
    });
    return fresh.size() == 1 ? fresh.first().path : QString();
}

JobPlan JobView::planOf(const Flags& flags) const {
    return m_tree.top.trainer->planOf(m_tree.belowWrapper.invocation, flags, m_details.environment);
}

void JobView::setFlags(Task& task, const Flags& flags) const {
    task.flags = m_tree.top.trainer->interpreted(flags);
    for (Flag& flag : task.flags)
        flag.value = maskSecrets(flag.name, flag.value);
    const JobPlan plan = planOf(task.flags);
    task.taskType = plan.taskType;
    task.model = plan.model;
}

QMap<QString, QString> variablesThatMatter(const QMap<QString, QString>& environment) {
    static const QRegularExpression matters(
        uR"(^(\w+_VISIBLE_DEVICES|NPROC_PER_NODE|NNODES|NODE_RANK|MASTER_(ADDR|PORT)|OMP_NUM_THREADS|EMPTY_CACHE_STEP|SLURM_JOB_ID|)"
        uR"(USE_(HF|RAY|MODELSCOPE_HUB|OPENMIND_HUB)|PYTHONPATH|TENSORBOARD_LOGGING_DIR|)"
        uR"(\w*(MAX|MIN)_(PIXELS|FRAMES|TOKEN_NUM)|MAX_NUM|FPS|CUDA_(LAUNCH_BLOCKING|DEVICE_ORDER|DEVICE_MAX_CONNECTIONS)|)"
        uR"(RDZV_ID|(MIN|MAX)_NNODES|MAX_RESTARTS|FSDP_VERSION|NPU_JIT_COMPILE|)"
        uR"((IMAGE|VIDEO|AUDIO)_PLACEHOLDER|DOWNSAMPLE_MODE|TRANSFORMERS_OFFLINE|)"
        uR"((NCCL|HCCL|GLOO|TORCH_NCCL|TORCH_DISTRIBUTED|PYTORCH|HF|MODELSCOPE|WANDB|SWANLAB|VLLM|ACCELERATE)_\w+)$)"_s);
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        learnSecrets(variable.key(), *variable);
    QMap<QString, QString> kept;
    for (auto variable = environment.begin(); variable != environment.end(); ++variable) {
        const auto isReadBy = [&](const Trainer* trainer) {
            return trainer->profile().variables.matches(variable.key());
        };
        if (matters.match(variable.key()).hasMatch() || std::ranges::any_of(allTrainers(), isReadBy))
            kept.insert(variable.key(), maskSecrets(variable.key(), *variable).toString());
    }
    return kept;
}

} // namespace tw
