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
/// A script that starts the job within this time has run no other training before it.
constexpr qint64 kScriptPreambleMs = 5000;
/// Usually enough to reach the lines that are known. Otherwise all rows are captured.
constexpr int kUsualHistoryRows = 200;

pane::JobStart startOf(const Task& job, const TerminalUse& use, const TmuxCapture& capture,
                       const QList<Process>& everyone) {
    const auto found = std::ranges::find(everyone, use.group, [](const Process& process) { return process.id.pid; });
    const Process* leader = found == everyone.end() ? nullptr : &*found;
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

/// Also notes in the record when a key was last pressed. After a long pause, that is nearly always the key with which
/// the user left tmux, and says nothing about typing.
pane::Capture textOf(const TmuxCapture& capture, const PaneCopy& copy, PaneCopy::Record& record) {
    const bool hasNewKey = std::exchange(record.lastKeyTime, capture.lastKeyTime) != capture.lastKeyTime;
    return {capture.text, capture.isLastLineOpen, hasNewKey && capture.isActive && copy.age() <= kSoonAfterCapture};
}

bool saveStitched(PaneCopy& copy, PaneCopy::Record record, const pane::Stitched& stitched) {
    const QString lineEnd = record.position.drawing.isEmpty() ? QString() : u"\n"_s;
    const QString note = stitched.hasGap && !record.endsWithGap
                             ? QString(lineEnd + "[Trainwatch: some output may be missing here]\n"_L1)
                             : QString();
    record.position = stitched.position;
    record.endsWithGap = (record.endsWithGap || stitched.hasGap) && stitched.text.isEmpty();
    return copy.save(record, note + stitched.text);
}

/// `earlier` was taken as the job ended. It is used if the pane has closed since.
void completeCopy(const Host& host, PaneCopy& copy, PaneCopy::Record record,
                  const std::optional<TmuxCapture>& earlier = {}) {
    const bool isSoon = copy.age() <= kSoonAfterCapture;
    std::optional<TmuxCapture> capture = record.isTask ? captureTmuxPane(host, record.source) : std::nullopt;
    if (!capture && host.outage())
        return;
    capture = capture ? capture : earlier;
    const bool isReadable = capture && capture->terminal == record.terminal && !capture->showsFullScreenProgram &&
                            !haveWrittenSince(host, record.otherWriters);
    const pane::Capture text = isReadable ? textOf(*capture, copy, record) : pane::Capture();
    saveStitched(copy, record, pane::stitchLast(record.position, text, isSoon));
    copy.end();
}

void continueCopy(const Host& host, const ProcessId& job, PaneCopy& copy, const PaneCopy::Record& before,
                  const QList<Process>& everyone) {
    const PaneSharers sharers = sharersOfPane(host, job, before.panePid, before.terminal, everyone);
    for (const std::optional<int> rows : {std::optional(kUsualHistoryRows), std::optional<int>()}) {
        PaneCopy::Record record = before;
        const std::optional<TmuxCapture> capture = captureTmuxPane(host, record.source, rows);
        // Asked after the capture, so that the capture cannot hold anything from after the job's end.
        const std::optional<TerminalUse> use = host.processes()->terminalOf(job);
        if (!use) {
            completeCopy(host, copy, record, capture);
            return;
        }
        if (!capture || capture->terminal != record.terminal || capture->showsFullScreenProgram)
            return;
        if (!use->isInForeground || sharers.hasRivalScript) {
            record.position.isLost = true;
            copy.save(record, {});
            return;
        }
        // Others were counted before the last capture and again after this one, which covers all that is new in it.
        record.position.isLost |= std::exchange(record.otherWriters, sharers.writers) != sharers.writers ||
                                  haveWrittenSince(host, sharers.writers);
        const pane::Capture text = textOf(*capture, copy, record);
        if (const pane::Stitched stitched = pane::stitchNext(record.position, text);
            !stitched.hasGap || !rows || record.position.isLost) {
            saveStitched(copy, record, stitched);
            return;
        }
    }
}

/// True if the copy goes on, and its pane will close with the job.
bool updateCopy(const Host& host, const ProcessId& job, bool isTask, const QList<Process>& everyone) {
    PaneCopy copy(host, job);
    std::optional<PaneCopy::Record> record = copy.record();
    if (!record)
        return false;
    if ((isTask && !std::exchange(record->isTask, true)) || copy.age() >= kShortestCapturePause)
        continueCopy(host, job, copy, *record, everyone);
    else if (!host.processes()->terminalOf(job))
        completeCopy(host, copy, *record);
    return copy.record().has_value() && record->closesWithJob;
}

void beginCopy(const Host& host, const Task& job, const TmuxPane& source, PaneCopy& copy,
               const QList<Process>& everyone, const Reasons& reasons) {
    const qint64 pid = job.id.pid;
    const std::optional<TmuxCapture> capture = captureTmuxPane(host, source);
    const std::optional<TerminalUse> use = host.processes()->terminalOf(job.id);
    if (!capture || !use || !use->outputs.contains(capture->terminal)) {
        reasons.onLog(pid, "Its output goes to a terminal, but no tmux server of yours shows that terminal.");
        return;
    }
    const PaneSharers sharers = sharersOfPane(host, job.id, capture->pid, capture->terminal, everyone);
    if (capture->showsFullScreenProgram || !use->isInForeground || sharers.hasRivalScript) {
        reasons.onLog(pid, "Its tmux pane is not copied, because other programs may print there too.");
        return;
    }
    pane::JobStart start = startOf(job, *use, *capture, everyone);
    start.hasOtherWriters = std::ranges::any_of(sharers.writers, [](const auto& each) { return each.second != 0; });
    pane::Stitched stitched = pane::stitchFirst({capture->text, capture->isLastLineOpen}, start);
    stitched.position.isLost = start.hasOtherWriters; // They may have printed between the capture and their count.
    const PaneCopy::Record record{.source = source,
                                  .terminal = capture->terminal,
                                  .panePid = capture->pid,
                                  .closesWithJob = !start.paneCommand.isEmpty(),
                                  .lastKeyTime = capture->lastKeyTime,
                                  .otherWriters = sharers.writers};
    if (!saveStitched(copy, record, stitched))
        reasons.onLog(pid, "The copy of its tmux pane could not be stored.");
}

} // namespace

QString copyPaneOf(const Host& host, const Task& job, const QList<Process>& everyone, const Reasons& reasons) {
    const qint64 pid = job.id.pid;
    const std::optional<TmuxPane> pane =
        job.isOwn && !job.isContained ? tmuxPaneIn(host, host.processes()->inspect(job.processes.first()).environment)
                                      : std::nullopt;
    if (!pane) {
        reasons.onLog(pid, "Its output goes to a terminal, which Trainwatch never reads.");
        if (job.isOnWindows)
            reasons.onLog(pid, "Next time, add `> train.log 2>&1` to the command.");
        else
            reasons.onLog(pid, "Next time, start it in tmux, or add `2>&1 | tee train.log` to the command.");
        return {};
    }
    PaneCopy copy(host, job.id);
    if (copy.isLocked() && !copy.record())
        beginCopy(host, job, *pane, copy, everyone, reasons);
    if (!QFile::exists(copy.log()))
        return {};
    reasons.onLog(pid, "Its output goes to a tmux pane. That file is Trainwatch's copy of it.");
    if (!copy.record().value_or(PaneCopy::Record()).otherWriters.empty())
        reasons.onLog(pid, "Another program prints to that pane too. Nothing is copied while that one writes.");
    return shownPanePath(host, copy.log());
}

QList<ProcessId> updatePaneCopies(const HostPtr& host, const QList<Process>& everyone, const QList<Task>& tasks) {
    if (!host->processes())
        return {};
    std::map<ProcessId, std::future<bool>> updates;
    for (const ProcessId& job : PaneCopy::tidyAndListOpen(*host)) {
        const bool isTask = std::ranges::count(tasks, job, &Task::id) > 0;
        updates[job] =
            executor().submit([host, job, isTask, everyone] { return updateCopy(*host, job, isTask, everyone); });
    }
    QList<ProcessId> closing;
    for (auto& [job, update] : updates) {
        if (update.get())
            closing += job;
    }
    return closing;
}

void updatePaneCopyNow(const Host& host, const ProcessId& job, const QList<Process>& everyone) {
    PaneCopy copy(host, job);
    if (const std::optional<PaneCopy::Record> record = copy.record())
        continueCopy(host, job, copy, *record, everyone);
}

} // namespace tw
