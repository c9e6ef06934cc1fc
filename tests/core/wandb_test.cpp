#include "formats/wandb/wandb_file.h"
#include "support/logger_files.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

using encode::field;

constexpr auto kLaunch = "wandb/run-20250615_120000-abc";
constexpr auto kWandbFile = "wandb/run-20250615_120000-abc/run-abc.wandb";

QByteArray wandbFile(const QByteArrayList& records) { return blockFile(kWandbSignature, records); }

/// The Trainer's rows, ten steps and ten seconds apart.
QByteArrayList trainersRows(int first, int last, qint64 start = 1750000000) {
    QByteArrayList rows;
    for (int step = first; step <= last; step += 10) {
        rows += wandbRow(u"train/loss=%1 train/global_step=%2 _step=%3 _timestamp=%4"_s.arg(1 + 100.0 / step)
                             .arg(step)
                             .arg(rows.size())
                             .arg(start + step)
                             .toUtf8());
    }
    return rows;
}

QByteArray axisRecord(int keyField, const QByteArray& key, const QByteArray& axis) {
    return field(12, field(keyField, key) + field(4, axis));
}

class WandbTest : public QObject {
    Q_OBJECT
private slots:
    void readsRows_data() {
        QTest::addColumn<QByteArrayList>("records");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArrayList& records, const char* expected) {
            QTest::newRow(name) << records << QString::fromUtf8(expected);
        };
        row("the counter", {wandbRow("loss=2 _step=0 _runtime=1"), wandbRow("loss=1 _step=7")}, "loss 0:2 7:1");
        row("the Trainer's step", {wandbRow("loss=2 train/global_step=10 _step=0"), wandbRow("extra=1 _step=1")},
            "extra 10:1\nloss 10:2");
        row("nanoGPT's step", {wandbRow("loss=2 iter=0 _step=0"), wandbRow("loss=1 iter=250 _step=1")},
            "loss 0:2 250:1");
        row("an axis for some keys",
            {axisRecord(2, "val/*", "round"), wandbRow("loss=2 _step=40"), wandbRow("val/acc=0.5 round=1 _step=41"),
             wandbRow("loss=1 _step=42")},
            "loss 40:2 42:1\nround 41:1\nval/acc 1:0.5");
        row("an axis with fractions", {axisRecord(1, "loss", "epoch"), wandbRow("loss=2 epoch=0.5 _step=3")},
            "epoch 3:0.5\nloss 3:2");
        row("what is no number", {wandbRow("a=NaN b=\"Infinity\" c=true d=\"5\" e=[1] f=null _step=1")},
            "a 1:nan\nb 1:inf");
        row("nested keys", {wandbRow("a|b|c=1 old={\"x\":{\"y\":2}} _step=1")}, "a.b.c 1:1\nold.x.y 1:2");
        row("media",
            {wandbRow("pic|width=9 pic|_type=\"image-file\" picked=1 old={\"_type\":\"x\",\"size\":3} _step=1")},
            "picked 1:1");
        row("typed values", {field(2, field(1, field(2, "n") + numberField(5, 7)) + field(2, numberField(1, 4)))},
            "n 4:7");
        row("the summary", {field(3, wandbItems(1, "loss=2"))}, "");
        row("system figures",
            {wandbRow("loss=2 _step=30"), field(7, field(3, field(1, "gpu.0.gpu") + field(16, "98")))},
            "loss 30:2\nsystem/gpu.0.gpu 30:98");
        row("no protobuf", {"\xFF\xFF", wandbRow("loss=2 _step=1")},
            "loss 1:2\nFILE: the record at byte 7 cannot be decoded (records skipped: 1).");
    }
    void readsRows() {
        QFETCH(QByteArrayList, records);
        QFETCH(QString, expected);
        QCOMPARE(parsedAs<WandbFile>(wandbFile(records)), expected);
    }

    void findsEveryRecordWhereverTheFileIsCut() {
        QVERIFY(rc::check([](const std::vector<quint16>& sizes, quint16 piece) {
            QByteArrayList written;
            for (const quint16 size : sizes)
                written += QByteArray(size % 3 == 0 ? size : size % 200, char(size));
            const QByteArray file = wandbFile(written);
            QByteArrayList found;
            BlockScanner scanner;
            for (qsizetype at = 0; at < file.size(); at += piece + 100)
                scanner.feed(view(file.mid(at, piece + 100)),
                             [&](std::string_view record) { found += toBytes(record); });
            RC_ASSERT(found == written);
            RC_ASSERT(scanner.problemsOf({}).isEmpty());
        }));
    }
    void readsADamagedFileAlikeWhereverItIsCut() {
        const QByteArray good = wandbFile(trainersRows(10, 7000));
        QVERIFY(rc::check([&](quint32 place, quint16 piece) {
            QByteArray file = good;
            file[7 + place % (file.size() - 7)] ^= 0x55;
            RC_ASSERT(parsedAs<WandbFile>(file, piece + 50U) == parsedAs<WandbFile>(file));
        }));
    }
    void goesOnAtTheBlockAfterDamageAndHeals() {
        const Sandbox sandbox;
        const QByteArray good = wandbFile(trainersRows(10, 10'000));
        const QString path = sandbox.write(kWandbFile, QByteArray(good).replace(1000, 50, QByteArray(50, '\0')));
        RunReader reader(sandbox.host);
        const DetailPtr damaged = reader.load(contextFor(sandbox.path(kLaunch)));
        QCOMPARE(damaged->step, 10'000);
        QCOMPARE(damaged->problems.size(), 1);
        QCOMPARE(damaged->problems[0].kind, Problem::DamagedRecords);
        QCOMPARE(damaged->problems[0].path, path);
        sandbox.write(kWandbFile, good);
        const DetailPtr healed = reader.load(contextFor(sandbox.path(kLaunch)));
        QCOMPARE(healed->curves["train/loss"].line.size(), 1000);
        QVERIFY(healed->problems.isEmpty());
    }
    void followsAGrowingFile() {
        const Sandbox sandbox;
        const QByteArray file = wandbFile(
            QByteArrayList{wandbStart(1750000000), wandbConfig("max_steps=5000 api_key=\"k3y-0f-the-us3r-1234\"")} +
                trainersRows(10, 5000)
            << wandbExit(0));
        RunReader reader(sandbox.host);
        DetailPtr run;
        for (qsizetype at = 0; at < file.size(); at += 9001) {
            sandbox.append(kWandbFile, file.mid(at, 9001));
            run = reader.load(contextFor(sandbox.path(kLaunch)));
            QVERIFY(run->problems.isEmpty());
        }
        QCOMPARE(run->state(), State::Finished);
        QCOMPARE(run->maxSteps, 5000);
        QCOMPARE(dump(run->curves), dump(sandbox.load(kLaunch)->curves));
        QCOMPARE(run->arguments.size(), 2);
        for (const Argument& argument : run->arguments)
            QVERIFY(!argument.value.toString().contains("us3r"));
    }
    void listsALongFileFromItsEnds() {
        const Sandbox sandbox;
        QByteArray file = kWandbSignature.toByteArray();
        for (const QByteArray& row : trainersRows(10, 6000)) {
            appendRecord(file, row);
            appendRecord(file, field(3, QByteArray(10'000, 's')));
        }
        appendRecord(file, wandbExit(0));
        sandbox.write(kWandbFile, file);
        sandbox.write(kLaunch + u"/files/output.log"_s, "hello\n");
        const SummaryPtr run = RunReader(sandbox.host).loadSummary(contextFor(sandbox.path(kLaunch)));
        QCOMPARE(run->step, 6000);
        QCOMPARE(run->state(), State::Finished);
        QVERIFY(sandbox.host->bytesRead < file.size() / 2);
    }

    void judgesTheEnd_data() {
        QTest::addColumn<QByteArrayList>("last");
        QTest::addColumn<State>("state");
        const QByteArray traceback =
            wandbConsole("Traceback (most recent call last):\n  File \"a.py\"\nValueError: x\n");
        QTest::newRow("no record") << QByteArrayList{} << State::Ended;
        QTest::newRow("code 0") << QByteArrayList{wandbExit(0)} << State::Finished;
        QTest::newRow("code 1") << QByteArrayList{wandbExit(1)} << State::Failed;
        QTest::newRow("Ctrl-C") << QByteArrayList{wandbExit(255)} << State::Stopped;
        QTest::newRow("not complete") << QByteArrayList{field(18, numberField(3, 1))} << State::Ended;
        QTest::newRow("code 0 after an error") << QByteArrayList{traceback, wandbExit(0)} << State::Failed;
    }
    void judgesTheEnd() {
        QFETCH(QByteArrayList, last);
        QFETCH(State, state);
        const Sandbox sandbox;
        sandbox.write(kWandbFile, wandbFile(QByteArrayList{wandbStart(1750000000)} + trainersRows(10, 50) + last));
        QCOMPARE(sandbox.load(kLaunch)->state(), state);
    }
    void showsTheConsoleAsTheLog() {
        const Sandbox sandbox;
        const QByteArray file = wandbFile({wandbConsole("one li"), wandbRow("loss=1"), wandbConsole("ne\ntwo\n")});
        const QString path = sandbox.write(kWandbFile, file);
        QCOMPARE(sandbox.load(kLaunch)->logFile, path);
        const LogText text = sandbox.logOf(file);
        QCOMPARE(toBytes(LogCursor(text, 4).next(text.size)), "line\ntwo\n");
        const QString output = sandbox.write(kLaunch + u"/files/output.log"_s, "one line\n");
        QCOMPARE(sandbox.load(kLaunch)->logFile, output);
    }

    void countsOnWhereTheConsoleIsAheadOfAnOutdatedBar() {
        const Sandbox sandbox;
        QByteArray output = drawing({}, 100, 400).toUtf8() + '\n';
        for (int step = 10; step <= 300; step += 10)
            output += "{'loss': " + QByteArray::number(1 + 100.0 / step) + ", 'learning_rate': 0.1, 'epoch': 1.0}\n";
        sandbox.write(kLaunch + u"/files/output.log"_s, output);
        sandbox.write(kWandbFile, wandbFile(trainersRows(10, 100)));
        const DetailPtr run = sandbox.load(kLaunch);
        QCOMPARE(run->curves["train/loss"].line.size(), 30);
        QCOMPARE(run->step, 300);
    }

    void joinsTheRecordedLaunchesOfAResumedRun() {
        const LocalHost host;
        const QStringList runs = findRuns(host, dataPath("loggers/wandb")).folders;
        QCOMPARE(runs.size(), 2);
        QVERIFY(runs[1].endsWith("110534-r3sum3d1"));
        const DetailPtr run = RunReader(std::make_shared<LocalHost>()).load(contextFor(runs[1]));
        QCOMPARE(run->launches.size(), 2);
        QCOMPARE(run->state(), State::Finished);
        QCOMPARE(run->curves["train/loss"].line.size(), 40);
        QCOMPARE(run->curves["train/loss"].setAside().size(), 7);
        QCOMPARE(run->loss, 0.6366);
    }
    void readsARecordingOfThePythonService() {
        const DetailPtr run = RunReader(std::make_shared<LocalHost>())
                                  .load(contextFor(dataPath("loggers/wandb/offline-run-20261229_110345-pkalpyc7")));
        QCOMPARE(run->step, 200);
        QCOMPARE(run->curves["train/loss"].line.size(), 40);
        QCOMPARE(run->curves["eval/loss"].line.size(), 4);
        QCOMPARE(run->loss, 0.6934);
    }
    void opensANamedFile() {
        const Sandbox sandbox;
        const auto runOf = [&](const QString& path) { return runAt(*sandbox.host, path, {})->folder; };
        QCOMPARE(runOf(sandbox.write(kWandbFile, wandbFile(trainersRows(10, 50)))), sandbox.path(kLaunch));
        QCOMPARE(runOf(sandbox.write(kLaunch + u"/files/output.log"_s, "x\n")), sandbox.path(kLaunch));
        const QStringList collected{sandbox.write("mail/run-a.wandb", wandbFile(trainersRows(10, 20))),
                                    sandbox.write("mail/run-b.wandb", wandbFile(trainersRows(10, 30)))};
        QCOMPARE(runOf(collected[0]), collected[0]);
        QCOMPARE(findRuns(*sandbox.host, sandbox.path("mail")).folders, collected);
        QCOMPARE(sandbox.load("mail/run-a.wandb")->step, 20);
        QVERIFY(sandbox.load("mail/run-a.wandb")->problems.isEmpty());
    }
    void isPartOfTheRunThatItsSettingsName() {
        const Sandbox sandbox;
        for (const char* name : {"a", "b"})
            sandbox.write(u"out/%1/trainer_state.json"_s.arg(name), "{}");
        sandbox.write(kWandbFile,
                      wandbFile(QByteArrayList{wandbConfig("output_dir=\"./out/a/\"")} + trainersRows(10, 50)));
        QCOMPARE(findRuns(*sandbox.host, sandbox.path()).folders,
                 (QStringList{sandbox.path("out/a"), sandbox.path("out/b")}));
        QCOMPARE(sandbox.load("out/a")->curves["train/loss"].line.size(), 5);
        QVERIFY(sandbox.load("out/b")->curves.isEmpty());
    }
    void fillsInTheEventFileOfTheSameLaunch() {
        const Sandbox sandbox;
        sandbox.write(kLaunch + u"/events.out.tfevents.1750000000.far-node.41.0"_s, lossRecords(1, 2));
        sandbox.write(kWandbFile,
                      wandbFile({wandbStart(1750000000), wandbRow("train/loss=1 _step=2 _timestamp=1750000002"),
                                 wandbRow("train/loss=0.5 _step=3 _timestamp=1750000003"), wandbExit(0)}));
        const DetailPtr run = sandbox.load(kLaunch);
        QCOMPARE(run->launches.size(), 1);
        QCOMPARE(run->curves["train/loss"].line.size(), 3);
        QCOMPARE(run->state(), State::Finished);
    }
};

REGISTER_TEST(WandbTest);

} // namespace
} // namespace tw::test

#include "wandb_test.moc"
