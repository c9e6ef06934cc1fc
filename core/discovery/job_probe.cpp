#include "discovery/job_probe.h"

#include "base/paths.h"
#include "discovery/database_ties.h"
#include "discovery/job_view.h"
#include "formats/console/log_decoder.h"
#include "formats/console/printed_metrics.h"
#include "formats/databases/database_address.h"
#include "hosts/pane_copies.h"

#include <QRegularExpression>

#include <thread>

namespace tw {
namespace {

/// Enough for a launcher and the first ranks, which are the ones that print and save.
constexpr qsizetype kMostProbed = 6;
constexpr qint64 kConsoleBytes = 128 * kKiB;
constexpr qint64 kLongestDict = 4 * kKiB;
constexpr qsizetype kMostLossesKept = 100'000;
/// The processor time is counted in hundredths of a second, which a new process may not have used yet.
constexpr qint64 kNewProcessMs = 60'000;
/// An idle kernel uses well under a hundredth of a core.
constexpr double kLeastBusyShare = 0.04;
constexpr std::chrono::milliseconds kShortestMeasurement(300);
constexpr std::chrono::seconds kLongestPause(10);

/// PyTorch starts such a thread for each accelerator at the first backward pass.
bool showsAutogradThread(const ProcessActivity& activity) {
    return std::ranges::any_of(activity.threadNames,
                               [](const QString& name) { return name.startsWith("pt_autograd"_L1); });
}

/// Without what an earlier job has printed to the same file, as far as its end can be seen.
std::string_view afterLastEnding(std::string_view text) {
    for (const std::string_view ending : {"'train_runtime'", "Traceback (most recent call last)"}) {
        if (const size_t found = text.rfind(ending); found != std::string_view::npos)
            text.remove_prefix(found);
    }
    return text;
}

/// The values of flags such as `--save_dir` and `trainer.output_dir=`.
QStringList outputFoldersIn(const QStringList& arguments) {
    static const QRegularExpression setting(
        uR"((?:^|\n)[-+\w.]*(?:out|save|log|ckpt|work)[-\w]*[=\n]([^-\n][^\n]*))"_s);
    QStringList folders;
    for (const QRegularExpressionMatch& match : setting.globalMatch(arguments.join(u'\n')))
        folders += match.captured(1);
    return folders;
}

bool isUnbuffered(const Process& process, const ProcessDetails& details) {
    static const QRegularExpression option(uR"(^-[A-Za-z]*u)"_s);
    const auto end = std::find_if(process.argv.begin() + qMin<qsizetype>(1, process.argv.size()), process.argv.end(),
                                  [](const QString& word) { return !word.startsWith(u'-'); });
    return !details.environment.value(u"PYTHONUNBUFFERED"_s).isEmpty() ||
           std::any_of(process.argv.begin(), end, [](const QString& word) { return option.match(word).hasMatch(); });
}

} // namespace

double JobProbe::cpuSecondsOf(const QList<Process>& processes) const {
    double seconds = 0;
    for (const Process& process : processes)
        seconds += m_host->processes()->usage(process.id).value_or(ProcessUsage()).cpuSeconds;
    return seconds;
}

bool JobProbe::usesFramework(const QList<Process>& processes) {
    // A process that has not run has loaded nothing, and its list of libraries is long to read.
    const double seconds = cpuSecondsOf(processes);
    if (std::exchange(m_cpuSeconds, seconds) == seconds &&
        m_host->nowMs() - processes.first().startedMs > kNewProcessMs)
        return false;
    const User user = m_host->currentUser();
    return std::ranges::any_of(processes, [&](const Process& process) {
        // Another user's libraries are hidden, but not the names of that user's threads.
        return process.userId == user.id || user.isAdministrator
                   ? hasLoadedFramework(*m_host, process)
                   : showsAutogradThread(m_host->processes()->activityOf(process));
    });
}

bool JobProbe::isBusy(const QList<Process>& processes) {
    if (m_measured == std::chrono::steady_clock::time_point()) {
        m_cpuSeconds = cpuSecondsOf(processes);
        m_measured = std::chrono::steady_clock::now();
        std::this_thread::sleep_for(kShortestMeasurement);
    }
    const auto now = std::chrono::steady_clock::now();
    if (const std::chrono::duration<double> passed = now - m_measured; passed >= kShortestMeasurement) {
        const double seconds = cpuSecondsOf(processes);
        if (seconds - m_cpuSeconds.value_or(seconds) >= kLeastBusyShare * passed.count())
            m_busyUntil.setRemainingTime(kLongestPause);
        m_cpuSeconds = seconds;
        m_measured = now;
    }
    return !m_busyUntil.hasExpired();
}

bool JobProbe::isTrainersBar(const HeldLines& held) const {
    // Inference too may print through its bar, for each item or now and then, so one sign alone is not enough.
    // A job that trains on a GPU has an autograd thread, and needs no other sign.
    return !m_usesGpu && held.count > 0 && hasNewEmptyFolder(*m_host, m_traces);
}

void JobProbe::readConsole(const FileInfo& file) {
    ConsoleFile& known = m_console[file.path];
    if (file.size < known.info.size || !file.isSameFile(known.info))
        known = {};
    const FileInfo before = std::exchange(known.info, file);
    if (before == file || file.modifiedMs < m_traces.top.startedMs)
        return;
    // The job cannot have printed more than it has written in all. The rest is of jobs that had the file before.
    known.ownFrom = qMax(known.ownFrom, file.size - m_traces.writtenBytes.value_or(file.size));
    // Once the losses have been seen, only new lines are needed, to compare them with the folders.
    const qint64 readBefore = m_signs.printsLosses ? before.size - kLongestDict : 0;
    const qint64 from = std::max({known.ownFrom, file.size - kConsoleBytes, readBefore});
    const QByteArray text = logPieceAsUtf8(valueOrLog(m_host->readRange(file.path, from, file.size - from)));
    m_signs.printsLosses = m_signs.printsLosses || showsTraining(afterLastEnding(view(text)));
    if (!m_signs.logShowsTraining())
        m_signs.showsTrainersBar = isTrainersBar(heldLinesIn(afterLastEnding(view(text))));
    if (m_traces.printed.losses.size() > kMostLossesKept)
        m_traces.printed = {};
    m_traces.printed.add(view(text));
}

void JobProbe::readProcesses(const QList<Process>& processes) {
    const ProcessTable& table = *m_host->processes();
    // Sizes are read before the count of bytes, so that the count covers all that the job has put into the files.
    const QList<Result<FileInfo>> console = m_host->statAll(m_traces.consoleFiles);
    m_traces.openFiles.clear();
    m_traces.openDatabases.clear();
    m_traces.commands.clear();
    m_traces.writtenBytes.reset();
    for (const Process& process : processes) {
        const ProcessActivity activity = table.activityOf(process);
        m_traces.commands += process.argv;
        m_signs.hasAutogradThread = m_signs.hasAutogradThread || showsAutogradThread(activity);
        m_usesGpu = m_usesGpu || !activity.threadNames.filter(u"cuda"_s).isEmpty();
        if (activity.writtenBytes)
            m_traces.writtenBytes = m_traces.writtenBytes.value_or(0) + *activity.writtenBytes;
        for (const QString& file : activity.writtenFiles) {
            if (isRunsOwnFile(file))
                m_traces.openFiles += table.pathOf(process, file);
            else if (mayBeDatabase(file))
                m_traces.openDatabases += table.pathOf(process, file);
        }
    }
    m_traces.openFiles.removeDuplicates();
    for (const Result<FileInfo>& file : console) {
        if (file)
            readConsole(*file);
    }
}

JobSigns JobProbe::look(const PythonJob& job, const QList<Process>& everyone, const QString& earlierFolder,
                        bool isFull) {
    const ProcessTable& table = *m_host->processes();
    const TrainerProcess& top = job.tree.top;
    const QList<Process> processes = job.own.mid(0, kMostProbed);
    if (!m_signs.task && !usesFramework(processes))
        return m_signs;
    isFull = isFull || !m_signs.task;
    if (isKernel(top.program)) {
        m_signs.isBusy = isBusy(processes);
        if (!m_signs.isBusy && !isFull)
            return m_signs;
    }
    if (isFull) {
        Task task = JobView(m_host, job.tree, m_reasons).describe(everyone, std::nullopt);
        task.isPythonJob = true;
        task.isKernel = isKernel(top.program);
        m_traces.top = top.process;
        m_traces.machineName = table.inspect(top.process).machineName.name;
        m_traces.workingFolder =
            task.workingFolder.isEmpty() ? QString() : table.pathOf(top.process, task.workingFolder);
        const QString trackio = trackioFolderFor(table.inspect(top.process).environment);
        m_traces.trackioFolder =
            trackio.isEmpty() ? trackio : table.pathOf(top.process, joinPath(task.workingFolder, trackio));
        m_traces.consoleFiles = {task.output.path, task.output.otherPath};
        m_traces.consoleFiles.removeAll(QString());
        m_signs.terminal = isPaneCopy(*m_host, task.output.path) ? table.inspect(top.process).outputKey : QString();
        m_signs.buffersOutput = task.output.kind == Output::File && m_signs.terminal.isEmpty() && !task.isKernel &&
                                std::ranges::none_of(processes, [&](const Process& process) {
                                    return isUnbuffered(process, table.inspect(process));
                                });
        m_signs.task = task;
    }
    if (isFull || m_traces.ownPids.size() != processes.size()) {
        m_traces.ownPids.clear();
        for (const Process& process : processes)
            m_traces.ownPids += table.inspect(process).ownPid;
    }
    m_traces.namedFolders = earlierFolder.isEmpty() ? QStringList() : QStringList{earlierFolder};
    for (const QString& named : outputFoldersIn(top.invocation.arguments)) {
        if (isAbsolute(named) || !m_signs.task->workingFolder.isEmpty())
            m_traces.namedFolders += table.pathOf(top.process, joinPath(m_signs.task->workingFolder, named));
    }
    readProcesses(processes);
    m_signs.runs = findNearbyRuns(*m_host, m_traces, m_reasons);
    return m_signs;
}

} // namespace tw
