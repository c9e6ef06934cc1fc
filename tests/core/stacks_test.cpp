// Stack dumps: reading py-spy, naming the odd rank, and the command. The files in data/stacks are py-spy 0.4.4's.

#include "analysis/stacks/stack_wording.h"
#include "base/json.h"
#include "base/json_writer.h"
#include "engine/stacks/py_spy.h"
#include "engine/stacks/stack_dumper.h"
#include "support/command_line_run.h"
#include "support/device_sandbox.h"
#include "support/fake_tool.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"

#include <QStandardPaths>

namespace tw::test {
namespace {

QByteArray recordedDump(const QString& name) { return readFile(dataPath("stacks/" + name + ".json")); }
Stack recordedStack(const QString& name) {
    return parsePySpyDump({CommandResult::Succeeded, recordedDump(name)}).frames;
}

/// One word for each rank: `PLACE[:WAIT]`, with `~` at its end if the rank moves. `-` is a rank with no stack.
StackDump sketchedDump(const QString& words) {
    const QString torch = "/venv/lib/python3.11/site-packages/torch/";
    const auto own = [](const QString& file, int line) { return DumpedFrame{"run", "/project/" + file, file, line}; };
    const DumpedFrame barrier{"barrier", torch + "distributed/distributed_c10d.py", "", 9};
    const QMap<QString, Stack> places{
        {"reduce", recordedStack("in-collective")},
        {"loader", recordedStack("waits-for-data")},
        {"barrier", {barrier, own("train.py", 7)}},
        {"barrier2", {barrier, own("train.py", 8)}},
        {"backward", {{"_engine_run_backward", torch + "autograd/graph.py", "", 9}, own("train.py", 30)}},
        {"item", {own("train.py", 33)}},
        {"data", {own("dataset.py", 41), own("train.py", 25)}}};
    const QStringList waits = u"unknown running suspended disk timer lock pipe"_s.split(' ');
    StackDump dump{.isStalled = true};
    for (QString word : words.split(' ')) {
        const int rank = int(dump.processes.size());
        const bool hasMoved = word.endsWith('~');
        word.remove('~');
        const Stack frames = places.value(word.section(':', 0, 0));
        dump.processes += ProcessStack{.pid = 100 + rank,
                                       .rank = rank,
                                       .outcome = frames.isEmpty() ? ProcessStack::Failed : ProcessStack::Dumped,
                                       .frames = frames,
                                       .wait = KernelWait(waits.indexOf((word + ":lock").section(':', 1, 1))),
                                       .hasMoved = hasMoved};
    }
    return dump;
}

constexpr auto kRefusalOfWindows =
    "Error: Failed to open process - check if it is running.\nReason: 拒绝访问。 (os error 5)\n";
constexpr auto kRefusal =
    kIsWindows
        ? kRefusalOfWindows
        : "Permission Denied: Try running again with elevated permissions by going 'sudo env \"PATH=$PATH\" !!'\n";

/// A PATH with the shell's usual tools, and never with the py-spy of whoever runs the tests.
class PathWithoutPySpy {
public:
    explicit PathWithoutPySpy(const QStringList& first) {
        QStringList folders = m_before.split(QDir::listSeparator());
        folders.removeIf(
            [](const QString& folder) { return !QStandardPaths::findExecutable("py-spy", {folder}).isEmpty(); });
        setVariable("PATH", (first + folders).join(QDir::listSeparator()));
    }
    ~PathWithoutPySpy() { setVariable("PATH", m_before); }
    Q_DISABLE_COPY_MOVE(PathWithoutPySpy)

private:
    QString m_before = qEnvironmentVariable("PATH");
};

/// Three ranks, of which rank 1 waits for a worker that is stuck.
struct HungJob {
    HungJob() {
        for (int rank = 0; const qint64 pid : rankPids(task)) {
            const bool isOdd = rank++ == 1;
            answer(pid, isOdd ? "waits-for-data" : "in-collective");
            answer(task.descendantsOf(pid).value(0).id.pid, isOdd ? "busy-worker" : "idle-worker");
        }
    }
    void answer(qint64 pid, const QString& name) {
        answers[u"dump|--nonblocking|--json|--pid|%1"_s.arg(pid)] =
            QJsonObject{{"output", QString::fromUtf8(recordedDump(name))}};
    }
    QString install(const QString& path) const { return installFakeTool(sandbox, path, answers); }
    [[nodiscard]] StackDump dump() const { return dumpStacks(sandbox.host, task, {}); }

    QJsonObject answers;
    Sandbox sandbox;
    Job job{sandbox, {.variables = {{"NPROC_PER_NODE", "3"}, {"WORLD_SIZE", "3"}, {"STANDIN_PAUSE_MS", "100000"}}}};
    Task task = job.findTask().value_or(Task());
};

constexpr auto kHungSummary =
    "Ranks 0 and 2 wait in all_reduce; rank 1 waits for its loader worker, which is in train.py:18.";

class StacksTest : public QObject {
    Q_OBJECT
private slots:
    void readsTheThreadThatTrains() {
        const Stack stack = recordedStack("in-collective");
        QCOMPARE(stack.size(), 3);
        QCOMPARE(stack[0].place(), "torch/distributed/distributed_c10d.py:3014");
        QCOMPARE(collectiveIn(stack), "all_reduce");
        QCOMPARE(tellingFrameOf(stack).value_or(DumpedFrame()).place(), "train.py:29");
        QVERIFY(!waitsForLoader(stack));
        QVERIFY(waitsForLoader(recordedStack("waits-for-data")));
        const QByteArray logged = "[2026-01-01T00:00:00Z INFO py_spy] Got it\n" + recordedDump("in-collective");
        QVERIFY(parsePySpyDump({CommandResult::Succeeded, logged}).frames == stack);

        const QByteArray ray =
            R"([{"thread_name": "Runner", "frames": [{"name": "fit", "filename": "/p/a.py", "line": 3}]},
            {"thread_name": "MainThread", "frames": [{"name": "main_loop", "filename": "/v/site-packages/ray/w.py"}]}])";
        QCOMPARE(parsePySpyDump({CommandResult::Succeeded, ray}).frames.value(0).place(), "/p/a.py:3");
    }

    void tellsWhyThereIsNoStack() {
        const auto failing = [](const QByteArray& output) { return parsePySpyDump({CommandResult::Failed, output}); };
        QCOMPARE(
            failing(
                "Error: Failed to get process executable name.\n\nCaused by:\n    0: Permission denied (os error 13)\n")
                .outcome,
            ProcessStack::Refused);
        QCOMPARE(failing("This program requires root on OSX.\n").outcome, ProcessStack::Refused);
        QCOMPARE(failing(kRefusalOfWindows).outcome, ProcessStack::Refused);
        QCOMPARE(failing("Error: Failed to find python version from target process\n\nStack backtrace:\n").failure,
                 "Error: Failed to find python version from target process");
        QCOMPARE(parsePySpyDump({CommandResult::Succeeded, "[]\n"}).outcome, ProcessStack::Failed);
        QCOMPARE(parsePySpyDump({CommandResult::TimedOut}).outcome, ProcessStack::TimedOut);
    }

    void aCutDumpGivesNoStack() {
        const QByteArray whole = recordedDump("waits-for-data").trimmed();
        QVERIFY(rc::check([&] {
            const auto length = *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, whole.size()));
            RC_ASSERT(parsePySpyDump({CommandResult::Succeeded, whole.left(length)}).frames.isEmpty());
        }));
    }

    void namesTheOddRank_data() {
        QTest::addColumn<QString>("ranks");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* ranks, const char* expected) { QTest::newRow(ranks) << ranks << expected; };
        row("reduce data:pipe reduce", "others_wait 1: Ranks 0 and 2 wait in all_reduce; rank 1 is in dataset.py:41.");
        row("data reduce reduce reduce", "others_wait 0: Ranks 1-3 wait in all_reduce; rank 0 is in dataset.py:41.");
        row("reduce loader", "others_wait 1: Rank 0 waits in all_reduce; rank 1 waits for data in train.py:25.");
        row("reduce data:running~", "others_wait 1: Rank 0 waits in all_reduce; rank 1 is in dataset.py:41.");
        row("loader loader reduce",
            "others_wait 01: Rank 2 waits in all_reduce; ranks 0 and 1 wait for data in train.py:25.");
        row("barrier item:running", "undecided : Rank 0 waits in barrier; rank 1 is in train.py:33.");
        row("backward data", "undecided : Rank 0 is in train.py:30; rank 1 is in dataset.py:41.");
        row("barrier item:running item:running",
            "differs 0: Ranks 1 and 2 are in train.py:33; rank 0 waits in barrier.");
        row("barrier barrier2 barrier",
            "differs 1: Ranks 0 and 2 wait in barrier (train.py:7); rank 1 waits in barrier (train.py:8).");
        row("reduce reduce:suspended", "suspended 1: Rank 0 waits in all_reduce; rank 1 is suspended.");
        row("reduce reduce reduce", "all_alike : Ranks 0-2 wait in all_reduce.");
        row("data", "one_process : Rank 0 is in dataset.py:41.");
        row("reduce~ reduce~ data:timer", "undecided : Ranks 0 and 1 wait in all_reduce; rank 2 is in dataset.py:41.");
        row("reduce - reduce", "undecided : Ranks 0 and 2 wait in all_reduce; rank 1 waits for a lock or a thread.");
        row("- -:pipe -", "differs 1: Ranks 0 and 2 wait for a lock or a thread; rank 1 waits for a pipe or a socket.");
        row("- -:pipe", "undecided : Rank 0 waits for a lock or a thread; rank 1 waits for a pipe or a socket.");
        row("-:disk -:disk -",
            "undecided : Ranks 0 and 1 wait for a disk or driver; rank 2 waits for a lock or a thread.");
        row("reduce data:pipe barrier item backward",
            "others_wait 1: The processes stand in 5 different places; rank 1 is in dataset.py:41.");
    }
    void namesTheOddRank() {
        QFETCH(QString, ranks);
        QFETCH(QString, expected);
        const StackGroups stacks = groupStacks(sketchedDump(ranks));
        QString odd;
        for (const StackGroup& group : stacks.groups) {
            for (const ProcessStack& member : group.members)
                odd += group.isOdd ? QString::number(member.rank.value_or(-1)) : QString();
        }
        QCOMPARE(stacks.conclusionName() + ' ' + odd + ": " + summaryOf(stacks), expected);
    }

    void saysWhatLimitsItsAnswer() {
        StackDump dump = sketchedDump("reduce reduce");
        QVERIFY(stackReportOf(dump).value(1).contains("Suspect the network"));
        dump.worldSize = 16;
        QCOMPARE(stackReportOf(dump).value(1), "None stands out: all stand in the same place.");
        QVERIFY(stackReportOf(dump).value(2).startsWith("This host has 2 of the job's 16 ranks."));

        dump = sketchedDump("reduce data:timer reduce");
        dump.isStalled = false;
        QVERIFY(stackReportOf(dump).value(2).contains("may be an ordinary wait"));
        dump.arePeers = false;
        QCOMPARE(groupStacks(dump).conclusion, StackGroups::Undecided);
        dump.isAdvancing = true;
        QCOMPARE(stackReportOf(dump).value(1), "The job made a step meanwhile, so it is not hung.");
    }

    void usesThePySpyOfThePathOrOfTheJobButNeverOfTheRun() {
        const HungJob hung;
        const QString inRun = hung.install(hung.task.runDir + "/py-spy");
        if (kCanMakeLinks)
            QVERIFY(QFile::link(inRun, parentOf(hung.sandbox.write("linked/other", {})) + "/py-spy"));
        const PathWithoutPySpy path({hung.task.runDir, hung.sandbox.path("linked"), hung.sandbox.path("bin")});
        StackDump dump = hung.dump();
        QCOMPARE(dump.program, QString());
        QCOMPARE(dump.processes.size(), 3);
        QCOMPARE(remedyFor(dump).commands, "pip install py-spy");

        const QString ofTheJob = hung.install("env/bin/py-spy");
        dump = hung.dump();
        QCOMPARE(dump.program, ofTheJob);
        QCOMPARE(summaryOf(groupStacks(dump)), kHungSummary);
        QCOMPARE(dump.processes[1].workerFrames.last().function, "_worker_loop");

        hung.sandbox.host->pretendedUser = User{12345, "other"};
        QCOMPARE(hung.dump().program, QString());
        const QString refused =
            installFakeTool(hung.sandbox, "bin/py-spy", {{"*", QJsonObject{{"errors", kRefusal}, {"status", 1}}}});
        const QString command = kIsWindows ? "py-spy" : u"sudo '%1'"_s.arg(refused);
        QCOMPARE(remedyFor(hung.dump()).commands.section('\n', 1, 1),
                 command + u" dump --nonblocking --pid %1"_s.arg(rankPids(hung.task)[1]));
    }

    void theCommandNamesTheRankOverSsh() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const HungJob hung;
        hung.install(server.path("bin/py-spy"));
        const CommandLineRun run = runCommandLine({"stacks", u"box:%1"_s.arg(hung.task.id.pid), "--json"});
        QVERIFY2(run.status == 0, run.errors);
        const QVariantMap answer = parseJsonObject(view(run.output)).valueOr({});
        QCOMPARE(answer["summary"], kHungSummary);
        QCOMPARE(answer["odd_ranks"], QVariantList{1});
        QCOMPARE(answer["world_size"], 3);
        const QVariantMap odd = answer["groups"].toList().value(1).toMap();
        QCOMPARE(odd["pids"], QVariantList{rankPids(hung.task)[1]});
        QCOMPARE(
            jsonText(odd["place"]),
            R"({"file": "/home/user/project/train.py", "function": "Samples.__getitem__", "line": 18, "user_code": true})");
    }

    void aRunThatIsOverHasNoStacks() {
        const Sandbox sandbox;
        const CommandLineRun run = runCommandLine({"stacks", sandbox.copyRun("swift-dpo")});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.errors, "The run is over, so it has no stacks.\n");
    }
};

REGISTER_TEST(StacksTest);

} // namespace
} // namespace tw::test

#include "stacks_test.moc"
