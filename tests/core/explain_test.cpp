#include "base/documents.h"
#include "discovery/task_finder.h"
#include "support/command_line_run.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"

#include <QTest>

namespace tw::test {
namespace {

QStringList explained(qint64 pid, const QStringList& more = {}) {
    const CommandLineRun run = runCommandLine(QStringList{"tasks", "--explain", QString::number(pid)} + more);
    return QString::fromUtf8(run.output).split('\n', Qt::SkipEmptyParts);
}

QStringList reasonsFor(const Sandbox& sandbox, Reasons::Topic topic, qint64 pid) {
    const auto reasons = Reasons::recording();
    (void)TaskFinder(sandbox.host, TaskFinder::kUsualTimeLimit, reasons).scan();
    return reasons.about(topic, pid);
}

class ExplainTest : public QObject {
    Q_OBJECT
private slots:
    void aTaskAndItsRankNameTheEvidence() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"NPROC_PER_NODE", "2"}}});
        const qint64 top = job.pids().first();
        const qint64 rank = job.pids().value(2);
        const QString command = "  Its command line is one of the trainer ms-swift.";
        const QStringList ties{"The task's folder is " + sandbox.path("out/v0-20260101-120000") + '.',
                               "  Its settings name the output folder out.",
                               "  An event file in that folder has the pid of one of its processes in its name.",
                               "The task's log is " + job.log() + '.',
                               "  Its output goes to that file, directly or through a pipe."};
        QCOMPARE(explained(top), (QStringList{u"Process %1 is a task."_s.arg(top), command} + ties));
        QCOMPARE(explained(rank),
                 (QStringList{u"Process %1 is part of the task %2."_s.arg(rank).arg(top), command,
                              u"  It descends from process %1, and so belongs to the same task."_s.arg(top)} +
                  ties));
        QCOMPARE(explained(top, {"--lang", "zh"}).value(1), "  它的命令行属于训练框架 ms-swift。");

        const QVariantMap json = parseJsonObject(view(explained(rank, {"--json"}).value(0).toUtf8())).valueOr({});
        QCOMPARE(json["pid"], rank);
        QCOMPARE(json["task"].toMap()["pid"], top);
        QCOMPARE(json["reasons"].toMap()["log"].toStringList(), QStringList{ties.last().trimmed()});
    }

    void aProcessOnAnotherHostIsExplainedThere() {
        const Sshd server;
        const Sandbox sandbox;
        const Job job(sandbox);
        const qint64 top = job.pids().first();
        const QVariantMap json =
            parseJsonObject(view(explained(top, {"--host", "box", "--json"}).value(0).toUtf8())).valueOr({});
        QCOMPARE(json["task"].toMap()["host"], "box");
        QCOMPARE(json["reasons"].toMap()["folder"].toStringList().value(1),
                 "An event file in that folder has the pid of one of its processes in its name.");
    }

    void anUnrelatedProcessIsNoTask() {
        const qint64 pid = QCoreApplication::applicationPid();
        QCOMPARE(
            explained(pid),
            (QStringList{u"Process %1 is not part of a task."_s.arg(pid), "  No known trainer uses its command line.",
                         "  It runs no Python script, so no event file with its pid was searched for."}));
        const QVariantMap json = parseJsonObject(view(explained(pid, {"--json"}).value(0).toUtf8())).valueOr({});
        QCOMPARE(json.keys(), (QStringList{"pid", "reasons", "task"}));
        QVERIFY(json["task"].isNull());
    }

    void aPidThatDoesNotExistIsAWrongCall() {
        const CommandLineRun run = runCommandLine({"tasks", "--explain", "99999999"});
        QCOMPARE(run.status, 2);
        QCOMPARE(run.output, "");
        QVERIFY2(run.errors.startsWith("No process 99999999 can be seen."), run.errors);
    }

    void anUntiedTaskSaysWhatWasPassedOver() {
        const Sandbox sandbox;
        sandbox.write("out/v0-20250101-120000/runs/events.out.tfevents.1750000000.far-node.41.0", lossRecords(1, 2));
        const Job job(sandbox,
                      {.variables = {{"STANDIN_GATE", sandbox.path("gate")}}, .shell = "\"$@\" >/dev/null 2>&1"});
        QCOMPARE(explained(job.pids().first()).mid(2),
                 (QStringList{"The task is tied to no folder.", "  Its settings name the output folder out.",
                              "  " + sandbox.path("out/v0-20250101-120000") + " has event files of other processes.",
                              "The task has no log.", "  Its output is discarded."}));
    }

    void twoTasksThatNameOneFolderAreToldOfEachOther() {
        const Sandbox sandbox;
        sandbox.write("run/README.md", {});
        const JobOptions options{.arguments = {"mine.py", "--do_train", "--output_dir", "run"}, .scriptProcesses = 1};
        const Job one(sandbox, options);
        QCOMPARE(reasonsFor(sandbox, Reasons::OnFolder, one.pids().first()).value(1),
                 "Only that folder fits how the task was started, and it fits no other task.");
        const Job other(sandbox, options);
        QCOMPARE(reasonsFor(sandbox, Reasons::OnFolder, one.pids().first()).value(1),
                 "The evidence fits several folders, or another task as well: " + sandbox.path("run") + '.');
    }

    void aScriptIsATaskOnlyByWhatItWrites() {
        const Sandbox sandbox;
        const Job writer(sandbox,
                         {.arguments = {"a.py"}, .variables = {{"STANDIN_EVENTS", "tb"}}, .scriptProcesses = 1});
        const Job idler(sandbox, {.arguments = {"b.py"}, .scriptProcesses = 1});
        QCOMPARE(reasonsFor(sandbox, Reasons::OnProcess, writer.pids().first()).value(2),
                 "An event file in " + sandbox.path("tb") + " has its pid in its name.");
        QCOMPARE(reasonsFor(sandbox, Reasons::OnProcess, idler.pids().first()).value(2),
                 "No event file with its pid was found.");
    }

    void theWindowPrintsDiagnosticsToo() {
        const Sandbox sandbox;
        QProcess window;
        window.start(TEST_PROGRAMS "/trainwatch", {"--verbose", "--screenshot", sandbox.path("a.png")});
        QVERIFY(window.waitForFinished(90'000));
        const QByteArray errors = window.readAllStandardError();
        QVERIFY2(errors.contains("trainwatch.discovery: scanned "), errors);
    }

    void diagnosticsAndReasonsHoldNoSecretAndNoControlCharacter() {
        const Sandbox sandbox;
        const QByteArray secret = "kq83hzP0w7Lm2xVt";
        const Job job(sandbox, {.arguments = {"sft", "--hub_token", secret, "--output_dir", "out-\x1b[2J-" + secret},
                                .variables = {{"STANDIN_GATE", sandbox.path("gate")}}});
        const QStringList call{"tasks", "--explain", QString::number(job.pids().first())};
        QCOMPARE(runCommandLine(call).errors, "");
        const CommandLineRun run = runCommandLine(call + QStringList{"--verbose"});
        QVERIFY2(run.errors.contains("trainwatch.discovery: skipped: "), run.errors);
        for (const QByteArray& text : {run.output, run.errors}) {
            QVERIFY2(text.contains("out- [2J-***"), text);
            QVERIFY2(!text.contains(secret), text);
        }
    }
};

REGISTER_TEST(ExplainTest);

} // namespace
} // namespace tw::test

#include "explain_test.moc"
