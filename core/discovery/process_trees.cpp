#include "discovery/process_trees.h"

#include <QHash>
#include <QSet>

namespace tw {
namespace {

/// The ranks of one launch start together, give or take a slow machine.
constexpr qint64 kLaunchSpreadMs = 30'000;

QStringList withoutRank(QStringList words) {
    words.removeIf(
        [](const QString& word) { return word.startsWith("--local_rank="_L1) || word.startsWith("--local-rank="_L1); });
    return words;
}

/// What a launcher and all its ranks have in common.
QStringList commandKey(const Program& program) { return withoutRank(QStringList{program.path} + program.arguments); }

std::optional<TrainerProcess> recognise(const Process& process, const QList<ProvenScript>& scripts,
                                        const Inspect& inspect, const Reasons& reasons, UnknownCommands* unknown) {
    const qint64 pid = process.id.pid;
    const auto program = programOf(process.argv);
    if (!program) {
        reasons.onProcess(pid, "Its command line names no script.");
        return std::nullopt;
    }
    const auto launched = launchedBy(*program);
    const Program& own = launched ? *launched : *program;
    for (const ProvenScript& script : scripts) {
        if (pid != script.pid) {
            if (commandKey(own) != commandKey(script.program) || process.userId != script.userId ||
                inspect(process).workingFolder != script.workingFolder)
                continue;
            reasons.onProcess(pid,
                              "It has the same script, arguments and working folder as process %1, which writes a run.",
                              script.pid);
        }
        const Invocation invocation{.arguments = commandKey(script.program).mid(1)};
        return TrainerProcess{process, script.trainer, *program, invocation, launched.has_value(), true};
    }
    if (!unknown || !unknown->contains(process.argv)) {
        for (const Trainer* trainer : allTrainers()) {
            if (const auto invocation = trainer->recognise(own); invocation && !invocation->namesNoFolder) {
                reasons.onProcess(pid, "Its command line is one of the trainer %1.", trainer->name());
                return TrainerProcess{process, trainer, *program, *invocation, launched.has_value()};
            }
        }
        if (unknown)
            unknown->insert(process.argv);
    }
    if (launched)
        reasons.onProcess(pid, "It launches an unknown script, and is a task only once a rank is seen to train.");
    else
        reasons.onProcess(pid, "No known trainer uses its command line.");
    return std::nullopt;
}

/// A library's helper process does not count: it runs as a module, or from where the library is installed.
bool isAnotherScript(const Process& child, const Program& parent) {
    const auto program = child.isFork || child.argv.contains("-m"_L1) ? std::nullopt : programOf(child.argv);
    return program && program->path.endsWith(".py"_L1) && program->path != parent.path &&
           !program->path.contains("-packages/"_L1);
}

/// What the ranks and workers of one launch have in common once their parents are gone.
struct LaunchTraits {
    QStringList shared;
    QString rank; ///< Empty for a job with no ranks.
    bool isRankHidden = false;
};

LaunchTraits launchTraitsOf(const TrainerProcess& member, const ProcessDetails& details) {
    LaunchTraits traits{member.invocation.arguments, details.environment.value(u"RANK"_s), !details.isReadable};
    traits.shared << member.invocation.subcommand << QString::number(member.process.userId) << details.workingFolder
                  << details.outputKey;
    for (const auto name : {"MASTER_ADDR"_L1, "MASTER_PORT"_L1, "TORCHELASTIC_RUN_ID"_L1, "CUDA_VISIBLE_DEVICES"_L1})
        traits.shared += details.environment.value(name);
    return traits;
}

class Grouper {
public:
    Grouper(const QList<Process>& everyone, Inspect inspect, const QList<ProvenScript>& scripts, Reasons reasons,
            UnknownCommands* unknown)
        : m_inspect(std::move(inspect)), m_reasons(std::move(reasons)) {
        for (const Process& process : everyone) {
            m_children[process.parent] += process;
            if (auto member = recognise(process, scripts, m_inspect, m_reasons, unknown))
                m_members.insert(process.id.pid, *member);
        }

        for (const TrainerProcess& member : m_members.values()) {
            if ((member.isScript || member.invocation.isUsersScript) && !member.isLauncher &&
                startsOthers(member, member.process.id.pid)) {
                m_reasons.onProcess(
                    member.process.id.pid,
                    "It starts other trainings, so it is taken for a sweep. Only those trainings are tasks.");
                m_members.remove(member.process.id.pid);
            }
        }
        m_byAge = m_members.values();
        std::ranges::sort(m_byAge, {}, [](const TrainerProcess& member) {
            return std::pair(member.process.id.startTicks, member.process.id.pid);
        });
    }

    QList<JobTree> group() {
        for (const TrainerProcess& member : std::as_const(m_byAge)) {
            if (!m_taken.contains(member.process.id.pid) && !belongsToParent(member))
                place(member);
        }
        return m_jobs;
    }

private:
    [[nodiscard]] bool startsOthers(const TrainerProcess& script, qint64 parent) const {
        return std::ranges::any_of(m_children.value(parent), [&](const Process& child) {
            const auto member = m_members.constFind(child.id.pid);
            const bool isOther = member != m_members.cend() &&
                                 (member->trainer != script.trainer || withoutRank(member->invocation.arguments) !=
                                                                           withoutRank(script.invocation.arguments));
            return isOther || (script.invocation.isUsersScript && isAnotherScript(child, script.program)) ||
                   (child.id.pid != parent && startsOthers(script, child.id.pid));
        });
    }

    /// A wrapper starts a job of its own, even when another job's code ran it.
    [[nodiscard]] bool startsAJob(const TrainerProcess& member) const {
        return member.invocation.isWrapper && !member.process.isFork && !member.isLauncher &&
               !isSameCommand(m_members.value(member.process.parent).process.argv, member.process.argv);
    }

    [[nodiscard]] bool belongsToParent(const TrainerProcess& member) const {
        return m_members.contains(member.process.parent) && !startsAJob(member);
    }

    void place(const TrainerProcess& top) {
        const bool isOrphan = !top.invocation.isWrapper && !top.isLauncher;
        JobTree* job = isOrphan ? jobOfOrphan(top) : nullptr;
        if (job)
            m_reasons.onProcess(top.process.id.pid, "It has the same arguments, folder and variables as process %1.",
                                job->top.process.id.pid);
        else
            job = &m_jobs.emplaceBack(JobTree{top, top, {}, {}, isOrphan});
        for (QList<Process> pending{top.process}; !pending.isEmpty();) {
            const Process process = pending.takeFirst();
            const auto member = m_members.constFind(process.id.pid);
            const bool isMember = member != m_members.cend();
            if (m_taken.contains(process.id.pid) || (isMember && process.id != top.process.id && startsAJob(*member)))
                continue;
            if (process.id != top.process.id)
                m_reasons.onProcess(process.id.pid, "It descends from process %1, and so belongs to the same task.",
                                    top.process.id.pid);
            m_taken += process.id.pid;
            job->processes += process;
            pending += m_children.value(process.id.pid);
            if (isMember && job->belowWrapper.invocation.isWrapper && !member->invocation.isWrapper)
                job->belowWrapper = *member;
        }
    }

    /// The job to which a rank or worker belongs whose parent has gone. Null when in doubt: too many entries do less
    /// harm than a Stop that ends two jobs.
    JobTree* jobOfOrphan(const TrainerProcess& orphan) {
        const LaunchTraits own = launchTraitsOf(orphan, m_inspect(orphan.process));
        if (!orphan.process.isFork && own.rank.isEmpty() && !own.isRankHidden)
            return nullptr;
        for (auto job = m_jobs.rbegin(); job != m_jobs.rend(); ++job) {
            if (!orphan.process.isFork &&
                (!job->isOrphaned || orphan.process.startedMs - job->top.process.startedMs > kLaunchSpreadMs))
                continue;
            bool isSameLaunch = false;
            bool isRankTaken = false;
            for (const Process& process : std::as_const(job->processes)) {
                const auto member = m_members.constFind(process.id.pid);
                if (member == m_members.cend() || member->isLauncher ||
                    member->invocation.arguments != orphan.invocation.arguments)
                    continue;
                const LaunchTraits other = launchTraitsOf(*member, m_inspect(process));
                isSameLaunch = isSameLaunch || other.shared == own.shared;
                isRankTaken = isRankTaken || (!process.isFork && !own.isRankHidden && other.rank == own.rank);
            }
            if (isSameLaunch && !isRankTaken)
                return &*job;
        }
        return nullptr;
    }

    Inspect m_inspect;
    Reasons m_reasons;
    QHash<qint64, QList<Process>> m_children;
    QHash<qint64, TrainerProcess> m_members;
    QList<TrainerProcess> m_byAge;
    QSet<qint64> m_taken;
    QList<JobTree> m_jobs;
};

} // namespace

QList<JobTree> findJobTrees(const QList<Process>& everyone, const Inspect& inspect, const QList<ProvenScript>& scripts,
                            const Reasons& reasons, UnknownCommands* unknown) {
    QList<JobTree> jobs = Grouper(everyone, inspect, scripts, reasons, unknown).group();
    for (JobTree& job : jobs) {
        for (const ProvenScript& script : job.top.isScript ? scripts : QList<ProvenScript>()) {
            if (std::ranges::any_of(job.processes,
                                    [&](const Process& process) { return process.id.pid == script.pid; }))
                job.provenRun = script.runDir;
        }
    }
    return jobs;
}

} // namespace tw
