#include "base/shell.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

QStringList plottedTags(const RunDetail& run) {
    QStringList tags;
    for (const Plot& plot : run.plots) {
        for (const Trace& trace : plot.traces)
            tags += trace.tag + (trace.isSmoothed ? "*" : "");
    }
    return tags;
}

class RunsTest : public QObject {
    Q_OBJECT
private slots:
    void aSweepIsListedOnceNotOnceARun() {
        struct Counting : LocalHost {
            Result<QList<FileInfo>> list(const QString& folder) const override {
                ++lists;
                return LocalHost::list(folder);
            }
            mutable int lists = 0;
        } const host;
        const Sandbox sandbox;
        for (int run = 0; run < 50; ++run)
            sandbox.write(u"sweep/%1/"_s.arg(run) + baseName(kEventFile), lossRecords(1, 2));
        QCOMPARE(findRuns(host, sandbox.path("sweep")).folders.size(), 50);
        QVERIFY(host.lists < 55);
    }
    void choosesThePlotsOfTheTask_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("tags");
        QTest::newRow("swift-sft-terminal") << "sft"
                                            << "train/loss* train/seq_acc* eval/loss eval/seq_acc";
        QTest::newRow("swift-dpo")
            << "dpo"
            << "train/loss* train/rewards/accuracies* train/rewards/margins* train/logps/chosen* train/logps/rejected*";
        QTest::newRow("swift-kto")
            << "kto"
            << "train/loss* train/kl train/rewards/chosen* train/rewards/rejected* train/logps/chosen* train/logps/rejected*";
        QTest::newRow("swift-orpo")
            << "orpo"
            << "train/loss* train/rewards/accuracies* train/rewards/margins* train/rewards/chosen* train/log_odds_ratio*";
        QTest::newRow("swift-grpo") << "grpo"
                                    << "train/reward* train/kl train/completions/mean_length* train/loss*";
    }
    void choosesThePlotsOfTheTask() {
        QFETCH(QString, type);
        QFETCH(QString, tags);
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun(QTest::currentDataTag());
        for (const char* removed : {"nothing", "runs"}) { // Without event files, logging.jsonl gives the same.
            QDir(folder + '/' + removed).removeRecursively();
            const DetailPtr run = sandbox.load(folder);
            QCOMPARE(run->taskType, type);
            QCOMPARE(run->state(), State::Finished);
            for (const QString& tag : (tags + " train/grad_norm* train/learning_rate").split(' '))
                QVERIFY2(plottedTags(*run).contains(tag), qPrintable(tag));
        }
    }
    void aResumedRunIsOneLine() {
        const Sandbox sandbox;
        const DetailPtr run = sandbox.load(sandbox.copyRun("swift-killed-resumed"));
        QCOMPARE(run->curves["train/loss"].line.size(), 80);
        QCOMPARE(run->curves["train/loss"].setAside().size(), 33U);
        QCOMPARE(run->step, 80);
        QVERIFY(run->startedWith.command.contains("--resume_from_checkpoint"));
    }
    void rowsFillTheStepsAfterTheEventsEnd() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 2, 5));
        sandbox.write("run/logging.jsonl", "{\"loss\": 7, \"global_step\": 2}\n{\"loss\": 8, \"global_step\": 3}\n");
        QCOMPARE(dump(sandbox.load("run")->curves["train/loss"].line), "1:5 2:5 3:8");
    }
    void aSharedLoggingFolderGivesEachRunItsOwnEvents() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        const QString other = sandbox.copyRun("swift-killed-resumed");
        QVERIFY(QDir().rename(other + "/runs", sandbox.path("tb")));
        const QFileInfo events = QDir(folder + "/runs").entryInfoList({"events*"}).first();
        QVERIFY(QFile::rename(events.filePath(), sandbox.path("tb/" + events.fileName())));
        sandbox.write(folder + "/args.json", "{\"logging_dir\": \"" + sandbox.path("tb").toUtf8() + "\"}");
        const Series loss = sandbox.load(folder)->curves["train/loss"].line;
        QCOMPARE(loss.size(), 31);
        QVERIFY(loss.last().timeMs != kNoTime);
    }
    void damagedSettingsCostOnlyThemselves() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        sandbox.write(folder + "/args.json", "{\"model\": ");
        const DetailPtr run = sandbox.load(folder);
        QCOMPARE(run->problems.value(0).path, folder + "/args.json");
        QCOMPARE(run->taskType, "dpo");
        QCOMPARE(run->step, 60);
    }
    void anyFileOrFolderOfARunOpensThatRun() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-traceback");
        sandbox.write(folder + "/checkpoint-20/args.json", "{\"swift_version\": \"4\"}");
        const QString events = QDir(folder + "/runs").entryInfoList({"events*"}).first().filePath();
        for (const QString& part : {folder, folder + "/runs/", folder + "/checkpoint-20", folder + "/logging.jsonl",
                                    folder + "/runs/run.log", events})
            QCOMPARE(runAt(*sandbox.host, part, {}).valueOr({}).folder, folder);
        QCOMPARE(runAt(*sandbox.host, parentOf(folder), {})->path(), "");
        QCOMPARE(runAt(*sandbox.host, folder + "/none", {}).problem().kind, Problem::Missing);
        QCOMPARE(runName(folder), u"swift-traceback · v0");
    }
    void findsEachRunOnce() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        sandbox.write(kEventFile, {});
        sandbox.write("notes/tfevents.txt", "nothing of the kind");
        sandbox.write("merged/args.json", "{\"swift_version\": \"4\"}");
        sandbox.write("merged/config.json", "{}");
        if (kCanMakeLinks) {
            QVERIFY(QFile::link(folder, sandbox.path("latest")));
            QVERIFY(QFile::link(sandbox.path(), sandbox.path("run/loop")));
        }
        QCOMPARE(findRuns(*sandbox.host, sandbox.path()).folders, (QStringList{sandbox.path("run"), folder}));
        QCOMPARE(findRuns(*sandbox.host, sandbox.path(), {.folders = 2}).problems.value(0).kind, Problem::SearchCut);
    }
    void mergesArgumentsWithTheGivenOnesFirst() {
        const StartCommand start{
            {"swift", "sft", "--system", "be brief"}, {{"z", "1"}, {"b", 2}}, {{"NPROC_PER_NODE", "2"}}, "/my work"};
        QCOMPARE(mergeArguments(start, {{"a", 0}, {"z", 1.5}}),
                 (QList<Argument>{{"z", 1.5, Argument::CommandLine},
                                  {"b", 2, Argument::CommandLine},
                                  {"NPROC_PER_NODE", "2", Argument::Environment},
                                  {"a", 0, Argument::Stored}}));
        QCOMPARE(start.shellLine(), "cd '/my work' && NPROC_PER_NODE=2 swift sft --system 'be brief'");
        QCOMPARE(shellJoin(splitEchoedCommand("python sft.py --system be -- brief --dataset a b", {{"system", "x"}})),
                 "python sft.py --system 'be -- brief' --dataset a b");
    }
};

REGISTER_TEST(RunsTest);

} // namespace
} // namespace tw::test

#include "runs_test.moc"
