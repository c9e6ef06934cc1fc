#include "analysis/plots/x_mapping.h"
#include "analysis/run_figures.h"
#include "analysis/scores.h"
#include "discovery/run_finder.h"
#include "model/curve.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/training.h"

#include <QTest>
#include <rapidcheck.h>

namespace tw::test {
namespace {

QByteArray sacredRecord(const QString& status, const QDateTime& beat, const QString& more = {}) {
    return u"{\"experiment\": {}, \"status\": \"%1\", \"heartbeat\": \"%2\"%3}"_s
        .arg(status, beat.toUTC().toString(u"yyyy-MM-ddTHH:mm:ss"), more)
        .toUtf8();
}

QByteArray namelessBar(int step) { return u"\r 10%|#| %1/30 [00:01<00:09, 2.00it/s]"_s.arg(step).toUtf8(); }

class OtherTrainersTest : public QObject {
    Q_OBJECT
private slots:
    void readsRecordedRuns_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("expected");
        QTest::newRow("Trainer") << "hf-trainer-v5"
                                 << "hf-trainer  finished 60/60 30 points";
        QTest::newRow("LLaMA-Factory") << "llamafactory-dpo"
                                       << "llamafactory dpo finished 60/60 30 points";
    }
    void readsRecordedRuns() {
        QFETCH(QString, name);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        const QString folder = dataPath("runs/" + name);
        QCOMPARE(findRuns(*sandbox.host, folder).folders, QStringList{folder});
        const DetailPtr run = RunReader(sandbox.host).load(contextFor(folder));
        QCOMPARE(u"%1 %2 %3 %4/%5 %6 points"_s.arg(run->trainer, run->taskType, stateName(run->state()))
                     .arg(run->step.value_or(0))
                     .arg(run->maxSteps.value_or(0))
                     .arg(leadingLine(*run).size()),
                 expected);
        QVERIFY(run->findings.isEmpty());
        QVERIFY(run->problems.isEmpty());
    }

    void placesPrintedDictsByTheBar() {
        const Sandbox sandbox;
        const QString log = sandbox.write(
            "a.log",
            namelessBar(0) + namelessBar(10) + "{'loss': '2.5', 'learning_rate': '1e-05', 'epoch': '0.3'}\n" +
                namelessBar(20) +
                "{'loss': nan, 'learning_rate': 1e-05, 'epoch': 0.6}\nSTEP: 20, data_time: 0.25, model_time: 0.75\n" +
                namelessBar(21));
        const DetailPtr run = RunReader(sandbox.host).load(contextFor({}, log));
        const Series loss = lineOfRole(*run, "loss");
        QCOMPARE(run->trainer, "hf-trainer");
        QCOMPARE(run->step, 21);
        QCOMPARE(run->maxSteps, 30);
        QVERIFY(loss.size() == 2);
        QVERIFY(loss.first().step == 10);
        QVERIFY(loss.first().value == 2.5);
        QVERIFY(loss.last().step == 20);
        QVERIFY(std::isnan(loss.last().value));
        QCOMPARE(run->efficiency["data_wait_share"], 0.25);
    }

    void dictsReadBackAsTheyWerePrinted() {
        QVERIFY(rc::check([](const std::map<unsigned char, double>& values, bool isQuoted) {
            RC_PRE(!values.empty());
            QStringList fields;
            for (const auto& [key, value] : values)
                fields += (isQuoted ? u"'k/%1': '%2'"_s : u"'k/%1': %2"_s).arg(int(key)).arg(value, 0, 'g', 17);
            const std::string line = "{" + fields.join(", ").toStdString() + ", 'list': [1, {'a': '},'}]}";
            const Fields read = dictFields(line);
            RC_ASSERT(read.size() == values.size() + 1);
            for (size_t index = 0; const auto& [key, value] : values)
                RC_ASSERT(printedNumber(read[index++].second) == value);
            RC_ASSERT(dictFields(std::string_view(line).substr(0, *rc::gen::inRange<size_t>(0, line.size()))).empty());
        }));
    }

    void aStateFileAndRowsNeverCountAPointTwice() {
        const Sandbox sandbox;
        sandbox.write(
            "run/trainer_log.jsonl",
            "{\"current_steps\": 1, \"total_steps\": 9, \"loss\": 3, \"lr\": 0.1, \"reward\": null}\n{\"current_steps\": 2, \"total_steps\": 9, \"loss\": 2, \"lr\": 0.1}\n");
        sandbox.write(
            "run/checkpoint-2/trainer_state.json",
            "{\"global_step\": 2, \"log_history\": [{\"step\": 1, \"loss\": 3, \"grad_norm\": NaN}, {\"step\": 2, \"loss\": 2, \"grad_norm\": 1}]}");
        sandbox.write("run/training_args.yaml", "stage: dpo\npref_loss: simpo\n");
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->trainer + ' ' + run->taskType, "llamafactory simpo");
        QCOMPARE(lineOfRole(*run, "loss").size(), 2);
        QVERIFY(run->curves["train/loss"].setAside().empty());
        QCOMPARE(lineOfRole(*run, "grad_norm").size(), 2);
        QCOMPARE(lineOfRole(*run, "learning_rate").last().value, 0.1);
    }

    void tabulatesSeveralDataSets() {
        const Sandbox sandbox;
        sandbox.write(
            "run/trainer_state.json",
            "{\"log_history\": [{\"step\": 1, \"eval_a_b_loss\": 1, \"eval_a_b_f1\": 0.9, \"eval_a_b_runtime\": 3, \"eval_a_b_samples_per_second\": 3},"
            "{\"step\": 2, \"eval_a_b_loss\": 2, \"eval_a_b_f1\": 0.8, \"eval_a_b_runtime\": 3}]}");
        sandbox.write("run/squad_results.json", "{\"squad_em\": 61.5, \"squad_runtime\": 9}");
        sandbox.write("run/squad_predictions.txt", "a");
        sandbox.write("run/profiler/n1_7.1.pt.trace.json.gz", "a");
        const DetailPtr run = sandbox.load("run");
        const Scores wanted{{"a_b", {{"loss", {2, 1, "eval/a_b_loss"}}, {"f1", {0.8, 0.9, "eval/a_b_f1"}}}},
                            {"squad", {{"em", {61.5, {}, {}}}}}};
        QVERIFY(scoresOf(run->curves, run->results) == wanted);
        QCOMPARE(run->resultFiles.size(), 2);
    }

    void sacredsRecordGivesTheState_data() {
        QTest::addColumn<QByteArray>("record");
        QTest::addColumn<QString>("expected");
        const QDateTime now = QDateTime::currentDateTimeUtc();
        QTest::newRow("beating") << sacredRecord("RUNNING", now) << "running";
        QTest::newRow("old heartbeat") << sacredRecord("RUNNING", now.addSecs(-600)) << "ended";
        QTest::newRow("queued") << sacredRecord("QUEUED", now) << "queued";
        QTest::newRow("interrupted") << sacredRecord("INTERRUPTED", now) << "stopped";
        QTest::newRow("its guard")
            << sacredRecord("FAILED", now,
                            ", \"fail_trace\": [\"T\", \"ValueError: Loss is zero, something is wrong!\\n\"]")
            << "failed zero_loss";
    }
    void sacredsRecordGivesTheState() {
        QFETCH(QByteArray, record);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        sandbox.write("1/config.json", "{\"seed\": 1}");
        sandbox.write("1/run.json", record);
        const DetailPtr run = sandbox.load("1");
        QCOMPARE(stateName(run->state()) + (run->findings.isEmpty() ? QString() : ' ' + run->findings.first().kind()),
                 expected);
    }

    void aStopOutweighsSacredsLastHeartbeat() {
        const Sandbox sandbox;
        sandbox.write("1/config.json", "{}");
        sandbox.write("1/run.json", sacredRecord("RUNNING", QDateTime::currentDateTimeUtc()));
        RunContext context = contextFor(sandbox.path("1"));
        context.record.stoppedMs = QDateTime::currentMSecsSinceEpoch();
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Stopped);
    }

    void sacredsFalseZerosAreSetAsideAndItsLastGoodCopyIsKept() {
        const Sandbox sandbox;
        sandbox.write("1/config.json", "{}");
        sandbox.write("1/run.json", sacredRecord("RUNNING", QDateTime::currentDateTimeUtc()));
        sandbox.write("1/cout.txt", "{'loss': 3, 'learning_rate': 0.1}\n");
        sandbox.write("1/info.json",
                      "{\"return\": [{\"py/object\": \"numpy.float64\", \"value\": 4}], \"return_T\": [50]}");
        sandbox.write(
            "1/metrics.json",
            "{\"loss\": {\"steps\": [1, 1, 2], \"values\": [3, 0, 0]}, \"learning_rate\": {\"steps\": [1, 1, 2], \"values\": [0.1, 0, 0.1]}}");
        RunReader reader(sandbox.host);
        for (const QByteArray& rewritten : {"{\"loss\": {\"st"_ba, QByteArray()}) {
            const DetailPtr run = reader.load(contextFor(sandbox.path("1")));
            QCOMPARE(run->roles["loss"], "loss");
            const Curve loss = run->curves["loss"];
            QVERIFY(loss.line.size() == 2);
            QVERIFY(loss.line.first().value == 3);
            QVERIFY(loss.line.last().value == 0);
            QVERIFY(loss.setAside().size() == 1);
            QCOMPARE(run->curves["return"].line.last().step, 50);
            QVERIFY(run->problems.isEmpty());
            sandbox.write("1/metrics.json", rewritten);
        }
    }

    void internLmsRanksAreOneRun() {
        const Sandbox sandbox;
        const auto text = [](const QString& name, const QString& value) {
            return textRecord(1750000000, name.toUtf8() + "/text_summary", value.toUtf8());
        };
        sandbox.write("job/main_dp=0_tp=0_pp=0/events.out.tfevents.1750000000.a.1.0",
                      text("mapping_main_dp=0_tp=0_pp=0", "file_path=x hostname=a      device=0") +
                          text("config", "STEPS = 50\ndata = dict(\n    total_steps=STEPS,\n)") +
                          encode::scalarRecord(1750000001, 1, "loss", 9));
        for (const int rank : {10, 2})
            sandbox.write(u"job/dp=%1_tp=0_pp=0/events.out.tfevents.1750000000.b.%1.0"_s.arg(rank),
                          text(u"mapping_dp=%1_tp=0_pp=0"_s.arg(rank), "hostname=b device=2"));
        QCOMPARE(findRuns(*sandbox.host, sandbox.path()).folders, QStringList{sandbox.path("job")});
        const DetailPtr run = sandbox.load("job");
        QCOMPARE(run->trainer, "internlm");
        QCOMPARE(run->maxSteps, 50);
        QCOMPARE(run->ranks.size(), 3);
        QCOMPARE(run->ranks[1].name + ' ' + run->ranks[1].host + ' ' + run->ranks[1].device, "dp=2_tp=0_pp=0 b 2");
    }

    void internLmsLogCountsFromZero() {
        const Sandbox sandbox;
        const QString log = sandbox.write(
            "a.log",
            "2024-01-01 10:00:00,000\tINFO a.py:1 in record -- tflops=180.5 step=4 loss=7.25 tgs (tokens/gpu/second)=4100.0 grad_norm={'0_default': 3.5, '1_fp32': 0.0}\n");
        const DetailPtr run = RunReader(sandbox.host).load(contextFor({}, log));
        QCOMPARE(run->step, 5);
        QCOMPARE(run->loss, 7.25);
        QCOMPARE(lineOfRole(*run, "tokens_per_gpu").last().value, 4100);
        QCOMPARE(lineOfRole(*run, "grad_norm").last().value, 3.5);
    }

    void alternateAxisTagsBecomeXAxes() {
        const Sandbox sandbox;
        QByteArray records;
        for (qint64 step = 1; step <= 4; ++step) // The batch grows.
            records += encode::scalarRecord(1750000000, step, "lm loss", 2) +
                       encode::scalarRecord(1750000000, step * step * 8, "lm loss vs samples", 2);
        sandbox.write(kEventFile, records);
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->step, 4);
        QCOMPARE(run->plots.size(), 1);
        QCOMPARE(XMapping(XMode::Samples, {}, consumed("samples", run->curves, run->roles)).x({3}), 72);
        QCOMPARE(XMapping(XMode::Tokens, {}, consumed("tokens", run->curves, run->roles)).mode(), XMode::Step);
    }
};

REGISTER_TEST(OtherTrainersTest);

} // namespace
} // namespace tw::test

#include "other_trainers_test.moc"
