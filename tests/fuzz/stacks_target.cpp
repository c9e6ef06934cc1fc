#include "analysis/stacks/stack_wording.h"
#include "engine/stacks/py_spy.h"
#include "fuzz/targets.h"
#include "hosts/procfs/wait_text.h"

namespace tw::fuzz {

void stacks(std::string_view input) {
    const QByteArray bytes(input.data(), qsizetype(input.size()));
    StackDump dump;
    for (const CommandResult::Outcome outcome : {CommandResult::Succeeded, CommandResult::Failed}) {
        ProcessStack& stack = dump.processes.emplaceBack(parsePySpyDump({outcome, bytes}));
        stack.rank = outcome;
        insist(stack.frames.isEmpty() == (stack.outcome != ProcessStack::Dumped), "only a dump has frames");
    }
    insist(!stackReportOf(dump).value(0).isEmpty(), "every dump has a summary");

    const std::optional<WakeSources> sources = proc::parseWakeSources(bytes);
    insist(!sources || !sources->threadWaits.isEmpty(), "a process has a thread");
    const QList<QByteArray> files = bytes.split('\0');
    (void)proc::parseCounters(files[0], files.value(1), files.value(2), 7, 100);
    for (const QString& folder : proc::parseMemoryGroups(bytes).folders)
        insist(folder.startsWith("/sys/fs/cgroup") && !folder.split('/').contains(".."), "a group lies in its tree");
}

} // namespace tw::fuzz
