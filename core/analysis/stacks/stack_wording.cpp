#include "analysis/stacks/stack_wording.h"

#include "base/format.h"
#include "base/language.h"
#include "base/lists.h"
#include "base/literals.h"
#include "base/paths.h"
#include "base/shell.h"

#include <algorithm>

namespace tw {
namespace {

/// `ranks 0 and 2`, or `process 41` if it has no rank.
QString membersText(const StackGroup& group) {
    const bool hasRanks = group.first().rank.has_value();
    std::set<int> numbers;
    for (const ProcessStack& member : group.members)
        numbers.insert(member.rank.value_or(int(member.pid)));
    const int lowest = *numbers.begin();
    if (numbers.size() == 1)
        return (hasRanks ? Tr::tr("rank %1") : Tr::tr("process %1")).arg(lowest);
    const QString list =
        numbers.size() == 2 ? Tr::tr("%1 and %2").arg(lowest).arg(*numbers.rbegin()) : formatRanges(numbers);
    return (hasRanks ? Tr::tr("ranks %1") : Tr::tr("processes %1")).arg(list);
}

/// The clause for one process and that for several. `%1` stands for who they are.
std::pair<QString, QString> kernelClauses(KernelWait wait) {
    switch (wait) {
    case KernelWait::Running:
        return {Tr::tr("%1 uses the processor"), Tr::tr("%1 use the processor")};
    case KernelWait::Suspended:
        return {Tr::tr("%1 is suspended"), Tr::tr("%1 are suspended")};
    case KernelWait::Disk:
        return {Tr::tr("%1 waits for a disk or driver"), Tr::tr("%1 wait for a disk or driver")};
    case KernelWait::Timer:
        return {Tr::tr("%1 sleeps"), Tr::tr("%1 sleep")};
    case KernelWait::Lock:
        return {Tr::tr("%1 waits for a lock or a thread"), Tr::tr("%1 wait for a lock or a thread")};
    case KernelWait::Pipe:
    case KernelWait::Poll:
    case KernelWait::Network:
        return {Tr::tr("%1 waits for a pipe or a socket"), Tr::tr("%1 wait for a pipe or a socket")};
    case KernelWait::Child:
        return {Tr::tr("%1 waits for a child process"), Tr::tr("%1 wait for a child process")};
    case KernelWait::Unknown:
        break;
    }
    return {Tr::tr("%1 waits for something unknown"), Tr::tr("%1 wait for something unknown")};
}

QString clauseOfGroup(const StackGroup& group) {
    const ProcessStack& process = group.first();
    const bool isOne = group.members.size() == 1;
    const QString who = membersText(group);
    const std::optional<DumpedFrame> frame = tellingFrameOf(process.frames);
    if (!frame || process.wait == KernelWait::Suspended) {
        const auto [one, several] = kernelClauses(process.wait);
        return (isOne ? one : several).arg(who);
    }
    if (const QString collective = collectiveIn(process.frames); !collective.isEmpty())
        return (isOne ? Tr::tr("%1 waits in %2") : Tr::tr("%1 wait in %2")).arg(who, collective);
    if (const std::optional<DumpedFrame> ofWorker = tellingFrameOf(process.workerFrames))
        return (isOne ? Tr::tr("%1 waits for its loader worker, which is in %2")
                      : Tr::tr("%1 wait for their loader workers, which are in %2"))
            .arg(who, ofWorker->place());
    if (waitsForLoader(process.frames))
        return (isOne ? Tr::tr("%1 waits for data in %2") : Tr::tr("%1 wait for data in %2")).arg(who, frame->place());
    return (isOne ? Tr::tr("%1 is in %2") : Tr::tr("%1 are in %2")).arg(who, frame->place());
}

QString withCapital(const QString& text) { return text.left(1).toUpper() + text.mid(1); }

QString conclusionText(const StackGroups& stacks, const StackDump& dump) {
    StackGroup odd;
    for (const StackGroup& group : stacks.groups)
        odd.members += group.isOdd ? group.members : QList<ProcessStack>();
    const bool isInCollective = !collectiveIn(dump.processes.value(0).frames).isEmpty();
    switch (stacks.conclusion) {
    case StackGroups::Suspended:
        return Tr::tr("Look at %1: a suspended process goes on only when it gets SIGCONT.").arg(membersText(odd));
    case StackGroups::OthersWait:
        return Tr::tr("Look at %1: the others wait in a collective, which needs every rank.").arg(membersText(odd));
    case StackGroups::Differs:
        return Tr::tr("Look at %1 first: the other ranks all stand in one place. That is a hint, not a proof.")
            .arg(membersText(odd));
    case StackGroups::Advancing:
        return Tr::tr("The job made a step meanwhile, so it is not hung.");
    case StackGroups::OneProcess:
        return {};
    case StackGroups::AllAlike:
        return isInCollective && !dump.lacksRanks()
                   ? Tr::tr("None stands out. Suspect the network, or calls that differ in their sizes or their order.")
                   : Tr::tr("None stands out: all stand in the same place.");
    case StackGroups::Undecided:
        break;
    }
    return Tr::tr("This does not show which of them holds up the others.");
}

} // namespace

QString obstacleToStackDump(const RunSummary& run) {
    if (!run.task)
        return isOver(run.state()) ? Tr::tr("The run is over, so it has no stacks.")
                                   : Tr::tr("No task of this run is in sight. Look on the host that runs it.");
    if (run.state() == State::Queued)
        return Tr::tr("The job has not started yet.");
    return run.task->processes.isEmpty()
               ? Tr::tr("The job's processes are on other nodes. Add one of those as a host, and look there.")
               : QString();
}

QString summaryOf(const StackGroups& stacks) {
    constexpr qsizetype kMostClauses = 4;
    if (stacks.groups.isEmpty())
        return Tr::tr("No process of this task is left.");
    QStringList clauses = mapped(stacks.groups, clauseOfGroup);
    // Two groups can be in the same call, from different lines.
    for (qsizetype index = 0; index < clauses.size(); ++index) {
        const Stack& frames = stacks.groups[index].first().frames;
        const QString call = collectiveIn(frames);
        const auto isThereFromElsewhere = [&](const StackGroup& other) {
            return collectiveIn(other.first().frames) == call && other.first().frames != frames;
        };
        if (!call.isEmpty() && std::ranges::any_of(stacks.groups, isThereFromElsewhere))
            clauses[index] =
                Tr::tr("%1 (%2)").arg(clauses[index], tellingFrameOf(frames).value_or(DumpedFrame()).place());
    }
    if (clauses.size() > kMostClauses) // The odd ones come last.
        clauses = QStringList{Tr::tr("the processes stand in %1 different places").arg(clauses.size())} +
                  (stacks.groups.last().isOdd ? clauses.last(1) : QStringList());
    return Tr::tr("%1.").arg(withCapital(clauses.join(Tr::tr("; "))));
}

QStringList explanationOf(const StackGroups& stacks, const StackDump& dump) {
    if (dump.processes.isEmpty())
        return {};
    QStringList sentences{conclusionText(stacks, dump)};
    StackGroup moving{dump.processes};
    moving.members.removeIf([](const ProcessStack& process) { return !process.hasMoved; });
    if (!moving.members.isEmpty() && !dump.isAdvancing)
        sentences += Tr::tr("Still moving between the two looks: %1.").arg(membersText(moving));
    if (dump.lacksRanks() && !dump.isAdvancing)
        sentences +=
            Tr::tr(
                "This host has %1 of the job's %2 ranks. The cause may lie with the others, which run on other nodes or have ended.")
                .arg(dump.processes.size())
                .arg(dump.worldSize.value_or(0));
    if (!dump.isStalled && !dump.isAdvancing)
        sentences += Tr::tr("The job does not count as stalled, so this may be an ordinary wait.");
    sentences.removeAll(QString());
    return sentences;
}

StackRemedy remedyFor(const StackDump& dump) {
    QStringList sentences;
    QStringList commands;
    for (const ProcessStack& process : dump.processes) {
        const QString who = membersText({{process}});
        if (process.outcome == ProcessStack::NoProgram) {
            sentences += Tr::tr("This is only what the kernel shows. To see lines of code, install py-spy on the job's "
                                "host, on the PATH or in the job's environment, and look again:");
            commands += u"pip install py-spy"_s;
        } else if (process.outcome == ProcessStack::Refused && isWindowsPath(dump.program)) {
            sentences += Tr::tr("py-spy was refused access. To see lines of code, open a terminal as administrator, "
                                "enter the job's environment and run this:");
            commands += u"py-spy dump --nonblocking --pid %1"_s.arg(process.pid);
        } else if (process.outcome == ProcessStack::Refused) {
            sentences += Tr::tr("py-spy was refused access, so only what the kernel shows is known. To see lines of "
                                "code, run this on the job's host. A container also needs --cap-add SYS_PTRACE.");
            commands +=
                u"sudo %1 dump --nonblocking --pid %2"_s.arg(shellQuote(dump.program), QString::number(process.pid));
        } else if (process.outcome == ProcessStack::TimedOut) {
            sentences.prepend(Tr::tr("py-spy did not answer for %1.").arg(who));
        } else if (process.outcome == ProcessStack::Failed) {
            sentences.prepend(process.failure.isEmpty() ? Tr::tr("py-spy showed no stack for %1.").arg(who)
                                                        : Tr::tr("py-spy failed for %1: %2").arg(who, process.failure));
        }
    }
    sentences.removeDuplicates();
    commands.removeDuplicates();
    return {sentences, commands.join(u'\n')};
}

QString headingOf(const StackGroup& group) {
    const QStringList pids = mapped(group.members, [](const ProcessStack& each) { return QString::number(each.pid); });
    const QString who = withCapital(membersText(group));
    return group.first().rank ? Tr::tr("%1 (%2)").arg(who, "PID "_L1 + pids.join(", "_L1)) : who;
}

QList<StackLine> linesOf(const StackGroup& group) {
    const ProcessStack& process = group.first();
    if (process.frames.isEmpty())
        return {{process.waitChannel.isEmpty() ? withCapital(clauseOfGroup(group))
                                               : Tr::tr("In the kernel: %1").arg(process.waitChannel)}};
    const auto lineOf = [](const DumpedFrame& frame) {
        return StackLine{frame.function + "  "_L1 + frame.place(), frame.isUsersCode()};
    };
    QList<StackLine> lines = mapped(process.workerFrames, lineOf);
    if (!lines.isEmpty())
        lines +=
            StackLine{Tr::tr("(above: loader worker %1; below: the process that waits for it)").arg(process.workerPid)};
    return lines + mapped(process.frames, lineOf);
}

QStringList stackReportOf(const StackDump& dump) {
    const StackGroups stacks = groupStacks(dump);
    const StackRemedy remedy = remedyFor(dump);
    QStringList lines = QStringList{summaryOf(stacks)} + explanationOf(stacks, dump) + remedy.sentences;
    for (const QString& command : remedy.commands.split(u'\n', Qt::SkipEmptyParts))
        lines += "    "_L1 + command;
    for (const StackGroup& group : stacks.groups) {
        lines << QString() << headingOf(group);
        for (const StackLine& line : linesOf(group))
            lines += (line.isUsersCode ? "  > "_L1 : "    "_L1) + line.text;
    }
    return lines;
}

} // namespace tw
