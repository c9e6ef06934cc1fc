// SwanLab, MLflow's file store, and the CSV files and JSON lines that scripts write themselves.
#include "formats/mlflow/mlflow_metric.h"
#include "formats/plain/plain_csv.h"
#include "formats/plain/plain_json_lines.h"
#include "formats/swanlab/swanlab_file.h"
#include "support/logger_files.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/sshd.h"

namespace tw::test {
namespace {

constexpr auto kMlflowRun = "mlruns/1/0123456789abcdef0123456789abcdef";

QVariant argumentNamed(const RunDetail& run, const QString& name) {
    const auto found = std::ranges::find(run.arguments, name, &Argument::name);
    return found == run.arguments.end() ? QVariant() : found->value;
}

QByteArray withQuotes(QByteArray text) { return text.replace('`', '"'); }

/// Checks texts that are put together from those parts at random.
template <typename Kind, typename... Arguments>
bool isAlikeWhereverCut(const QByteArray& start, const QByteArrayList& parts, Arguments... arguments) {
    return rc::check([&](const std::vector<quint8>& choices, quint8 piece) {
        QByteArray text = start;
        for (const quint8 choice : choices)
            text += parts[choice % parts.size()];
        RC_ASSERT(parsedAs<Kind>(text, piece % 20U + 1, arguments...) ==
                  parsedAs<Kind>(text, size_t(text.size()), arguments...));
    });
}

class LoggersTest : public QObject {
    Q_OBJECT
private slots:
    void readsRecordingsOfSwanlab_data() {
        QTest::addColumn<QString>("folder");
        QTest::newRow("JSON") << "run-20261229_111237-qkn7cgad20rdthcrmdz0n";
        QTest::newRow("protobuf") << "run-20261229_110820-9h6y9cbi";
    }
    void readsRecordingsOfSwanlab() {
        QFETCH(QString, folder);
        const QString path = dataPath("loggers/swanlog/" + folder);
        QVERIFY(findRuns(LocalHost(), dataPath("loggers/swanlog")).folders.contains(path));
        const DetailPtr run = RunReader(std::make_shared<LocalHost>()).load(contextFor(path));
        QCOMPARE(run->state(), State::Failed);
        QVERIFY(run->status.evidence.contains("out of memory"));
        QCOMPARE(run->curves["train/loss"].line.size(), 18);
        QCOMPARE(run->loss, 0.7367);
        QCOMPARE(run->maxSteps, 120);
        QCOMPARE(argumentNamed(*run, "learning_rate"), 0.0002);
        QVERIFY(run->problems.isEmpty());
        const QByteArray file = readFile(run->logFile);
        QVERIFY(rc::check([&, whole = parsedAs<SwanlabFile>(file)](quint16 piece) {
            RC_ASSERT(parsedAs<SwanlabFile>(file, piece + 10U) == whole);
        }));
    }
    void keepsSwanlabsSystemFiguresFromSettingTheStep() {
        const auto scalar = [](const QByteArray& key, const QByteArray& step, const QByteArray& value) {
            return withQuotes("{`model_type`:`Scalar`,`data`:{`key`:`" + key + "`,`step`:" + step +
                              ",`metric`:{`data`:" + value + "}}}");
        };
        const QByteArrayList records{scalar("a", "2", "`INF`"), scalar("__swanlab__.cpu", "900", "7")};
        QCOMPARE(parsedAs<SwanlabFile>(blockFile(kSwanlabSignature, records)), "a 2:inf\nsystem/cpu 2:7");
    }

    void readsLoggersOverSshAsHere() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const auto host = Sshd::connect();
        const QStringList runs = findRuns(*host, dataPath("loggers")).folders
                                 << sandbox.write("a.csv", "step,loss\n1,2\n");
        QCOMPARE(runs.size(), 5);
        for (const QString& run : runs) {
            const DetailPtr there = RunReader(host).load(contextFor(run));
            const DetailPtr here = RunReader(sandbox.host).load(contextFor(run));
            QVERIFY(there->loss);
            QCOMPARE(dump(there->curves), dump(here->curves));
            QCOMPARE(there->problems, Problems());
        }
    }

    void fetchesMlflowsParametersTogether() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        sandbox.write(kMlflowRun + "/meta.yaml"_L1, "run_id: x\n");
        for (int number = 0; number < 100; ++number)
            sandbox.write(kMlflowRun + u"/params/p%1"_s.arg(number), QByteArray::number(number));
        const auto host = Sshd::connect();
        QCOMPARE(argumentNamed(*RunReader(host).load(contextFor(sandbox.path(kMlflowRun))), "p77"), 77);
        QCOMPARE_LT(host->traffic().exchanges, 100);
    }

    void readsMlflowsLines() {
        QCOMPARE(parsedAs<MlflowMetric>("1000 2\n2000 nan 5\r\nbroken\n3000 -inf 6 set 0a1b\n4000 1 7", 3, u"a"_s),
                 "a 0:2 5:nan 6:-inf\nFILE: line 3 cannot be read as metrics (lines skipped: 1).");
        QVERIFY(isAlikeWhereverCut<MlflowMetric>({}, {"1000 2 3\n", "5", " ", "\n", "\r", "nan", "9 9 9\r\n"}, u"a"_s));
    }
    void followsARunOfMlflow() {
        const Sandbox sandbox;
        const auto write = [&](const QString& name, const QByteArray& text) {
            sandbox.write(kMlflowRun + ('/' + name), text);
        };
        const QByteArray meta = "run_id: x\nrun_name: calm-owl\nstart_time: 1750000000000\n";
        sandbox.write("mlruns/1/meta.yaml", "name: sft\n");
        write("meta.yaml", meta + "status: 1\n");
        write("params/per_device_train_batch_size", "4");
        write("params/hub_token", "hf_abcdefghijklmnopqrstuvwxyz012345");
        write("metrics/loss", "1750000001000 2 5\n1750000002000 1.5 10\n");
        write("metrics/system/cpu", "1750000001000 9 0\n1750000002000 8 70\n1750000003000 7 99\n");
        write("artifacts/events.out.tfevents.1.a", lossRecords(1, 2));
        QCOMPARE(findRuns(*sandbox.host, sandbox.path()).folders, QStringList{sandbox.path(kMlflowRun)});
        RunReader reader(sandbox.host);
        DetailPtr run = reader.load(contextFor(sandbox.path(kMlflowRun)));
        QCOMPARE(run->name, "calm-owl");
        QCOMPARE(run->state(), State::Ended);
        QCOMPARE(run->step, 10);
        QCOMPARE(argumentNamed(*run, "per_device_train_batch_size"), 4);
        QVERIFY(!argumentNamed(*run, "hub_token").toString().contains("abcdef"));

        write("metrics/rewards/mean", "1750000002000 0.5 10\n");
        write("meta.yaml", meta + "status: 4\n");
        run = reader.load(contextFor(sandbox.path(kMlflowRun)));
        QCOMPARE(run->state(), State::Failed);
        QCOMPARE(titleOf(run->findings.value(0)), "The job failed");
        QCOMPARE(run->curves.keys(), (QStringList{"system/cpu", "train/loss", "train/rewards/mean"}));

        write("meta.yaml", meta + "status: 4\nlifecycle_stage: deleted\n");
        QVERIFY(!findRuns(*sandbox.host, sandbox.path()).folders.contains(sandbox.path(kMlflowRun)));
    }

    void readsJsonLines_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& text, const char* expected) {
            QTest::newRow(name) << withQuotes(text) << QString::fromUtf8(expected);
        };
        row("flat, with totals", "{`step`:1,`loss`:2,`ok`:true}\n{`total`:9}", "loss 1:2");
        row("wrapped and nested", "{`step`:1,`data`:{`a/b`:NaN,`c`:null},`train`:{`loss`:2}}",
            "a/b 1:nan\ntrain/loss 1:2");
        row("kinds of rows", "{`iter`:5,`split`:`train`,`loss`:2}\n{`epoch`:1,`split`:`val`,`loss`:3}",
            "epoch 5:1\neval/loss 5:3\nloss 5:2");
        row("a time and a duration", "{`step`:1,`timestamp`:1750000000.5,`time`:0.2}", "time 1:0.2");
        row("damage", "{`step`:1,`a`:1}\n{`st\n{`step`:2,`a`:2}\n",
            "a 1:1 2:2\nFILE: line 2 is not a JSON object (lines skipped: 1).");
        row("a data set", "{`text`:`hello`,`label`:1}\nnothing\n", "");
    }
    void readsJsonLines() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QCOMPARE(parsedAs<PlainJsonLines>(text), expected);
    }

    void readsCsv_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& text,
                            const char* expected = "loss 500:2.125 1000:0.5") {
            QTest::newRow(name) << withQuotes(text) << QString::fromUtf8(expected);
        };
        row("clean", "step,loss\n500,2.125\n1000,0.5\n");
        row("no last line end", "step,loss\r\n500,2.125\r\n1000,0.5");
        row("a mark, a title and empty rows",
            "\xEF\xBB\xBFsep=,\nMy run,,\n,,\n Step ,loss,\n500,2.125,\n,,\n1000,0.5,\n");
        row("German", "step;loss\n500;2,125\n1.000;5,00E-01\n");
        row("French", "step;loss\n500;2,125\n1\xC2\xA0"
                      "000;0,5\n");
        row("a late decimal mark", "step,loss\n500,`2,125`\n1000,`0,5`\n");
        row("both marks", "step;lr;loss\n1;4.9e-05;\n500;;2,1250\n1000;;1,958\n",
            "loss 500:2.125 1000:1.958\nlr 1:4.9e-05");
        row("an accountant's minus", "step,loss\n1,(0.5)\n2,0.25-\n3,\xEF\xBC\x92\n", "loss 1:-0.5 2:-0.25 3:2");
        row("a date as a serial number", "step,timestamp,loss\n500,46138.1,2.125\n1000,46138.2,0.5\n");
        row("thousands and percent", "step\tloss\n500\t2.125\n1,000\t50.0%\n");
        row("a line break in a cell", "step,note,loss\n500,`a,\n``b```,2.125\n1000,,0.5\n");
        row("a second header", "step,loss\n500,2.125\nloss,step\n0.5,1000\n");
        row("one value a row", "step,metric,value\n500,loss,2.125\n1000,loss,0.5\n");
        row("steps within epochs", "epoch,step,loss\n0,1,4\n0,2,3\n1,1,2\n1,2,1\n",
            "epoch 1:0 2:0 3:1 4:1\nloss 1:4 2:3 3:2 4:1");
        row("a row that is being written", "step,loss,lr\n1,2,3\n2,1", "loss 1:2\nlr 1:3");
        row("too many cells", "step,loss\n1,2\n2,1,5\n3,1\n",
            "loss 1:2 3:1\nFILE: line 3 cannot be read as metrics (lines skipped: 1).");
        row("tensors", "step,loss\n500,`tensor(2.125, device='cuda:0')`\n750,None\n1000,np.float64(0.5)\n");
        row("text among numbers", "step,loss,note\n500,2.125,a\n750,about 1,b\n1000,0.5,c\n",
            "loss 500:2.125 1000:0.5\nFILE: line 3 has text in a column of numbers (cells skipped: 1).");
        row("an undecided mark", "step;loss\n1;2.125\n",
            "loss 1:2.125\nFILE, line 2: the mark in 2.125 could set off decimals or thousands, so values may be "
            "wrong. Save the file without thousands separators.");
    }
    void readsCsv() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QCOMPARE(parsedAs<PlainCsv>(text), expected);
    }
    void readsPlainFilesAlikeWhereverTheyAreCut() {
        QVERIFY(
            isAlikeWhereverCut<PlainCsv>("step;loss\n", {"1;2\n", "3", ";", "\"", "\n", "\r", ",5", "1.000", "step"}));
        const QByteArrayList parts{withQuotes("{`step`:1,`a`:2}"), withQuotes("{`step`:"), "3", "}", "\n", "\r", "\""};
        QVERIFY(isAlikeWhereverCut<PlainJsonLines>({}, parts));
    }
    void keepsLightningsPointsWhileItRewritesItsFile() {
        const Sandbox sandbox;
        sandbox.write("version_0/hparams.yaml", "betas: !!python/tuple\n- 0.9\nlearning_rate: 0.0003\n");
        sandbox.write("version_0/metrics.csv", "step,train_loss\r\n9,2\r\n19,1\r\n");
        RunReader reader(sandbox.host);
        const RunContext context = contextFor(sandbox.path("version_0"));
        QCOMPARE(argumentNamed(*reader.load(context), "learning_rate"), 0.0003);
        sandbox.write("version_0/metrics.csv", "");
        QCOMPARE(reader.load(context)->loss, 1);
        sandbox.write("version_0/metrics.csv", "step,train_loss,val_loss\r\n9,2,\r\n19,1,\r\n19,,1.5\r\n");
        QCOMPARE(reader.load(context)->evalLoss, 1.5);
        QCOMPARE(reader.load(context)->curves["train_loss"].line.size(), 2);
    }
    void listsOnlyFilesOfTraining() {
        const Sandbox sandbox;
        const QByteArray training = "step,loss\n1,2\n2,1\n";
        sandbox.write("a/train_log.csv", training);
        sandbox.write("a/val_log.csv", "step,loss\n2,3\n");
        sandbox.write("b/first_log.csv", training);
        sandbox.write("b/second_log.csv", training);
        sandbox.write("c/results.csv", "step,loss\n100,2\n100,1\n");
        sandbox.write("c/prices.csv", "step,price\n1,2\n2,1\n");
        const QString table = sandbox.write("c/people.csv", "name,age\nAda,36\n");
        QCOMPARE(findRuns(*sandbox.host, sandbox.path()).folders,
                 (QStringList{sandbox.path("a"), sandbox.path("b/first_log.csv"), sandbox.path("b/second_log.csv")}));
        QCOMPARE(sandbox.load("a")->evalLoss, 3);
        QCOMPARE(runAt(*sandbox.host, sandbox.path("a/train_log.csv"), {})->folder, sandbox.path("a"));
        sandbox.write("c/epochs.csv", "train_loss,val_loss\n2,3\n1,2\n0.5,1");
        QCOMPARE(sandbox.load("c/epochs.csv")->step, 3);
        QCOMPARE(sandbox.load("c/prices.csv")->step, 2);
        QCOMPARE(sandbox.load("c/people.csv")->problems, (Problems{{Problem::NoSteps, table}}));
    }
};

REGISTER_TEST(LoggersTest);

} // namespace
} // namespace tw::test

#include "loggers_test.moc"
