#include "analysis/stacks/stack_wording.h"
#include "base/lists.h"
#include "commands.h"
#include "engine/stacks/stack_dumper.h"

namespace tw::cli {
namespace {

void writeDumpedFrame(JsonWriter& json, const std::optional<DumpedFrame>& frame) {
    if (!frame) {
        json.null();
        return;
    }
    json.beginObject()
        .field("function", frame->function)
        .field("file", frame->file)
        .field("line", frame->line > 0 ? std::optional(frame->line) : std::nullopt)
        .field("user_code", frame->isUsersCode())
        .endObject();
}

void writeStackFrames(JsonWriter& json, const Stack& frames) {
    json.key(u"frames"_s).beginArray();
    for (const DumpedFrame& frame : frames)
        writeDumpedFrame(json, frame);
    json.endArray();
}

QVariantList rankNumbersOf(const StackGroup& group) {
    QVariantList ranks;
    for (const ProcessStack& member : group.members) {
        if (member.rank)
            ranks += *member.rank;
    }
    return ranks;
}

void writeStackGroup(JsonWriter& json, const StackGroup& group) {
    const ProcessStack& process = group.first();
    json.beginObject()
        .field("ranks", rankNumbersOf(group))
        .field("pids", mapped(group.members, [](const ProcessStack& each) { return QVariant(each.pid); }))
        .field("odd", group.isOdd)
        .field("moving", std::ranges::any_of(group.members, &ProcessStack::hasMoved))
        .field("dump", u"taken no_py_spy refused timed_out failed"_s.section(u' ', process.outcome, process.outcome))
        .textField("collective", collectiveIn(process.frames))
        .textField("wchan", process.waitChannel)
        .key(u"place"_s);
    writeDumpedFrame(json, tellingFrameOf(process.workerFrames.isEmpty() ? process.frames : process.workerFrames));
    writeStackFrames(json, process.frames);
    json.key(u"worker"_s);
    if (process.workerFrames.isEmpty()) {
        json.null();
    } else {
        writeStackFrames(json.beginObject().field("pid", process.workerPid), process.workerFrames);
        json.endObject();
    }
    json.endObject();
}

void writeStackDump(JsonWriter& json, const RunSummary& run, const StackDump& dump) {
    const StackGroups stacks = groupStacks(dump);
    const StackRemedy remedy = remedyFor(dump);
    QVariantList oddRanks;
    for (const StackGroup& group : stacks.groups)
        oddRanks += group.isOdd ? rankNumbersOf(group) : QVariantList();
    json.beginObject()
        .textField("run_dir", run.runDir)
        .textField("host", run.hostName)
        .field("state", stateName(run.state()))
        .field("summary", summaryOf(stacks))
        .field("conclusion", stacks.conclusionName())
        .field("odd_ranks", oddRanks)
        .field("world_size", dump.worldSize)
        .textField("py_spy", dump.program)
        .field("notes", QStringList(explanationOf(stacks, dump) + remedy.sentences))
        .field("commands", remedy.commands.split(u'\n', Qt::SkipEmptyParts))
        .key(u"groups"_s)
        .beginArray();
    for (const StackGroup& group : stacks.groups)
        writeStackGroup(json, group);
    json.endArray().endObject();
}

} // namespace

ExitStatus showStacks(const HostPtr& host, const RunContext& context, const Options& options) {
    RunReader reader(host);
    const SummaryPtr before = reader.loadSummary(context);
    if (const QString obstacle = obstacleToStackDump(*before); !obstacle.isEmpty() || !before->task) {
        printError(obstacle);
        return CouldNot;
    }
    StackDump dump = dumpStacks(host, *before->task);
    const SummaryPtr after = reader.loadSummary(context);
    addProgress(dump, *before, *after);
    if (options.json)
        printJson([&](JsonWriter& json) { writeStackDump(json, *after, dump); });
    else
        std::ranges::for_each(stackReportOf(dump), printLine);
    return dump.processes.isEmpty() ? CouldNot : Done;
}

} // namespace tw::cli
