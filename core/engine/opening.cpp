#include "engine/opening.h"

#include "engine/named_job.h"

namespace tw {
namespace {

Opening openingOfFolder(const Host& host, const QString& path) {
    const FoundRuns found = findRuns(host, path);
    Opening opening{.parentFolder = host.canonical(path), .problems = found.problems};
    QList<FileInfo> folders;
    for (const auto& info : host.statAll(found.folders))
        folders += info.valueOr({});
    std::ranges::stable_sort(folders, std::greater(), &FileInfo::modifiedMs);
    for (const FileInfo& folder : folders) {
        if (!folder.path.isEmpty())
            opening.runs += RunLocation{folder.path, {}};
    }
    if (opening.runs.isEmpty())
        opening.problems += Problem{Problem::NoRuns, path};
    return opening;
}

} // namespace

Opening openingOf(const HostPtr& host, const QString& typed, const QList<Task>& tasks, const RunCatalog& catalog) {
    if (const auto outage = host->reach())
        return {.problems = {{Problem::NotConnected, host->name(), outage->reason}}};
    if (jobIdIn(typed)) {
        const auto job = findNamedJob(host, typed, catalog);
        if (!job)
            return {.problems = {job.problem()}};
        return job->task ? Opening{.task = job->task} : Opening{.runs = {job->record.location}};
    }
    const QString path = absoluteOn(*host, typed);
    const auto run = runAt(*host, path, tasks);
    if (!run)
        return {.problems = {run.problem()}};
    return run->path().isEmpty() ? openingOfFolder(*host, path) : Opening{.runs = {*run}};
}

} // namespace tw
