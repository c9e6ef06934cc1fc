#include "discovery/pane_copying.h"

#include "base/executor.h"
#include "base/paths.h"
#include "discovery/pane_copy.h"
#include "hosts/pane_copies.h"

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto kShortestCapturePause = 1s;
/// A last capture that follows the one before it within this time cannot hold much of a later job.
constexpr auto kSoonAfterCapture = 15s;
/// A script that starts the job within this time is taken to have done nothing but prepare it.
constexpr qint64 kScriptPreambleMs = 5000;
/// Usually enough to reach the lines that are known. Otherwise all rows are captured.
constexpr int kUsualHistoryRows = 200;

const Process* processWithPid(const QList<Process>& everyone, qint64 pid) {
    const auto found = std::ranges::find(everyone, pid, [](const Process& process) { return process.id.pid; });
    return found == everyone.end() ? nullptr : &*found;
}

bool isAtOrBelow(const QList<Process>& everyone, qint64 pid, qint64 ancestor) {
    for (qsizetype left = everyone.size(); left > 0 && pid != ancestor; --left) {
        const Process* process = processWithPid(everyone, pid);
        if (!process)
            return false;
        pid = process->parent;
    }
    return pid == ancestor;
}

/// True if the job is in the terminal's foreground, and no other Python program of its script prints there.
bool hasTerminalAlone(const Host& host, const ProcessId& job, const TerminalUse& use, const QString& terminal,
                      const QList<Process>& everyone) {
    const auto isRival = [&](const Process& other) {
        const qint64 pid = other.id.pid;
        return !other.isFork && baseName(other.argv.value(0)).startsWith("python"_L1) &&
               isAtOrBelow(everyone, pid, use.group) && !isAtOrBelow(everyone, pid, job.pid) &&
               !isAtOrBelow(everyone, job.pid, pid) &&
               host.processes()->terminalOf(other.id).value_or(TerminalUse()).outputs.contains(terminal);
    };
    return use.isInForeground && (use.group == job.pid || std::ranges::none_of(everyone, isRival));
}

pane::JobStart startOf(const Task& job, const TerminalUse& use, const TmuxCapture& capture,
                       const QList<Process>& everyone) {
    const Process* leader = processWithPid(everyone, use.group);
    const Process& top = job.processes.first();
    pane::JobStart start{.argv = leader && leader->argv.value(1) != "-c"_L1 ? leader->argv : top.argv,
                         .isScript = use.group != top.id.pid,
                         .isAtOnce = leader && top.startedMs - leader->startedMs <= kScriptPreambleMs,
                         .paneCommand = use.group == capture.pid ? capture.command : QString()};
    for (const Process& process : job.processes) {
        for (qsizetype index = 1; index < process.argv.size(); ++index) {
            const QString& word = process.argv[index];
            if (process.argv[index - 1] == "-m"_L1)
                start.scriptNames << word.section(u'.', -1) + ".py"_L1 << u"__main__.py"_s;
            else if (word.endsWith(".py"_L1) || (index == 1 && !word.startsWith(u'-')))
                start.scriptNames += baseName(word);
        }
    }
    start.scriptNames.removeDuplicates();
    return start;
}

pane::Capture textOf(const TmuxCapture& capture) { return {capture.text, capture.isLastLineOpen}; }

bool saveStitched(PaneCopy& copy, PaneCopy::Record record, const pane::Stitched& stitched) {
    const QString lineEnd = record.position.drawing.isEmpty() ? QString() : u"\n"_s;
    const QString note = lineEnd + "[Trainwatch: some output may be missing here]\n"_L1;
    record.position = stitched.position;
    return copy.save(record, stitched.hasGap ? QString(note + stitched.text) : stitched.text);
}

void completeCopy(const Host& host, PaneCopy& copy, const PaneCopy::Record& record) {
    const bool isSoon = copy.age() <= kSoonAfterCapture;
    const std::optional<TmuxCapture> capture = record.isTask ? captureTmuxPane(host, record.source) : std::nullopt;
    if (!capture && host.outage())
        return;
    const bool isReadable = capture && capture->terminal == record.terminal && !capture->showsFullScreenProgram;
    saveStitched(copy, record,
                 pane::stitchLast(record.position, isReadable ? textOf(*capture) : pane::Capture(), isSoon));
    copy.end();
}

/// False if the job has ended.
bool continueCopy(const Host& host, const ProcessId& job, PaneCopy& copy, PaneCopy::Record record,
                  const QList<Process>& everyone) {
    for (const std::optional<int> rows : {std::optional(kUsualHistoryRows), std::optional<int>()}) {
        const std::optional<TmuxCapture> capture = captureTmuxPane(host, record.source, rows);
        // Asked after the capture, so that the capture cannot hold anything from after the job's end.
        const std::optional<TerminalUse> use = host.processes()->terminalOf(job);
        if (!use)
            return false;
        if (!capture || capture->terminal != record.terminal || capture->showsFullScreenProgram)
            break;
        if (!hasTerminalAlone(host, job, *use, record.terminal, everyone)) {
            record.position.isLost = true;
            copy.save(record, {});
            break;
        }
        if (const pane::Stitched stitched = pane::stitchNext(record.position, textOf(*capture));
            !stitched.hasGap || !rows) {
            saveStitched(copy, record, stitched);
            break;
        }
    }
    return true;
}

void updateCopy(const Host& host, const ProcessId& job, bool isTask, const QList<Process>& everyone) {
    PaneCopy copy(host, job);
    std::optional<PaneCopy::Record> record = copy.record();
    if (!record)
        return;
    const bool isDue = (isTask && !std::exchange(record->isTask, true)) || copy.age() >= kShortestCapturePause;
    const bool isAlive =
        isDue ? continueCopy(host, job, copy, *record, everyone) : host.processes()->terminalOf(job).has_value();
    if (!isAlive)
        completeCopy(host, copy, *record);
}

} // namespace

QString copyPaneOf(const Host& host, const Task& job, const QList<Process>& everyone, const Reasons& reasons) {
    const qint64 pid = job.id.pid;
    const std::optional<TmuxPane> pane =
        job.isOwn && !job.isContained ? tmuxPaneIn(host, host.processes()->inspect(job.processes.first()).environment)
                                      : std::nullopt;
    if (!pane) {
        reasons.onLog(pid, "Its output goes to a terminal, which Trainwatch never reads.");
        reasons.onLog(pid, "Next time, start it in tmux, or add `2>&1 | tee train.log` to the command.");
        return {};
    }
    PaneCopy copy(host, job.id);
    if (copy.isLocked() && !copy.record()) {
        const std::optional<TmuxCapture> capture = captureTmuxPane(host, *pane);
        const std::optional<TerminalUse> use = host.processes()->terminalOf(job.id);
        if (!capture || !use || !use->outputs.contains(capture->terminal))
            reasons.onLog(pid, "Its output goes to a terminal, but no tmux server of yours shows that terminal.");
        else if (capture->showsFullScreenProgram || !hasTerminalAlone(host, job.id, *use, capture->terminal, everyone))
            reasons.onLog(pid, "Its tmux pane is not copied, because other programs may print there too.");
        else if (!saveStitched(copy, {.source = *pane, .terminal = capture->terminal},
                               pane::stitchFirst(textOf(*capture), startOf(job, *use, *capture, everyone))))
            reasons.onLog(pid, "The copy of its tmux pane could not be stored.");
    }
    if (!QFile::exists(copy.log()))
        return {};
    reasons.onLog(pid, "Its output goes to a tmux pane. That file is Trainwatch's copy of it.");
    return shownPanePath(host, copy.log());
}

void updatePaneCopies(const HostPtr& host, const QList<Process>& everyone, const QList<Task>& tasks) {
    if (!host->processes())
        return;
    std::vector<std::future<bool>> updates;
    for (const ProcessId& job : PaneCopy::tidyAndListOpen(*host)) {
        const bool isTask = std::ranges::count(tasks, job, &Task::id) > 0;
        updates.push_back(executor().submit([host, job, isTask, everyone] {
            updateCopy(*host, job, isTask, everyone);
            return true;
        }));
    }
    for (const std::future<bool>& update : updates)
        update.wait();
}

} // namespace tw
