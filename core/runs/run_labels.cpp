#include "runs/run_labels.h"

#include "analysis/projects.h"

namespace tw {

void addLabels(RunSummary& run, const RunRecord& record, qint64 firstLaunchMs) {
    run.alias = record.alias;
    run.colour = record.colour;
    run.note = record.annotation.note;
    run.tags = record.annotation.tags;
    run.project = record.annotation.project;
    if (run.project.isEmpty())
        run.project = defaultProjectOf(run.task ? run.task->workingFolder : record.startedWith.workingFolder,
                                       record.location.path());
    run.sweep = sweepKeyOf(record.location.path());
    if (run.job && record.location.folder.isEmpty()) // The numbers in its log's name only count the cluster's jobs.
        run.sweep = run.job->id.contains(u'_') ? QString("array "_L1 + run.job->id.section(u'_', 0, 0)) : QString();

    // The earliest of these is known from the first look on, so the run keeps its place in a list.
    for (const qint64 ms :
         {firstLaunchMs, run.task ? run.task->startedMs : 0, record.taskSeenMs, run.job ? run.job->submittedMs : 0}) {
        if (ms > 0 && (run.startedMs == 0 || ms < run.startedMs))
            run.startedMs = ms;
    }
    if (run.startedMs == 0)
        run.startedMs = run.updatedMs.value_or(0);
}

} // namespace tw
