#include "jobs/jobs_headline.h"

#include "base/language.h"
#include "jobs/run_wording.h"

#include <map>

namespace tw {
namespace {

/// Empty unless a ruined or stalled job is seen to hold GPUs.
QString wastedGpusSentence(const JobsModel& jobs, const Engine& engine) {
    qsizetype gpus = 0;
    for (const JobsModel::Job& job : jobs.jobs()) {
        if (job.group == JobRow::Attention && job.kind != Verdict::AtRisk)
            gpus += std::ranges::count(devicesOf(*job.run, engine).held, Device::Nvidia, &Device::kind);
    }
    return gpus > 0 ? Tr::tr("%n GPU(s) held and getting nowhere.", nullptr, int(gpus)) : QString();
}

QString runningJobsSentence(const JobsModel& jobs) {
    std::map<Verdict::Kind, int> counts;
    for (const JobsModel::Job& job : jobs.jobs()) {
        if (job.group == JobRow::Running)
            ++counts[job.kind];
    }
    if (counts.empty())
        return {};
    const int running = jobs.countOf(JobRow::Running);
    const bool areOthers = jobs.countOf(JobRow::Attention) > 0;
    if (counts.size() == 1 && counts.contains(Verdict::Healthy))
        return areOthers ? Tr::tr("The other %n running job(s) show no fault.", nullptr, running)
                         : Tr::tr("%n job(s) running, and healthy.", nullptr, running);
    QStringList parts;
    for (const auto& [kind, count] : counts) {
        //: A count and a verdict: "3 healthy".
        parts.prepend(Tr::tr("%1 %2", "jobs with a verdict").arg(count).arg(Verdict{kind}.word().toLower()));
    }
    return (areOthers ? Tr::tr("The others: %1.") : Tr::tr("Running: %1.")).arg(parts.join(Tr::tr(", ")));
}

QString nextFinishSentence(const JobsModel& jobs) {
    std::optional<double> soonest;
    for (const JobsModel::Job& job : jobs.jobs()) {
        if (const std::optional<double> left = job.run->secondsLeft(); left && (!soonest || *left < *soonest))
            soonest = left;
    }
    return soonest ? Tr::tr("Next finish: %1.").arg(shortMoment(momentAfter(*soonest))) : QString();
}

} // namespace

JobsHeadline headlineOfJobs(const JobsModel& jobs, const Engine& engine) {
    const int needing = jobs.countOf(JobRow::Attention);
    const int running = jobs.countOf(JobRow::Running);
    const int queued = jobs.countOf(JobRow::Queued);
    const bool areAllHealthy = std::ranges::count(jobs.jobs(), Verdict::Healthy, &JobsModel::Job::kind) == running;
    QStringList sentences{wastedGpusSentence(jobs, engine), runningJobsSentence(jobs), lostHostsSentence(engine),
                          needing == 0 ? nextFinishSentence(jobs) : QString(),
                          running == 0 && queued > 0 ? Tr::tr("%n job(s) in the queue.", nullptr, queued) : QString()};
    sentences.removeAll(QString());
    if (sentences.isEmpty())
        sentences += needing > 0 ? Tr::tr("Nothing else is running.") : Tr::tr("New ones appear here.");
    return {needing > 0     ? Tr::tr("%n job(s) need you", nullptr, needing)
            : running == 0  ? Tr::tr("No job is running")
            : areAllHealthy ? Tr::tr("You can walk away")
                            : Tr::tr("No job needs you"),
            sentences.join(currentLanguage() == Language::English ? u" "_s : QString())};
}

} // namespace tw
