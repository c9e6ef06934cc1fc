#include "runs/writer_search.h"

#include "base/literals.h"
#include "base/paths.h"
#include "runs/sources/log_launches.h"
#include "trainers/trainer.h"

#include <map>
#include <mutex>

namespace tw {
namespace {

constexpr std::chrono::seconds kCommandTimeout(10);

bool hasLoadedFramework(const Host& host, const Process& process) {
    const QString maps = u"/proc/%1/maps"_s.arg(process.id.pid);
    return host.commands()
               ->run({u"grep"_s, u"-q"_s, u"-E"_s, u"libtorch|jaxlib|libtensorflow|paddle|mindspore"_s, maps},
                     kCommandTimeout)
               .outcome == CommandResult::Succeeded;
}

bool importsPackage(const Host& host, const Process& process, const ProcessDetails& details, const QString& package) {
    const auto program = programOf(process.argv);
    if (package.isEmpty() || !program || !program->path.endsWith(".py"_L1))
        return false;
    const QString script = host.processes()->pathOf(process, joinPath(details.workingFolder, program->path));
    const QByteArray text = host.readWhole(script, 2 * kMiB).valueOr({});
    return text.contains("import " + package.toUtf8()) || text.contains("from " + package.toUtf8());
}

/// True if the job's log ends with a progress bar that has come further than the folder's JSON lines.
bool showsOtherStep(const Host& host, const Process& process, const QList<Process>& everyone,
                    const WrittenFolder& folder) {
    if (folder.rowsFile.isEmpty() || folder.stepsBetweenRows == 0 || !recogniseCommand(process.argv))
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
    return shown > double(folder.step) + 2 * folder.stepsBetweenRows + 2 &&
           host.stat(folder.rowsFile).valueOr({}).modifiedMs <= folder.writtenMs;
}

/// Not an installed tool such as TensorBoard or Jupyter's server, unless it is a trainer's command.
bool isPythonJob(const Process& process) {
    if (process.isFork || !baseName(process.argv.value(0)).startsWith("python"_L1))
        return false;
    const auto program = programOf(process.argv);
    return !program || program->path.endsWith(".py"_L1) || recogniseCommand(process.argv);
}

} // namespace

bool isAnyOpenForWriting(const Host& host, const QStringList& files, std::chrono::seconds mostAge) {
    struct Answer {
        QSet<QString> files;
        std::optional<std::chrono::steady_clock::time_point> time;
    };
    if (!host.commands())
        return false;
    // A long list of runs asks the same question for each.
    static std::mutex mutex;
    static std::map<int, Answer> answers;
    std::unique_lock lock(mutex);
    Answer answer = answers[host.serial()];
    lock.unlock();
    if (const auto now = std::chrono::steady_clock::now(); !answer.time || now - *answer.time >= mostAge) {
        // The link of a file that is open for writing has the owner's permission to write.
        const QString script =
            uR"(QUOTING_STYLE=literal ls -ln /proc/[0-9]*/fd/ 2>/dev/null | sed -n 's|^l.w[^>]* -> /|/|p' | sort -u)"_s;
        const QStringList paths =
            QString::fromUtf8(host.commands()->run({u"sh"_s, u"-c"_s, script}, kCommandTimeout).output)
                .split(u'\n', Qt::SkipEmptyParts);
        answer = {{paths.begin(), paths.end()}, now};
        lock.lock();
        answers[host.serial()] = answer;
    }
    return std::ranges::any_of(files, [&](const QString& file) { return answer.files.contains(file); });
}

bool isOnLocalDisk(const Host& host, const QString& path) {
    static const QByteArrayList local{"ext2/ext3", "xfs",   "btrfs", "zfs",       "f2fs",
                                      "bcachefs",  "tmpfs", "ramfs", "overlayfs", "ecryptfs"};
    return host.commands() &&
           local.contains(host.commands()
                              ->run({u"stat"_s, u"-f"_s, u"-c"_s, u"%T"_s, u"--"_s, path}, kCommandTimeout)
                              .output.trimmed());
}

std::optional<qint64> startOfPossibleWriter(const Host& host, const WrittenFolder& folder,
                                            const QSet<qint64>& otherJobs) {
    constexpr qint64 kStartSlackMs = 1000;
    if (!host.processes())
        return std::nullopt;
    const QList<Process> everyone = host.processes()->all();
    QList<Process> jobs = everyone;
    jobs.removeIf([&](const Process& process) {
        return !isPythonJob(process) || otherJobs.contains(process.id.pid) ||
               process.startedMs > folder.writtenMs + kStartSlackMs;
    });
    std::ranges::sort(jobs, {}, &Process::startedMs);
    const auto writer = std::ranges::find_if(jobs, [&](const Process& process) {
        if (showsOtherStep(host, process, everyone, folder))
            return false;
        const ProcessDetails details = host.processes()->inspect(process);
        const bool worksAbove = details.workingFolder.size() > 1 && isWithin(folder.path, details.workingFolder);
        return !details.isReadable || worksAbove || process.argv.join(u' ').contains(folder.path) ||
               importsPackage(host, process, details, folder.pythonPackage) ||
               (folder.movesOnlyAtSaves && hasLoadedFramework(host, process));
    });
    return writer == jobs.end() ? std::nullopt : std::optional(writer->startedMs);
}

} // namespace tw
