#include "engine/run_lookup.h"
#include "formats/run_fingerprint.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/training.h"

#include <QTest>

#include <rapidcheck.h>

namespace tw::test {
namespace {

/// Every such run has the same losses, as runs with one seed do. `seconds` is the time of its evaluation, if it has
/// one.
QByteArray trainerStateWith(const QByteArray& seconds) {
    return R"({"global_step": 30, "max_steps": 90, "log_history": [{"loss": 5.387490844726562, "step": 10},)"
           R"( {"loss": 0.15625, "step": 20}, {"loss": 0.1111111, "step": 30})" +
           (seconds.isEmpty() ? QByteArray()
                              : R"(, {"eval_loss": 1.38619, "eval_runtime": )" + seconds +
                                    R"(, "eval_samples_per_second": 195.838, "step": 30})") +
           "]}";
}

QByteArray trainerLogWith(const QByteArray& seconds) {
    QByteArray log;
    for (int step = 10; const char* loss : {"5.387", "0.1562", "0.1111"}) {
        log += drawing({}, step, 90).toUtf8() + "\n{'loss': '" + loss + "', 'learning_rate': '0.001', 'epoch': '0." +
               QByteArray::number(step) + "'}\n" + drawing({}, step, 90).toUtf8();
        step += 10;
    }
    if (!seconds.isEmpty())
        log += "\n{'eval_loss': '1.386', 'eval_runtime': '" + seconds +
               "', 'eval_samples_per_second': '195.8', 'epoch': '0.3'}";
    return log + '\n';
}

constexpr auto kOutOfMemoryEnding = "Traceback (most recent call last):\n  File \"train.py\", line 9, in <module>\n"
                                    "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n";

QString folderOpenedBy(const Sandbox& sandbox, const QString& log, const QList<Task>& tasks = {}) {
    return lookUpRuns(sandbox.host, sandbox.path(log), {.scan = {tasks}}).runs.value(0).record.location.folder;
}

class NearbyLogsTest : public QObject {
    Q_OBJECT
private slots:
    void theTimeOfAnEvaluationTellsTwinsApart() {
        const Sandbox sandbox;
        sandbox.write("out/a/checkpoint-30/trainer_state.json", trainerStateWith("0.1634"));
        sandbox.write("out/b/checkpoint-30/trainer_state.json", trainerStateWith("0.1888"));
        sandbox.write("out/c/checkpoint-30/trainer_state.json", trainerStateWith("0.2"));
        sandbox.write("nohup.out", trainerLogWith("0.1634") + kOutOfMemoryEnding);
        sandbox.write("logs/second.log", trainerLogWith("0.1888"));
        QCOMPARE(sandbox.load("out/a")->logFile, sandbox.path("nohup.out"));
        QCOMPARE(sandbox.load("out/a")->state(), State::Failed);
        QCOMPARE(sandbox.load("out/b")->logFile, sandbox.path("logs/second.log"));
        QCOMPARE(sandbox.load("out/c")->logFile, QString());
        QCOMPARE(folderOpenedBy(sandbox, "nohup.out"), sandbox.path("out/a"));
        QCOMPARE(folderOpenedBy(sandbox, "logs/second.log"), sandbox.path("out/b"));
        QCOMPARE(folderOpenedBy(sandbox, "nohup.out", {Task{.runDir = sandbox.path("out/a")}}), QString());
    }

    void twinsInOneLogKeepTheirOwnEndings() {
        const Sandbox sandbox;
        sandbox.write("out/a/checkpoint-30/trainer_state.json", trainerStateWith("0.1634"));
        sandbox.write("out/b/checkpoint-30/trainer_state.json", trainerStateWith("0.1888"));
        const QByteArray start = "***** Running training *****\n" + drawing({}, 0, 90).toUtf8();
        sandbox.write("nohup.out", start + trainerLogWith("0.1634") + kOutOfMemoryEnding + start +
                                       trainerLogWith("0.1888") + "KeyboardInterrupt\n");
        QCOMPARE(sandbox.load("out/a")->state(), State::Failed);
        QCOMPARE(sandbox.load("out/b")->state(), State::Stopped);
        QCOMPARE(folderOpenedBy(sandbox, "nohup.out"), QString());
        QVERIFY(RunReader(sandbox.host).load(contextFor({}, sandbox.path("nohup.out")))->problems.isEmpty());
    }

    void ofTwoFoldersThatFitALogOpensTheOneThatItNames() {
        const Sandbox sandbox;
        sandbox.write("out/a/checkpoint-30/trainer_state.json", trainerStateWith({}));
        sandbox.write("out/b/checkpoint-30/trainer_state.json", trainerStateWith({}));
        const QString log = sandbox.write("a.log", trainerLogWith({}));
        QCOMPARE(folderOpenedBy(sandbox, "a.log"), QString());
        QCOMPARE(RunReader(sandbox.host).load(contextFor({}, log))->problems.value(0).kind, Problem::SeveralFoldersFit);
        sandbox.append("a.log", "Saving model checkpoint to /before/the/move/out/b/checkpoint-30\n");
        QCOMPARE(folderOpenedBy(sandbox, "a.log"), sandbox.path("out/b"));
    }

    void aLogOpensTheLoggerThatItNames() {
        const Sandbox sandbox;
        for (const QString id : {"mine", "other"})
            sandbox.write("wandb/run-20260101_120000-" + id + "/run-" + id + ".wandb", {":W&B\xE1\xBE\0", 7});
        sandbox.write("a.log",
                      "wandb: Run data is saved locally in \x1b[35m/p/wandb/run-20260101_120000-mine\x1b[0m\n");
        QCOMPARE(folderOpenedBy(sandbox, "a.log"), sandbox.path("wandb/run-20260101_120000-mine"));
    }

    void equalLossesNeedEqualEndTimes() {
        const Sandbox sandbox;
        sandbox.write("out/checkpoint-30/trainer_state.json", trainerStateWith({}));
        const QString old = sandbox.write("old.log", trainerLogWith({}));
        setModified(old, secondsNow() - 86'400);
        QCOMPARE(sandbox.load("out")->logFile, QString());
        const QString own = sandbox.write("new.log", trainerLogWith({}));
        QCOMPARE(sandbox.load("out")->logFile, own);
    }

    void twoLogsThatFitAreOnlyNamed() {
        const Sandbox sandbox;
        sandbox.write("out/checkpoint-30/trainer_state.json", trainerStateWith({}));
        const QStringList logs{sandbox.write("a.log", trainerLogWith({})), sandbox.write("b.log", trainerLogWith({}))};
        const DetailPtr run = sandbox.load("out");
        QCOMPARE(run->logFile, QString());
        QCOMPARE(run->problems.value(0).kind, Problem::SeveralLogsFit);
        QVERIFY(run->problems[0].detail.contains(logs[0]) && run->problems[0].detail.contains(logs[1]));
        QVERIFY(sandbox.load("out", logs[1])->problems.isEmpty());
    }

    void aCutTextGivesNoFigureThatTheWholeLacks() {
        QVERIFY(rc::check([] {
            const QByteArray text = trainerLogWith("0.1634") + trainerStateWith("0.18881");
            const qsizetype from = *rc::gen::inRange<qsizetype>(0, text.size());
            RunFingerprint whole;
            whole.add(view(text));
            RunFingerprint part;
            part.add(view(text.mid(from, *rc::gen::inRange<qsizetype>(0, text.size()))));
            RC_ASSERT(whole.losses.size() == 3 && whole.evaluations.size() == 2);
            RC_ASSERT(whole.losses.contains(part.losses) && whole.evaluations.contains(part.evaluations));
        }));
    }
};

REGISTER_TEST(NearbyLogsTest);

} // namespace
} // namespace tw::test

#include "nearby_logs_test.moc"
