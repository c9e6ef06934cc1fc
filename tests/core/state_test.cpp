#include "support/registry.h"
#include "support/sandbox.h"

#include <QDateTime>

namespace tw::test {
namespace {

QByteArray barAt(int step) { return u"\rTrain: 9%|#| %1/9 [00:0%1<00:01, 1.00it/s]"_s.arg(step).toUtf8(); }

QByteArray launch(const char* folder = "v0-20260101-120000") {
    return "run sh: `python /lib/swift/cli/sft.py --output_dir out`\n[INFO:swift] output_dir: /far/out/"_ba + folder +
           '\n';
}

constexpr auto kRun = "out/v0-20260101-120000";
constexpr auto kCrash = "Traceback (most recent call last):\n  File \"a.py\"\nValueError: bad\n";
constexpr auto kEnd = "[INFO:swift] End time of running main: now\n";

class StateTest : public QObject {
    Q_OBJECT
private slots:
    void judgesByTheLog_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("state");
        const QByteArray start = launch() + barAt(1);
        QTest::newRow("silence") << start << "ended";
        QTest::newRow("success") << start + kEnd << "finished";
        QTest::newRow("crash while shutting down") << start + kEnd + kCrash << "finished";
        QTest::newRow("false sign of success")
            << start + "[INFO:swift] last_model_checkpoint: x\n" + kCrash << "failed";
        QTest::newRow("one last drawing") << start + kCrash + barAt(2) << "failed";
        QTest::newRow("trained on") << start + kCrash + barAt(2) + barAt(3) << "ended";
        QTest::newRow("bad row") << start + kCrash + "[WARNING:swift] the data will be deleted\n"
                                 << "ended";
        QTest::newRow("another rank's bad row") << start + kCrash + kCrash + "the data will be deleted\n"
                                                << "failed";
        QTest::newRow("before training") << launch() + kCrash + barAt(5) << "ended";
        QTest::newRow("ignored") << start + "Exception ignored in: <f>\n" + kCrash << "ended";
        QTest::newRow("quoted") << start + "{'completion': 'Traceback (most recent call last)'}\n"
                                << "ended";
        QTest::newRow("ctrl-c") << start + "Traceback (most recent call last):\nKeyboardInterrupt\n"
                                << "stopped";
        QTest::newRow("ctrl-c after a crash") << start + kCrash + "KeyboardInterrupt\n"
                                              << "failed";
        QTest::newRow("scancel") << start + "*** JOB 7 CANCELLED AT noon ***\n"
                                 << "stopped";
        QTest::newRow("time limit")
            << start + "*** JOB 7 CANCELLED AT noon DUE TO TIME LIMIT ***\nReceived 15 death signal\n"
            << "failed";
        QTest::newRow("second try") << start + kCrash + launch() + kEnd << "finished";
        QTest::newRow("no line end") << start + "Segmentation fault"
                                     << "failed";
    }
    void judgesByTheLog() {
        QFETCH(QByteArray, log);
        QFETCH(QString, state);
        const Sandbox sandbox;
        sandbox.write(kRun + u"/runs/run.log"_s, log);
        QCOMPARE(stateName(sandbox.load(kRun)->state()), state);
    }
    void namesTheFirstRealError() {
        const Sandbox sandbox;
        const DetailPtr run = RunReader(sandbox.host).load(contextFor({}, dataPath("runs/two-ranks-crash.log")));
        QCOMPARE(run->state(), State::Failed);
        QCOMPARE(run->status.line, 521);
        QVERIFY(run->status.evidence.startsWith("[rank1]: RuntimeError"));
        QCOMPARE(run->trainer, "ms-swift");
    }
    void namesTheLastOfChainedExceptions() {
        const Sandbox sandbox;
        sandbox.write(
            kRun + u"/runs/run.log"_s,
            launch() + kCrash +
                "\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\nMemoryError: real\n");
        QCOMPARE(sandbox.load(kRun)->status.evidence, "MemoryError: real");
    }
    void anotherJobsSuccessIsNotOurs_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::newRow("appending at once") << launch("v1-20260101-110000") + launch() + barAt(1) + barAt(9) + kEnd;
        QTest::newRow("same name elsewhere") << launch().replace("/far/", "/other/") + barAt(9) + kEnd;
        QTest::newRow("its start unread") << QByteArray("chatter\n").repeated(300'000) + barAt(9) + kEnd;
    }
    void anotherJobsSuccessIsNotOurs() {
        QFETCH(QByteArray, log);
        const Sandbox sandbox;
        sandbox.write(kRun + u"/args.json"_s, "{\"logging_steps\": 2, \"output_dir\": \"/far/"_ba + kRun + "\"}");
        sandbox.write(kRun + u"/logging.jsonl"_s, "{\"loss\": 1, \"global_step/max_steps\": \"1/9\"}\n");
        RunContext context = contextFor(sandbox.path(kRun));
        context.record.taskLog = sandbox.write("nohup.out", log);
        const SummaryPtr run = RunReader(sandbox.host).loadSummary(context);
        QCOMPARE(run->state(), State::Ended);
        QCOMPARE(run->step, 1);
    }
    void aSummaryRowDoesNotMeanFinished() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-traceback");
        QVERIFY(QFile::remove(folder + "/runs/run.log"));
        QCOMPARE(sandbox.load(folder)->status, (RunStatus{State::Ended, RunStatus::Interrupted}));
    }
    void aSharedLogDecidesOnlyTheStateOfItsOwnLaunch() {
        const Sandbox sandbox;
        sandbox.write(kRun + u"/logging.jsonl"_s, "{\"loss\": 1, \"global_step/max_steps\": \"1/9\"}\n");
        RunContext context = contextFor(sandbox.path(kRun));
        context.record.taskLog = sandbox.write("nohup.out", launch() + kCrash + launch("v1-20260101-130000") + kEnd);
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Failed);
        sandbox.write("nohup.out", launch("v1-20260101-130000") + kEnd);
        const DetailPtr overwritten = RunReader(sandbox.host).load(context);
        QCOMPARE(overwritten->state(), State::Ended);
        QVERIFY(overwritten->logFile.isEmpty());
        QCOMPARE(overwritten->logFile, "");
        QVERIFY(overwritten->shownLog.endsWith(".jsonl"));
    }
    void freshPointsFromAnotherNodeMeanRunning() {
        const Sandbox sandbox;
        const auto now = double(QDateTime::currentSecsSinceEpoch());
        sandbox.write(kEventFile, lossRecords(1, 10)); // A copy: new on disk, old inside.
        QCOMPARE(sandbox.load("run")->state(), State::Ended);
        sandbox.write(kEventFile, lossRecords(1, 10, 1, now - 20));
        QCOMPARE(sandbox.load("run")->status, (RunStatus{State::Running, RunStatus::Advancing}));
        sandbox.write(u"here/events.out.tfevents.%1.%2.999999999.0"_s.arg(qint64(now)).arg(sandbox.host->machineName()),
                      lossRecords(1, 10, 1, now - 20));
        QCOMPARE(sandbox.load("here")->state(), State::Ended);
    }
    void stepsSeenToAdvanceMeanRunning() {
        const Sandbox sandbox;
        sandbox.write("run/logging.jsonl", "{\"loss\": 1, \"global_step\": 1}\n");
        RunReader reader(sandbox.host);
        QCOMPARE(reader.load(contextFor(sandbox.path("run")))->state(), State::Ended);
        sandbox.append("run/logging.jsonl", "{\"loss\": 1, \"global_step\": 2}\n");
        QCOMPARE(reader.load(contextFor(sandbox.path("run")))->state(), State::Running);
    }
    void aTaskThatCannotBeReadIsRunning() {
        const Sandbox sandbox;
        RunContext context;
        context.task = Task{.trainer = genericTrainer().name()};
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Starting);
        context.task->problems += Problem{Problem::ProcessHidden, {}, "someone"};
        const DetailPtr run = RunReader(sandbox.host).load(context);
        QCOMPARE(run->state(), State::Running);
        QVERIFY(describe(run->problems.value(0)).contains("belongs to someone"));
    }
    void aStopHoldsUntilTheNextLaunch() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10));
        RunContext context = contextFor(sandbox.path("run"));
        context.record.stoppedMs = 1750000020'000;
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Stopped);
        sandbox.write(kEventFile + u"1"_s, lossRecords(11, 12, 1, 1750000100));
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Ended);
    }
};

REGISTER_TEST(StateTest);

} // namespace
} // namespace tw::test

#include "state_test.moc"
