#include "engine/named_job.h"

#include "base/paths.h"
#include "discovery/job_candidates.h"
#include "discovery/task_finder.h"
#include "formats/databases/database_address.h"
#include "hosts/remote/wsl.h"
#include "model/host_spec.h"
#include "model/program.h"
#include "platform/files.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tw {

std::optional<QString> jobIdIn(const QString& name) {
    static const QRegularExpression form(uR"(\A(?:slurm|ray):([^/~].*)\z)"_s);
    const auto match = form.match(name);
    return match.hasMatch() ? std::optional(match.captured(1)) : std::nullopt;
}

Result<RunContext> findNamedJob(const HostPtr& host, const QString& name, RunCatalog catalog) {
    const QString typed = jobIdIn(name).value_or(QString());
    // A part of a heterogeneous job, such as `93+1`, stands for the job.
    const QString id = name.startsWith("slurm:"_L1) ? typed.section(u'+', 0, 0) : typed;
    TaskFinder finder(host);
    QStringList relatives;
    for (const bool isSecondLook : {false, true}) { // The scheduler's last answer may be older than the job.
        QList<Task> tasks = finder.scan(catalog);
        relatives.clear();
        for (const Task& task : std::as_const(tasks)) {
            const bool isAsked = task.job && (!id.contains(u'_') || task.job->id.contains(u'['));
            if (isAsked && task.job->id.startsWith(id.section(u'_', 0, 0) + u'_'))
                relatives += task.job->id;
        }
        tasks.removeIf([&](const Task& task) { return !task.job || task.job->id != id; });
        if (tasks.size() > 1)
            return Problem{Problem::JobHoldsSeveral, {}, id};
        if (tasks.size() == 1)
            return RunContext{catalog.remember(tasks.first()), tasks.first(), RunContext::Full, std::nullopt};

        const QList<ClusterJob>& ended = finder.jobs().ended();
        const auto end = std::ranges::find(ended, id, &ClusterJob::id);
        catalog.noteEnds(ended);
        std::optional<RunRecord> latest;
        for (const RunRecord& record : std::as_const(catalog.runs)) {
            if (record.job && (record.job->id == id || record.job->id == typed) &&
                (!latest || record.addedMs > latest->addedMs))
                latest = record;
        }
        if (end != ended.end() && (!latest || latest->location.folder.isEmpty())) {
            latest = latest.value_or(RunRecord());
            latest->job = *end;
            latest->location = {end->isRay() ? QString() : findJobCandidates(*host, *end).byLog.value(0),
                                end->errorLog()};
        }
        if (latest)
            return RunContext{*latest, std::nullopt, RunContext::Full, std::nullopt};
        if (!isSecondLook)
            finder.jobs().askAnew();
    }
    if (!relatives.isEmpty())
        return Problem{Problem::JobIsArray, id, relatives.mid(0, 20).join(u' ')};
    if (!finder.jobs().hasScheduler())
        return Problem{Problem::NoScheduler, {}, id};
    return finder.jobs().problem().value_or(Problem{Problem::NoSuchJob, {}, id});
}

QString runNameOf(const Task& task) {
    if (splitDatabaseAddress(task.runDir)) // The run's id would say less.
        return scriptNameOf(task.command);
    return task.runDir.isEmpty() ? QString() : runName(task.runDir);
}

HostPath typedHostPath(const QString& typed) {
    HostPath address = jobIdIn(typed) ? HostPath{{}, typed} : HostPath::parse(typed);
    if (!wsl::isPossible())
        return address;
    const QString share = isWslHost(address.host) ? QString("//wsl$/"_L1 + address.host.section(u'/', 1)) : typed;
    const std::optional<HostPath> inWsl = wsl::parseSharePath(share, wsl::installedDistributions());
    return !inWsl ? address : address.host.isEmpty() ? *inWsl : HostPath{inWsl->host, address.path};
}

HostPath hostPathOfArgument(const QString& typed) {
    if (!QFileInfo::exists(typed))
        return typedHostPath(typed);
    const HostPath absolute = typedHostPath(QFileInfo(typed).absoluteFilePath());
    return isWslHost(absolute.host) ? absolute : HostPath{{}, typed};
}

QString absoluteOn(const Host& host, const QString& typed) {
    if (!host.isRemote())
        return platform::absolutePath(typed);
    return joinPath(host.homeFolder(), withHome(typed, host.homeFolder()));
}

} // namespace tw
