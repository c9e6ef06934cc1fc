// The verdict on a run, what it rests on, and how lists group runs.

#include "analysis/projects.h"
#include "analysis/verdicts.h"
#include "engine/run_store.h"
#include "support/registry.h"
#include "support/training.h"

#include <QTest>

namespace tw::test {
namespace {

/// A live job whose newest point is fresh. Its loss is 1 for `sound` points, and then NaN for `broken` more.
class LiveRun {
public:
    LiveRun(int sound, int broken, double silentSeconds = 0) {
        const double start = secondsNow() - silentSeconds - sound - broken;
        setModified(sandbox.write(kEventFile, lossRecords(1, sound, 1, start) +
                                                  lossRecords(sound + 1, sound + broken, NAN, start + sound)),
                    secondsNow() - silentSeconds);
        context.task = Task{.id = {41, 7},
                            .processes = {Process{.id = {41, 7}}},
                            .startedMs = qint64(1000 * start),
                            .trainer = genericTrainer().name()};
    }
    [[nodiscard]] SummaryPtr read() const { return RunReader(sandbox.host).loadSummary(context); }

    Sandbox sandbox;
    RunContext context = contextFor(sandbox.path("run"));
};

QStringList subjectsOfChecks(const RunSummary& run, VerdictCheck::Outcome outcome) {
    QStringList subjects;
    for (const VerdictCheck& check : checksOf(run)) {
        if (check.outcome == outcome)
            subjects += check.subject;
    }
    return subjects;
}

class VerdictsTest : public QObject {
    Q_OBJECT
private slots:
    void judgesALiveRun_data() {
        QTest::addColumn<int>("sound");
        QTest::addColumn<int>("broken");
        QTest::addColumn<int>("silentSeconds");
        QTest::addColumn<QString>("line");
        QTest::newRow("no step") << 0 << 0 << 0 << "Too early to tell · No steps yet";
        QTest::newRow("few points") << 9 << 0 << 0 << "Too early to tell · Only 9 points so far";
        QTest::newRow("enough") << 10 << 0 << 0 << "Healthy · Loss is steady";
        QTest::newRow("no change") << 40 << 0 << 0 << "Unknown · The loss has never changed";
        QTest::newRow("one NaN") << 20 << 1 << 0 << "At risk · NaN or infinity";
        QTest::newRow("NaN lasts") << 20 << 3 << 0 << "Ruined · NaN or infinity since step 21";
        QTest::newRow("a pause") << 20 << 0 << 90 << "Healthy";
        QTest::newRow("overdue") << 20 << 0 << 190 << "Unknown · No progress for 3 min";
        QTest::newRow("silent") << 20 << 0 << 7230 << "Stalled · No progress for 2 h";
        QTest::newRow("silent and NaN") << 20 << 3 << 7230 << "Ruined · NaN or infinity since step 21";
    }
    void judgesALiveRun() {
        QFETCH(int, sound);
        QFETCH(int, broken);
        QFETCH(int, silentSeconds);
        QFETCH(QString, line);
        const QString got = verdictOf(*LiveRun(sound, broken, silentSeconds).read()).line();
        QVERIFY2(got.startsWith(line), qPrintable(got));
    }

    void aBarThatStandsStillIsSoonInDoubt() {
        const auto kindAfter = [](int seconds) {
            LiveRun run(20, 0, seconds);
            const QString log = run.sandbox.write("train.log", "\r 20%|##        | 20/100 [00:20<01:20,  1.00it/s]");
            setModified(log, secondsNow() - seconds);
            run.context.record.location.logFile = log;
            return verdictOf(*run.read()).kind;
        };
        QCOMPARE(kindAfter(20), Verdict::Healthy);
        QCOMPARE(kindAfter(100), Verdict::Unknown);
    }

    void aHungJobEndsWhenItIsStopped() {
        LiveRun run(20, 0, 3600);
        run.context.task.reset();
        run.context.record.stoppedMs = QDateTime::currentMSecsSinceEpoch();
        QCOMPARE(run.read()->endedMs(), run.context.record.stoppedMs);
    }

    void aDismissedNaNIsStillRuined() {
        LiveRun run(20, 5);
        QVERIFY(verdictOf(*run.read()).needsAttention);
        QCOMPARE(verdictOf(*run.read()).action, Verdict::Stop);
        run.context.record.dismissed += run.read()->findings.first().key();
        QCOMPARE(verdictOf(*run.read()).kind, Verdict::Ruined);
        QVERIFY(!verdictOf(*run.read()).needsAttention);
    }

    void isNotHealthyWithoutEvidence() {
        LiveRun run(20, 0);
        RunSummary summary = *run.read();
        summary.facts.lossPoints = 0;
        QCOMPARE(verdictOf(summary, summary.startedMs + 3'600'000).line(), u"Unknown · No loss to judge");
        summary = *run.read();
        summary.lossSketch = QList<double>(20, 2.0) + QList<double>(20, 2.6);
        QCOMPARE(verdictOf(summary).line(), u"Unknown · The loss is well above where it began");
        summary.status.basis = RunStatus::OutOfSight;
        QCOMPARE(verdictOf(summary).line(), u"Unknown · No task is in sight");
        summary.status.state = State::Unreachable;
        QCOMPARE(verdictOf(summary).action, Verdict::Reconnect);
        run.context.task->isFolderGuessed = true;
        QCOMPARE(verdictOf(*run.read()).line(), u"Unknown · Its folder is only a guess");
    }

    void aJobWhoseRankHasDiedIsNotHealthy() {
        LiveRun run(20, 0);
        const QString log = run.sandbox.write("train.log", "Traceback (most recent call last):\n"
                                                           "  File \"train.py\", line 9, in <module>\n"
                                                           "RuntimeError: CUDA out of memory.\n");
        run.context.record.location.logFile = log;
        const SummaryPtr dying = run.read();
        QCOMPARE(dying->state(), State::Running);
        QCOMPARE(verdictOf(*dying).line(), u"At risk · Its log shows an error, and no step since");
        QCOMPARE(subjectsOfChecks(*dying, VerdictCheck::Failed), QStringList{"Log"});
        run.sandbox.append(kEventFile, lossRecords(21, 22, 1, secondsNow()));
        setModified(log, secondsNow() - 10);
        QCOMPARE(verdictOf(*run.read()).kind, Verdict::Healthy);
    }

    void saysWhatWasChecked() {
        const SummaryPtr run = LiveRun(20, 1).read();
        QCOMPARE(subjectsOfChecks(*run, VerdictCheck::Failed), QStringList{"Numbers"});
        QCOMPARE(subjectsOfChecks(*run, VerdictCheck::Passed), QStringList{"Progress"});
        QCOMPARE(subjectsOfChecks(*run, VerdictCheck::NotChecked).join(", "),
                 "Stability, Evaluation, Checkpoints, Disk space, Host memory, Log");
    }

    void theVerdictStaysWhileARunIsReadInFull() {
        LiveRun run(20, 0);
        RunReader reader(run.sandbox.host);
        QCOMPARE(verdictOf(*reader.loadSummary(run.context)).kind, Verdict::Healthy);
        run.sandbox.append(kEventFile, lossRecords(21, 60'000, 1, secondsNow()));
        run.context.depth = RunContext::Full;
        const SummaryPtr partial = reader.poll(run.context);
        QVERIFY(!partial->isLoaded());
        QCOMPARE(verdictOf(*partial).kind, Verdict::Healthy);
    }

    void aListedFailureNamesItsCheckpoint() {
        const Sandbox sandbox;
        const Training training{.last = 60};
        training.writeEvents(sandbox);
        training.writeCheckpoint(sandbox, 50);
        const QString log = sandbox.write("train.log", training.console() + "CUDA error: out of memory\n");
        setModified(log, training.timeAt(60));
        const Verdict verdict = verdictOf(*RunReader(sandbox.host).loadSummary(contextFor(sandbox.path("run"), log)));
        QCOMPARE(verdict.line(), u"Failed · Out of GPU memory");
        QVERIFY2(verdict.detail.endsWith("At step 60 of 100. Last good checkpoint: 50."), qPrintable(verdict.detail));
    }

    void notesAreStoredAndStayWithTheirRun() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("runs.json"));
        const Annotation annotation{"half the beta", {"baseline"}, "chat"};
        QVERIFY(store
                    .update({[&](RunCatalog& catalog) {
                        RunRecord& record = catalog.remember(RunLocation{"/run", {}});
                        record.annotation = annotation;
                        record.shownRun = 1;
                        catalog.noteRuns("/run", 2, 2);
                    }})
                    .problems.isEmpty());
        QVERIFY(store.load().catalog.runs["/run#1"].annotation == annotation);
        QVERIFY(store.load().catalog.runs["/run"].annotation == Annotation());
    }

    void namesProjectsAndSweeps() {
        QCOMPARE(defaultProjectOf("/home/a/chat", "/scratch/x"), "chat");
        QCOMPARE(defaultProjectOf({}, "/home/a/chat/output/sft/v0-1"), "chat");
        QCOMPARE(defaultProjectOf({}, "/home/a/chat/output/runs/one"), "chat");
        QCOMPARE(defaultProjectOf({}, "/data/tests/one"), "tests");
        QCOMPARE(sweepKeyOf("/p/lr1e-4/seed0"), sweepKeyOf("/p/lr0.5/seed12"));
        QVERIFY(sweepKeyOf("/p/qwen2-sft") != sweepKeyOf("/p/llama3-dpo"));
        QCOMPARE(sweepKeyOf("/p/lora-sweep/calm-river"), "/p/lora-sweep");
        QCOMPARE(sweepKeyOf("/p/output/baseline"), "");
        const auto nameOf = [](const QString& one, const QString& other) {
            const auto first = std::make_shared<RunSummary>();
            const auto second = std::make_shared<RunSummary>();
            first->runDir = one;
            second->runDir = other;
            return sweepNameOf({first, second});
        };
        QCOMPARE(nameOf("/p/rates/lr1e-4", "/p/rates/lr1e-5"), "rates");
        QCOMPARE(nameOf("/p/output/dpo-beta0.1", "/p/output/dpo-beta0.2"), u"dpo-beta…");
    }
};

REGISTER_TEST(VerdictsTest);

} // namespace
} // namespace tw::test

#include "verdicts_test.moc"
