#include "discovery/python_jobs.h"

#include "base/paths.h"

#include <QHash>
#include <QRegularExpression>

namespace tw {
namespace {

/// The ranks of one launch start together, give or take a slow machine.
constexpr qint64 kRankSpreadMs = 30'000;

JobTree treeOf(const Process& process, const Program& program) {
    const std::optional<Program> launched = launchedBy(program);
    const Invocation invocation{.arguments = launched.value_or(program).arguments};
    const TrainerProcess top{process, &genericTrainer(), program, invocation, launched.has_value(), true};
    return {.top = top, .belowWrapper = top, .processes = {}, .isOrphaned = !launched};
}

} // namespace

bool hasLoadedFramework(const Host& host, const Process& process) {
    static const QStringList frameworks{
        u"/libtorch"_s,          u"/libjax_common"_s, u"/jaxlib/"_s,
        u"/libtensorflow"_s,     u"/libmlx"_s,        u"/libpaddle"_s,
        u"/libmindspore"_s,      u"/torch_cpu.dll"_s, u"/_pywrap_tensorflow_internal.pyd"_s,
        u"/mindspore_core.dll"_s};
    return host.processes()->hasLoaded(process, frameworks);
}

bool isKernel(const Program& program) {
    return program.path.contains("ipykernel"_L1) || program.is("colab_kernel_launcher.py"_L1) ||
           program.is("ipython"_L1) || program.is("ipython3"_L1) || program.is("IPython.py"_L1) ||
           (program.path.isEmpty() && (program.arguments.isEmpty() || program.arguments == QStringList{u"-i"_s}));
}

bool runsTests(const Program& program) {
    return program.is("pytest"_L1) || program.is("py.test"_L1) || program.is("pytest.py"_L1) ||
           program.is("unittest.py"_L1) || baseName(program.path).startsWith("test_"_L1) ||
           program.path.endsWith("_test.py"_L1);
}

bool mayBeRetitled(const Process& process) {
    const QString title = process.argv.value(0);
    const bool isShell = title == "sh"_L1; // Each remote host has one, which serves Trainwatch.
    return !process.isFork && process.argv.join(QString()) == title && !isAbsolute(title) && !title.startsWith(u'-') &&
           !title.startsWith("ray::"_L1) && !isShell && programOf({title}).has_value();
}

PythonJobGrouper::Facts PythonJobGrouper::factsOf(const Host& host, const Process& process) {
    const QString first = process.argv.value(0);
    const std::optional<Program> named = programOf(process.argv);
    const bool isPython = !first.isEmpty() && (!named || !named->interpreter.isEmpty());
    Facts facts{.argv = process.argv};
    if (process.isFork || !(isPython || (process.userId == host.currentUser().id && mayBeRetitled(process))))
        return facts;
    const ProcessDetails details = host.processes()->inspect(process);
    if (!isPython && !baseName(details.executable).startsWith("python"_L1))
        return facts;
    facts.program = named.value_or(Program{first, {}, process.argv.mid(1)});
    for (const auto name : {"SLURM_PROCID"_L1, "OMPI_COMM_WORLD_RANK"_L1, "LOCAL_RANK"_L1, "RANK"_L1})
        facts.rank = details.environment.value(name, facts.rank);
    facts.launch = process.argv.filter(QRegularExpression(u"^(?!--local[-_]rank)"_s));
    facts.launch << QString::number(process.userId) << details.workingFolder;
    for (const auto name : {"MASTER_ADDR"_L1, "MASTER_PORT"_L1, "TORCHELASTIC_RUN_ID"_L1, "SLURM_JOB_ID"_L1,
                            "SLURM_STEP_ID"_L1, "PMIX_NAMESPACE"_L1})
        facts.launch += details.environment.value(name);
    return facts;
}

bool PythonJobGrouper::isPartOf(const Facts& part, const PythonJob& job) {
    if (!part.program || job.tree.top.isLauncher || isSameCommand(job.tree.top.process.argv, part.argv))
        return true;
    const Program& own = *part.program;
    const Program& top = job.tree.top.program;
    if (isKernel(own) || launchedBy(own))
        return false;
    // `multiprocessing` starts its workers with `-c`, and Lightning starts its ranks by running the script again.
    return (own.path.isEmpty() && own.arguments.join(u' ').contains("multiprocessing"_L1)) ||
           (baseName(own.path) == baseName(top.path) && (own.arguments == top.arguments || !part.rank.isEmpty()));
}

PythonJob* PythonJobGrouper::jobOfRank(const Process& rank, QList<PythonJob>& jobs) const {
    const Facts& own = m_facts.at(rank.id);
    if (own.rank.isEmpty())
        return nullptr;
    const auto job = std::find_if(jobs.rbegin(), jobs.rend(), [&](const PythonJob& other) {
        const Process& top = other.tree.top.process;
        const auto hasSameRank = [&](const Process& process) { return m_facts.at(process.id).rank == own.rank; };
        return top.parent == rank.parent && rank.startedMs - top.startedMs <= kRankSpreadMs &&
               !m_facts.at(top.id).rank.isEmpty() && m_facts.at(top.id).launch == own.launch &&
               std::ranges::none_of(other.own, hasSameRank);
    });
    return job == jobs.rend() ? nullptr : &*job;
}

QList<PythonJob> PythonJobGrouper::group(const Host& host, const QList<Process>& everyone, const QSet<qint64>& taken) {
    std::vector<const Process*> byAge; // Parents are older than their children.
    for (const Process& process : everyone) {
        if (!taken.contains(process.id.pid))
            byAge.push_back(&process);
    }
    std::ranges::sort(byAge, {}, [](const Process* each) { return std::pair(each->id.startTicks, each->id.pid); });
    // Among those that started in the same tick, the pids need not rise.
    for (auto each = byAge.begin(); each != byAge.end(); ++each) {
        for (auto later = each + 1; later != byAge.end() && (*later)->id.startTicks == (*each)->id.startTicks;
             ++later) {
            if ((*later)->id.pid == (*each)->parent)
                std::iter_swap(each, later);
        }
    }
    auto before = std::exchange(m_facts, {});
    QList<PythonJob> jobs;
    QHash<qint64, qsizetype> jobOfPid;
    for (const Process* process : byAge) {
        if (auto known = before.extract(process->id); known && known.mapped().argv == process->argv)
            m_facts.insert(std::move(known));
        else
            m_facts[process->id] = factsOf(host, *process);
        const Facts& facts = m_facts[process->id];
        PythonJob* job = jobOfPid.contains(process->parent) ? &jobs[jobOfPid[process->parent]] : nullptr;
        if (facts.program && !(job && isPartOf(facts, *job))) {
            const qint64 starter = job ? job->tree.top.process.id.pid : 0;
            job = jobOfRank(*process, jobs);
            job = job ? job : &jobs.emplaceBack(PythonJob{treeOf(*process, *facts.program), {}, starter});
        }
        if (!job)
            continue;
        jobOfPid[process->id.pid] = job - jobs.data();
        if (facts.program || process->isFork)
            job->own += *process;
        for (; job; job = job->starter == 0 ? nullptr : &jobs[jobOfPid[job->starter]])
            job->tree.processes += *process;
    }
    return jobs;
}

} // namespace tw
