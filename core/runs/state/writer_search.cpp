#include "runs/state/run_state.h"

#include "base/paths.h"
#include "discovery/python_jobs.h"
#include "runs/sources/log_launches.h"

namespace tw {
namespace {

bool importsPackage(const Host& host, const Process& process, const ProcessDetails& details, const QString& package) {
    const auto program = programOf(process.argv);
    if (package.isEmpty() || !program || !program->path.endsWith(".py"_L1))
        return false;
    const QString script = host.processes()->pathOf(process, joinPath(details.workingFolder, program->path));
    const QByteArray text = host.readWhole(script, 2 * kMiB).valueOr({});
    return text.contains("import " + package.toUtf8()) || text.contains("from " + package.toUtf8());
}

/// True if the job's log ends with a progress bar that has come further than the folder's JSON lines.
bool showsOtherStep(const StateInputs& inputs, const Process& process, const QList<Process>& everyone,
                    qint64 writtenMs) {
    const Host& host = inputs.host;
    const Launch& launch = inputs.data.current();
    const double stepsBetweenRows = usualStepGap(launch.mainLine());
    if (inputs.files.rowsFile.isEmpty() || stepsBetweenRows == 0 || !recogniseCommand(process.argv))
        return false;
    const FileInfo log = host.stat(host.processes()->outputOf(process, everyone).path).valueOr({});
    const QByteArray tail = host.readRange(log.path, qMax<qint64>(0, log.size - 16 * kKiB), 16 * kKiB).valueOr({});
    ProgressCollapser lines;
    LogLaunches parser(true);
    lines.feed(view(tail), parser);
    lines.peek(parser);
    const std::optional<double> undecided = parser.undecidedCount();
    const std::optional<qint64> step = parser.finish().back().progress.step;
    // A bar that is behind may be an evaluation's. The job may have made a few steps since the lines were read.
    const double shown = step ? double(*step) : undecided.value_or(0);
    return shown > double(launch.lastStep().value_or(0)) + 2 * stepsBetweenRows + 2 &&
           host.stat(inputs.files.rowsFile).valueOr({}).modifiedMs <= writtenMs;
}

/// Not an installed tool such as TensorBoard or Jupyter's server, unless it is a trainer's command.
bool isPythonJob(const Process& process) {
    if (process.isFork || !baseName(process.argv.value(0)).startsWith("python"_L1))
        return false;
    const auto program = programOf(process.argv);
    return !program || program->path.endsWith(".py"_L1) || recogniseCommand(process.argv);
}

} // namespace

std::optional<qint64> startOfPossibleWriter(const StateInputs& inputs, qint64 writtenMs) {
    constexpr qint64 kStartSlackMs = 1000;
    const ProcessTable& processes = *inputs.host.processes();
    const QList<Process> everyone = processes.all();
    QList<Process> jobs = everyone;
    jobs.removeIf([&](const Process& process) {
        return !isPythonJob(process) || inputs.otherJobs.contains(process.id.pid) ||
               process.startedMs > writtenMs + kStartSlackMs;
    });
    std::ranges::sort(jobs, {}, &Process::startedMs);
    const auto writer = std::ranges::find_if(jobs, [&](const Process& process) {
        if (showsOtherStep(inputs, process, everyone, writtenMs))
            return false;
        const ProcessDetails details = processes.inspect(process);
        const bool worksAbove = details.workingFolder.size() > 1 && isWithin(inputs.path(), details.workingFolder);
        return !details.isReadable || worksAbove || process.argv.join(u' ').contains(inputs.path()) ||
               importsPackage(inputs.host, process, details, inputs.data.trainer->profile().pythonPackage) ||
               (inputs.data.movesOnlyAtSaves && hasLoadedFramework(inputs.host, process));
    });
    return writer == jobs.end() ? std::nullopt : std::optional(writer->startedMs);
}

} // namespace tw
