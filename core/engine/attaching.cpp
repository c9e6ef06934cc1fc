#include "engine/attaching.h"

#include "base/lists.h"
#include "engine/named_job.h"
#include "formats/databases/database_runs.h"

namespace tw {
namespace {

Attachment attachmentToTask(const Task& task, const RunLocation& named) {
    const JobChoice choice{task.id.pid, qint64(task.id.startTicks), named.folder, named.logFile};
    const bool replacesFolder = !named.folder.isEmpty() && named.folder != task.runDir;
    return {[choice, replacesFolder, folder = task.runDir](RunCatalog& catalog) {
                catalog.choose(choice);
                const auto record = catalog.runs.find(folder);
                if (record != catalog.runs.end() &&
                    replacesFolder) // That run must not keep this task's log and command.
                    *record = {.location = record->location, .addedMs = record->addedMs};
                else if (record != catalog.runs.end() && !choice.logFile.isEmpty())
                    record->location.logFile.clear();
            },
            {}};
}

Attachment attachmentToRecord(const RunRecord& record, const RunLocation& named) {
    const RunLocation location{named.folder.isEmpty() ? record.location.folder : named.folder,
                               named.logFile.isEmpty() ? record.location.logFile : named.logFile,
                               named.folder.isEmpty() ? record.location.number : 0};
    return {[record, location](RunCatalog& catalog) {
                if (const auto old = catalog.runs.find(record.location.path()); old != catalog.runs.end())
                    old->isForgotten = true;
                if (!catalog.runs.contains(location.path()))
                    catalog.runs[location.path()] = record;
                catalog.remember(location);
            },
            location.path()};
}

Result<RunLocation> onlyRunIn(const Host& host, const QString& database) {
    constexpr qsizetype kMostNamed = 10;
    const QStringList runs = findRuns(host, database).folders;
    if (runs.size() == 1)
        return RunLocation{runs.first(), {}};
    const QStringList newest =
        mapped(runs.last(qMin(runs.size(), kMostNamed)), [&](const QString& run) { return withNameForId(host, run); });
    return Problem{runs.isEmpty() ? Problem::NoRuns : Problem::SeveralFoldersFit, database, newest.join(", "_L1)};
}

} // namespace

RunStore::Edit choosingJob(const Task& job) {
    return [id = job.id](RunCatalog& catalog) { catalog.choose({id.pid, qint64(id.startTicks)}); };
}

Result<Attachment> attachmentOf(const Host& host, const RunContext& run, const QString& typed,
                                const QList<Task>& tasks) {
    const QString path = absoluteOn(host, typed);
    Result<RunLocation> found = runAt(host, path, {});
    if (found && mayBeDatabase(path) && host.has(path, FileInfo::File))
        found = onlyRunIn(host, path);
    if (!found)
        return found.problem();
    // A Trainer's folder is empty until its first save, and so no run yet.
    const RunLocation named = !found->logFile.isEmpty()
                                  ? RunLocation{{}, found->logFile}
                                  : RunLocation{found->folder.isEmpty() ? host.canonical(path) : found->folder, {}};
    for (const Task& other : tasks) {
        if (!named.folder.isEmpty() && other.runDir == named.folder && !other.isFolderGuessed &&
            !(run.task && run.task->id == other.id))
            return Problem{
                .kind = Problem::FolderTaken, .path = named.folder, .position = other.processes.value(0).id.pid};
    }
    if (!run.task || run.task->processes.isEmpty())
        return attachmentToRecord(run.record, named);
    Task task = *run.task;
    task.id = task.processes.first().id; // A task that stands for a scheduler's job has that job's id.
    return attachmentToTask(task, named);
}

} // namespace tw
