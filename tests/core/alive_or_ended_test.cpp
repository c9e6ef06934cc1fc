#include "base/paths.h"
#include "runs/run_reader.h"
#include "support/event_encoding.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/training.h"

#include <QLibraryInfo>
#include <QTest>

namespace tw::test {
namespace {

constexpr auto kErrorAtExit = "Traceback (most recent call last):\n  File \"t.py\", line 9, in <module>\n    sample()\n"
                              "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n";
constexpr auto kErrorInSave =
    "Traceback (most recent call last):\n  File \"trainer.py\", line 9, in save_model\n    write()\n"
    "RuntimeError: unexpected pos 64 vs 0\n";
constexpr auto kPreemption =
    "\nslurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-01T04:19:50 DUE TO PREEMPTION ***\n";

QByteArray megatronAtItsEnd() {
    return "------------------------ arguments ------------------------\n  num_layers ...... 2\n  save ...... /ckpt\n"
           "  train_iters ...... 25\n-------------------- end of arguments ---------------------\n"
           "[before the start of training step] datetime: 2026-01-01 10:00:00\n"
           " iteration 25/ 25 | elapsed time per iteration (ms): 10.0 | lm loss: 2.0 |\n"
           "[after training is done] datetime: 2026-01-01 10:01:00\n";
}

class AliveOrEndedTest : public QObject {
    Q_OBJECT
private slots:

    void silenceOnAnotherNodeIsNoEndForHours_data() {
        QTest::addColumn<int>("minutes");
        QTest::addColumn<QString>("state");
        QTest::newRow("an evaluation") << 12 << "running";
        QTest::newRow("a long evaluation") << 70 << "stalled";
        QTest::newRow("most of a night") << 300 << "ended";
    }
    void silenceOnAnotherNodeIsNoEndForHours() {
        QFETCH(int, minutes);
        QFETCH(QString, state);
        const Sandbox sandbox;
        Training{.total = 1000, .start = secondsNow() - 100 - 60 * minutes}.writeEvents(sandbox);
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(stateName(run->state()), state);
        QCOMPARE(run->secondsLeft().has_value(), state == "running");
    }

    void aProcessThatWritesTheLogShowsLifeAndAReaderDoesNot() {
        SKIP_ON_WINDOWS("Only the handles of Python, shells and tee are searched there.");
        const Sandbox sandbox;
        const QString log = sandbox.write("run/run.log", Training{.last = 50}.console());
        QFile file(log);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(sandbox.load("run")->state(), State::Ended);
        file.close();
        QVERIFY(file.open(QIODevice::Append));
        QCOMPARE(sandbox.load("run")->status, (RunStatus{State::Running, RunStatus::HeldOpen}));
    }

    void aMovingEvaluationBarShowsLife() {
        const Sandbox sandbox;
        const QString log = sandbox.write("run/run.log", Training{.last = 50}.console() +
                                                             "\n\rVal: 1%|#| 1/90 [00:01<01:00, 1.00it/s]");
        setModified(log, secondsNow() - 5);
        RunReader reader(sandbox.host);
        QCOMPARE(reader.load(contextFor(sandbox.path("run")))->state(), State::Ended);
        sandbox.append(log, "\rVal: 2%|#| 2/90 [00:02<01:00, 1.00it/s]");
        QCOMPARE(reader.load(contextFor(sandbox.path("run")))->status,
                 (RunStatus{State::Running, RunStatus::Advancing}));
    }

    void aScriptThatOnlySavesCheckpointsIsNotCalledDead() {
        const Sandbox sandbox;
        std::optional<Job> job;
        job.emplace(sandbox, JobOptions{.arguments = {"train.py"}, .scriptProcesses = 1});
        Training{.total = 1000, .start = secondsNow() - 100}.writeCheckpoint(sandbox, 100);
        QCOMPARE(sandbox.load("run")->status, (RunStatus{State::Running, RunStatus::OutOfSight}));
        RunContext context = contextFor(sandbox.path("run"));
        context.tiedPids = {job->pids().first()};
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Ended);
        job.reset();
        QCOMPARE(sandbox.load("run")->state(), State::Ended);
    }

    void aScriptElsewhereKeepsARunAliveOnlyIfItMayBeItsWriter() {
        SKIP_UNLESS_LINUX("It loads a library through LD_PRELOAD.");
        const Sandbox sandbox;
        const Sandbox elsewhere;
        // Any library will do: a framework is known by the name of its file.
        const QString library = QLibraryInfo::path(QLibraryInfo::LibrariesPath) + "/libQt6Core.so.6";
        QVERIFY(QFile::copy(library, sandbox.path("libtorch.so")));
        sandbox.write("serve.py", "import torch\n");
        const Job job(sandbox, {.arguments = {"serve.py"},
                                .variables = {{"LD_LIBRARY_PATH", sandbox.path("")}, {"LD_PRELOAD", "libtorch.so"}},
                                .scriptProcesses = 1});
        const auto stateOf = [&](const char* run) {
            return RunReader(sandbox.host).load(contextFor(elsewhere.path(run)))->state();
        };
        Training{.total = 1000, .start = secondsNow() - 100}.writeCheckpoint(elsewhere, 100);
        QCOMPARE(stateOf("run"), State::Running);
        elsewhere.write("rows/trainer_log.jsonl", Training{.last = 50}.rows());
        QCOMPARE(stateOf("rows"), State::Ended);
        sandbox.write("serve.py", "from llamafactory.train.tuner import run_exp\n");
        QCOMPARE(stateOf("rows"), State::Running);
    }

    void anEventFileThatIsHeldOpenShowsLife() {
        SKIP_ON_WINDOWS("Only the handles of Python, shells and tee are searched there.");
        const Sandbox sandbox;
        const Training training{.last = 50, .start = secondsNow() - 3 * 3600};
        const QString events = sandbox.write("run/events.out.tfevents.1750000000.n1", training.events());
        setModified(events, training.timeAt(50));
        QFile file(events);
        QVERIFY(file.open(QIODevice::Append));
        QTRY_COMPARE(sandbox.load("run")->state(), State::Stalled);
        file.close();
        QTRY_COMPARE(sandbox.load("run")->state(), State::Ended);
    }

    void theWriterIsKnownAfterTheClockIsSetForward() {
        const Sandbox sandbox;
        const Job job(sandbox, {.arguments = {"train.py"}, .scriptProcesses = 1});
        const Training training{.total = 1000,
                                .start = secondsNow() - 3600,
                                .pid = int(job.pids().first()),
                                .machine = sandbox.host->machineName()};
        sandbox.append(training.writeEvents(sandbox), encode::scalarRecord(secondsNow(), 110, "train/loss", 1));
        QCOMPARE(sandbox.load("run")->state(), State::Running);
        QCOMPARE(job.findTask().value_or(Task()).runDir, sandbox.path("run"));
    }

    void aRunIsFinishedOnlyIfItsLastSaveIsComplete_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<bool>("hasLastCheckpoint");
        QTest::addColumn<QString>("expected");
        const QByteArray whole = Training{.closes = true}.console();
        const QByteArray rest = Training{.resumedFrom = 30, .last = 34, .closes = true}.console();
        const QByteArray cut = Training{.last = 30}.console() + kPreemption + rest.mid(rest.indexOf('\r', 1));
        QTest::newRow("clean") << whole << true << "finished ";
        QTest::newRow("an error after the last save") << whole + kErrorAtExit << true << "finished late_error";
        QTest::newRow("an error before the closing record")
            << Training{}.console() + '\n' + kErrorAtExit << true << "finished late_error";
        QTest::newRow("out of memory with nothing saved") << whole + kErrorAtExit << false << "failed cuda_oom";
        QTest::newRow("an error in the last save") << whole + kErrorInSave << true << "failed exception";
        QTest::newRow("early stopping") << Training{.last = 30, .closes = true}.console() << false << "finished ";
        QTest::newRow("preempted, saving on the signal") << cut << false << "failed preempted";
        QTest::newRow("cancelled, saving on the signal")
            << QByteArray(cut).replace(" DUE TO PREEMPTION", "") << false << "stopped ";
        QTest::newRow("another task failed")
            << Training{.last = 30}.console() + QByteArray(kPreemption).replace("PREEMPTION", "TASK FAILURE") << false
            << "failed exit";
        const QByteArray saving = "saving checkpoint at iteration 25 to /ckpt\n";
        QTest::newRow("Megatron saved") << megatronAtItsEnd() + saving +
                                               "  successfully saved checkpoint from iteration 25 to /ckpt\n" +
                                               kErrorAtExit
                                        << false << "finished late_error";
        QTest::newRow("Megatron ran out of time saving")
            << megatronAtItsEnd() + saving + QByteArray(kPreemption).replace("PREEMPTION", "TIME LIMIT") << false
            << "failed time_limit";
        QTest::newRow("Megatron failed before saving")
            << megatronAtItsEnd() + "Traceback (most recent call last):\nValueError: bad\n"
            << false << "failed exception";
        QTest::newRow("Megatron was killed saving") << megatronAtItsEnd() + saving << false << "ended ";
    }
    void aRunIsFinishedOnlyIfItsLastSaveIsComplete() {
        QFETCH(QByteArray, log);
        QFETCH(bool, hasLastCheckpoint);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        if (hasLastCheckpoint)
            Training{}.writeCheckpoint(sandbox, 100);
        const RunContext context = contextFor(parentOf(sandbox.write("run/run.log", log)));
        for (const SummaryPtr& run :
             {SummaryPtr(RunReader(sandbox.host).load(context)), RunReader(sandbox.host).loadSummary(context)}) {
            QCOMPARE(stateName(run->state()) + ' ' + kindsOf(*run).join(' '), expected);
        }
    }

    void aTrainerThatSavesOnASignalHasNotFinishedEarly() {
        const Sandbox sandbox;
        Training{.last = 30, .closes = true, .more = R"(, "enable_jit_checkpoint": true)"}.writeEvents(sandbox);
        QCOMPARE(sandbox.load("run")->status, (RunStatus{State::Stopped, RunStatus::LeftEarly}));
    }

    void theSchedulersPreemptionOutranksTheClosingRecord() {
        const Sandbox sandbox;
        Training{.last = 30, .closes = true}.writeEvents(sandbox);
        RunContext context = contextFor(sandbox.path("run"));
        context.record.job = ClusterJob{.status = ClusterJob::Preempted};
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Failed);
    }
};

REGISTER_TEST(AliveOrEndedTest);

} // namespace
} // namespace tw::test

#include "alive_or_ended_test.moc"
