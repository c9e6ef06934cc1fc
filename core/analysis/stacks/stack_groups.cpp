#include "analysis/stacks/stack_groups.h"

#include "base/literals.h"

#include <algorithm>

namespace tw {
namespace {

bool isSuspendedProcess(const ProcessStack& process) { return process.wait == KernelWait::Suspended; }

bool standsLike(const ProcessStack& one, const ProcessStack& other) {
    return one.frames == other.frames && one.workerFrames == other.workerFrames &&
           isSuspendedProcess(one) == isSuspendedProcess(other) && (!one.frames.isEmpty() || one.wait == other.wait);
}

bool waitsInCollective(const ProcessStack& process) {
    return !process.hasMoved && !collectiveIn(process.frames).isEmpty();
}

/// A rank can also wait for a collective with no frame to show it: in `backward()`, in `wait()` on a handle, or at any
/// line that needs a result from the GPU. It then spins, or waits for a lock or in a poll. This is true for the others.
bool surelyWaitsForNoRank(const ProcessStack& process) {
    static const QList ownWaits{KernelWait::Disk, KernelWait::Timer, KernelWait::Pipe, KernelWait::Network,
                                KernelWait::Child};
    if (process.frames.isEmpty())
        return process.wait == KernelWait::Disk && !process.hasMoved;
    const bool isInLoader = std::ranges::any_of(
        process.frames, [](const DumpedFrame& frame) { return frame.file.contains("/torch/utils/data/"_L1); });
    return collectiveIn(process.frames).isEmpty() &&
           (isInLoader || process.hasMoved || ownWaits.contains(process.wait));
}

/// Marks the groups of which every member passes the test. False, with none marked, if that is all groups or none.
bool markOddGroups(QList<StackGroup>& groups, const auto& test) {
    const auto passes = [&](const StackGroup& group) { return std::ranges::all_of(group.members, test); };
    const auto count = std::ranges::count_if(groups, passes);
    if (count == 0 || count == groups.size())
        return false;
    for (StackGroup& group : groups)
        group.isOdd = passes(group);
    return true;
}

StackGroups::Conclusion concludeFromGroups(QList<StackGroup>& groups, const StackDump& dump) {
    const QList<ProcessStack>& all = dump.processes;
    if (dump.isAdvancing)
        return StackGroups::Advancing;
    if (groups.size() == 1)
        return all.size() == 1 ? StackGroups::OneProcess : StackGroups::AllAlike;
    if (markOddGroups(groups, isSuspendedProcess))
        return StackGroups::Suspended;
    if (!dump.arePeers)
        return StackGroups::Undecided;
    if (std::ranges::any_of(all, waitsInCollective) && markOddGroups(groups, surelyWaitsForNoRank))
        return StackGroups::OthersWait;
    // A dump that failed is no sign that its rank is elsewhere, and nor is a wait that the kernel hides.
    const auto isKnown = [&](const ProcessStack& process) {
        return process.frames.isEmpty() == all.first().frames.isEmpty() &&
               (!process.frames.isEmpty() || process.wait != KernelWait::Unknown || !process.waitChannel.isEmpty());
    };
    if (groups.size() != 2 || groups[0].members.size() == groups[1].members.size() ||
        !std::ranges::all_of(all, isKnown))
        return StackGroups::Undecided;
    const qsizetype fewer = groups[0].members.size() < groups[1].members.size() ? 0 : 1;
    const QList<ProcessStack> most = groups[1 - fewer].members;
    // By the kernel alone, the ranks that wait for a lock or spin are more likely to be the victims.
    const auto mayBeVictim = [](const ProcessStack& process) {
        return process.wait == KernelWait::Lock || process.wait == KernelWait::Running;
    };
    if (std::ranges::any_of(most, &ProcessStack::hasMoved) ||
        (most.first().frames.isEmpty() && !mayBeVictim(most.first())))
        return StackGroups::Undecided;
    groups[fewer].isOdd = true;
    return std::ranges::all_of(most, waitsInCollective) && collectiveIn(groups[fewer].first().frames).isEmpty()
               ? StackGroups::OthersWait
               : StackGroups::Differs;
}

} // namespace

QString StackGroups::conclusionName() const {
    return u"suspended others_wait differs advancing one_process all_alike undecided"_s.section(u' ', conclusion,
                                                                                                conclusion);
}

StackGroups groupStacks(const StackDump& dump) {
    QList<StackGroup> groups;
    for (const ProcessStack& process : dump.processes) {
        const auto same =
            std::ranges::find_if(groups, [&](const StackGroup& group) { return standsLike(group.first(), process); });
        (same == groups.end() ? groups.emplaceBack() : *same).members += process;
    }
    const StackGroups::Conclusion conclusion = concludeFromGroups(groups, dump);
    std::ranges::stable_sort(groups, {}, &StackGroup::isOdd);
    return {groups, conclusion};
}

} // namespace tw
