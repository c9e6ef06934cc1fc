// Finds the files that processes write, and the one that a job's output reaches.
#include "hosts/local/windows/local_process_table.h"

#include "base/clock.h"
#include "base/paths.h"
#include "hosts/local/windows_commands.h"
#include "model/program.h"
#include "platform/windows/process_handles.h"
#include "platform/windows/process_memory.h"

namespace tw {
namespace {

/// A shell starts the parts of a pipeline, and opens its files, within this time.
constexpr qint64 kPipelineSpreadMs = 5000;

/// Standard error comes first, since bars, messages and tracebacks go there.
QList<Output> standardOutputsOf(const ProcessId& id) {
    const platform::ProcessParameters parameters = platform::parametersOf(id).value_or(platform::ProcessParameters());
    return {platform::targetOfHandle(id, parameters.errorHandle),
            platform::targetOfHandle(id, parameters.outputHandle)};
}

bool isTee(const Process& process) { return programNameOf(process.argv.value(0)) == "tee"_L1; }

bool printsIntoPipe(const Process& process) {
    return std::ranges::count(standardOutputsOf(process.id), Output::Pipe, &Output::kind) > 0;
}

/// The PowerShell or `tee` that reads the job's pipe, and when the pipeline began. Windows cannot be asked who holds
/// the other end without touching the pipe, so this goes by the tree of processes, and gives up at any rival.
std::optional<std::pair<Process, qint64>> readerOfPipe(Process head, const QList<Process>& everyone) {
    const auto pidOf = [](const Process& each) { return each.id.pid; };
    for (auto parent = std::ranges::find(everyone, head.parent, pidOf); parent != everyone.end();
         head = *parent, parent = std::ranges::find(everyone, head.parent, pidOf)) {
        if (isPythonName(parent->argv.value(0)) && !isSameCommand(parent->argv, head.argv))
            break; // A script may do anything with what it reads.
        QList<Process> tees;
        for (const Process& other : everyone) {
            if (other.parent != head.parent || other.id == head.id)
                continue;
            if (isTee(other) && qAbs(other.startedMs - head.startedMs) < kPipelineSpreadMs)
                tees += other;
            else if (printsIntoPipe(other))
                return std::nullopt;
        }
        if (tees.size() == 1 || (tees.isEmpty() && windows::isPowerShell(parent->argv)))
            return std::pair(tees.value(0, *parent), head.startedMs);
        if (!tees.isEmpty() || (!printsIntoPipe(*parent) && !isSameCommand(parent->argv, head.argv)))
            break;
    }
    return std::nullopt;
}

} // namespace

Output LocalProcessTable::fileBehindPipe(const Process& job, const QList<Process>& everyone) const {
    const auto reader = readerOfPipe(job, everyone);
    QStringList files = reader ? m_writtenFiles.of(reader->first.id, WrittenFiles::AlsoNew) : QStringList();
    files.removeIf([&](const QString& file) {
        // PowerShell keeps a transcript, caches and temporary files of its own.
        return baseName(file).startsWith("PowerShell_transcript"_L1) || file.contains("/PowerShell/"_L1) ||
               file.endsWith(".tmp"_L1) ||
               m_host.stat(file).valueOr({}).modifiedMs < reader->second - kPipelineSpreadMs;
    });
    // Two are those of `> out.log 2> err.log`.
    return files.size() == 1 || files.size() == 2 ? Output{Output::File, files.first(), files.value(1)}
                                                  : Output{Output::Pipe, {}};
}

Output LocalProcessTable::outputOf(const Process& process, const QList<Process>& everyone) const {
    Output best;
    std::optional<Output> behindPipe;
    for (Output output : standardOutputsOf(behindShims(process).id)) {
        if (output.kind == Output::Pipe)
            output = behindPipe ? *behindPipe : behindPipe.emplace(fileBehindPipe(process, everyone));
        if (output.kind == Output::File && best.kind == Output::File && output.path != best.path)
            best.otherPath = output.path;
        else if (output.kind == Output::File || best.kind == Output::Unknown)
            best = output;
    }
    return best;
}

QSet<QString> LocalProcessTable::filesOpenForWriting(std::chrono::seconds mostAge) const {
    const auto now = Clock::now();
    if (const std::scoped_lock lock(m_cacheMutex); m_openFilesTime && now - *m_openFilesTime < mostAge)
        return m_openFiles;
    const Listing list = listing({});
    QStringList paths;
    for (const auto& [pid, entry] : *list) {
        const Process named{.argv = {entry.name}};
        if (isPythonName(entry.name) || windows::isPowerShell(named.argv) || isTee(named))
            paths += m_writtenFiles.of(entry.id);
    }
    const std::scoped_lock lock(m_cacheMutex);
    m_openFilesTime = now;
    return m_openFiles = {paths.begin(), paths.end()};
}

} // namespace tw
