#pragma once

#include "model/stack_dump.h"

namespace tw {

/// Processes that stand in the same place: with equal stacks or, where no stack is known, with the same kind of wait.
struct StackGroup {
    QList<ProcessStack> members; ///< Never empty.
    bool isOdd = false;

    [[nodiscard]] const ProcessStack& first() const { return members.first(); }
};

/// What the stacks of a job say about its hang. docs/reference/hangs.md states the rules for users.
struct StackGroups {
    enum Conclusion : quint8 {
        // With these, some groups are odd.
        Suspended,
        OthersWait, ///< The other ranks wait in a collective that the odd ones have not reached.
        Differs,    ///< Most ranks are in one place, and the odd ones in another.
        // With these, none is.
        Advancing,
        OneProcess,
        AllAlike,
        Undecided,
    };

    QList<StackGroup> groups; ///< In the order of their first ranks, with the odd ones last.
    Conclusion conclusion = Undecided;

    /// As in the JSON output: `others_wait`.
    [[nodiscard]] QString conclusionName() const;
};

[[nodiscard]] StackGroups groupStacks(const StackDump& dump);

} // namespace tw
