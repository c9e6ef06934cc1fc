#include "analysis/efficiency.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QTest>
#include <rapidcheck.h>

namespace tw::test {
namespace {

QString stampAt(int second) {
    return QDateTime(QDate(2026, 1, 5), QTime(10, 0)).addSecs(second).toString(u"yyyy-MM-dd HH:mm:ss");
}

/// A launch that comes up at that second, and enters its loop ten seconds later.
QByteArray megatronStart(int second, int loaded = 0, const QString& isAsync = "False") {
    QString text = "------------------------ arguments ------------------------\n";
    for (
        const QString& row :
        u"num_layers 2,world_size 4,seq_length 100,micro_batch_size 1,global_batch_size 8,train_iters 100,eval_iters 5,save /ckpt,async_save %1"_s
            .arg(isAsync)
            .split(','))
        text += u"  %1 ........ %2\n"_s.arg(row.section(' ', 0, 0), row.section(' ', 1));
    text += "-------------------- end of arguments ---------------------\n[after megatron is initialized] datetime: " +
            stampAt(second) + '\n';
    if (loaded > 0)
        text += u"  successfully loaded checkpoint from /ckpt [ t 1/1, p 1/1 ] at iteration %1\n"_s.arg(loaded);
    return QString(text + "[before the start of training step] datetime: " + stampAt(second + 10) + '\n').toUtf8();
}

/// Each iteration takes a second, at 50 TFLOP/s.
QByteArray iterationLine(int iteration, int second) {
    return u" [%1] iteration %2/     100 | consumed samples: %3 | elapsed time per iteration (ms): 1000.0 | throughput per GPU (TFLOP/s/GPU): 50.0 | global batch size: 8 | lm loss: 2.500000E+00 | number of nan iterations:   0 |\n"_s
        .arg(stampAt(second))
        .arg(iteration, 8)
        .arg(8 * iteration)
        .toUtf8();
}

QByteArray saving(int iteration) {
    return u"saving checkpoint at iteration %1 to /ckpt in torch_dist format\n"_s.arg(iteration, 7).toUtf8();
}
QByteArray durable(int iteration) {
    return u"  successfully saved checkpoint from iteration %1 to /ckpt\n"_s.arg(iteration, 7).toUtf8();
}
QByteArray timer(const char* name, int milliseconds) {
    return u"    %1 ......: (1.00, %2.00)\n"_s.arg(name).arg(milliseconds).toUtf8();
}

class MegatronTest : public QObject {
    Q_OBJECT
    static DetailPtr read(const Sandbox& sandbox, const QString& log) {
        return RunReader(sandbox.host).load(contextFor({}, log));
    }

private slots:
    void accountsForSeveralLaunches() {
        const Sandbox sandbox;
        const DetailPtr run = read(
            sandbox,
            sandbox.write("job.log",
                          megatronStart(0) + iterationLine(10, 20) + saving(10) + durable(10) +
                              timer("save-checkpoint", 2000) + iterationLine(20, 32) + megatronStart(132, 10) +
                              iterationLine(20, 152) + timer("evaluate", 3000) +
                              " validation loss at iteration 20 | lm loss value: 2.6E+00 | lm loss PPL: 1.3E+01 | \n" +
                              saving(20) + durable(20) + timer("save-checkpoint", 4000) + iterationLine(30, 169)));
        QCOMPARE(run->trainer, "megatron");
        QCOMPARE(run->evalLoss, 2.6);
        QVERIFY(run->findings.isEmpty());
        const QVariantMap wanted{{"train_iterations_start", 10},
                                 {"train_iterations", 20},
                                 {"train_samples_start", 80},
                                 {"train_tokens", 16000},
                                 {"train_tokens_target", 80000},
                                 {"train_iterations_time_total", 20},
                                 {"train_tflop_start", 2000},
                                 {"train_tflop_end", 6000},
                                 {"train_tflop_productive_end", 4000},
                                 {"train_iterations_productive_end", 20},
                                 {"validation_iterations_time_msecs_avg", 600},
                                 {"save_checkpoint_count", 1},
                                 {"save_checkpoint_sync_time_max", 4},
                                 {"train_samples_productive_end", 160}};
        for (const QString& key : wanted.keys()) {
            QVERIFY2(run->efficiency.contains(key), qPrintable(key));
            QVERIFY2(run->efficiency[key].toDouble() == wanted[key].toDouble(),
                     qPrintable(key + ' ' + run->efficiency[key].toString()));
        }
        QCOMPARE(run->efficiency["last_successful_save_checkpoint_sync_finish_time"].toLongLong() -
                     run->efficiency["app_start_time"].toLongLong(),
                 27'000);
        QVERIFY(run->estimates.contains("train_tflop"));
        QVERIFY(!run->estimates.contains("train_iterations"));
        // Training, validation, saving, start-up, lost, down, other.
        QVERIFY((run->timeUse.value_or(TimeUse()).seconds == std::array<double, 7>{30, 3, 6, 20, 10, 100, 0}));
    }

    void asynchronousSavesMayEndOutOfOrder() {
        const Sandbox sandbox;
        const DetailPtr run =
            read(sandbox, sandbox.write("job.log", megatronStart(0, 0, "True") + iterationLine(10, 20) + saving(10) +
                                                       iterationLine(20, 30) + saving(20) + iterationLine(30, 40) +
                                                       saving(30) + durable(20) + durable(10)));
        QCOMPARE(run->efficiency["save_checkpoint_strategy"], "async");
        QCOMPARE(run->efficiency["train_iterations_productive_end"], 20);
        QCOMPARE(run->efficiency["save_checkpoint_async_count"], 2);
        QCOMPARE(run->efficiency["train_iterations_save_checkpoint_end"], 30);
    }

    void theProgressFileGivesTheEarlierWork() {
        const Sandbox sandbox;
        const QString log = sandbox.write(
            "job.log",
            megatronStart(5000, 10).append(iterationLine(20, 5020)).replace("/ckpt", sandbox.path("saved").toUtf8()));
        QVERIFY(!read(sandbox, log)->efficiency.contains("train_tflop_start"));
        const QString job = "\tJob ID: 7\t# GPUs: 4\t";
        sandbox.write("saved/progress.txt",
                      QString(stampAt(0) + job + "Starting job\r\n" + stampAt(20) + job +
                              "Saved checkpoint\tIteration: 10\tFloating-point operations: 3.00e+15\r\n" +
                              stampAt(5001) + job + "Starting job\r\n")
                          .toUtf8());
        const DetailPtr run = read(sandbox, log);
        QCOMPARE(run->efficiency["train_tflop_end"], 5000.0);
        QCOMPARE(run->timeUse.value_or(TimeUse()).seconds[TimeUse::Down], 4980);
    }

    void theRanksLogsAreReadTogether() {
        const Sandbox sandbox;
        const QString first =
            sandbox.write("logs/node_a/attempt_0/0/stdout.log", megatronStart(0) + saving(10) + durable(10));
        const QString last =
            sandbox.write("logs/node_b/attempt_0/1/stdout.log",
                          iterationLine(10, 20) + timer("save-checkpoint", 2000) + iterationLine(20, 32));
        const QString errors = sandbox.write("logs/node_b/attempt_0/0/stderr.log",
                                             "[rank2]: torch.OutOfMemoryError: CUDA out of memory.\n");
        for (const QString& log : {first, last}) {
            const DetailPtr run = read(sandbox, log);
            QCOMPARE(run->step, 20);
            QCOMPARE(run->efficiency["train_tokens"], 16000);
            QCOMPARE(run->efficiency["save_checkpoint_sync_time_total_productive"], 2.0);
        }
        QCOMPARE(read(sandbox, last)->findings.value(0).file, errors);
    }

    void anErrorBeforeFurtherIterationsWasNotFatal() {
        const Sandbox sandbox;
        const QByteArray start = megatronStart(0) + iterationLine(10, 20) + "RuntimeError: CUDA out of memory\n";
        QCOMPARE(read(sandbox, sandbox.write("a.log", start))->state(), State::Failed);
        QCOMPARE(read(sandbox, sandbox.write("b.log", start + iterationLine(20, 30) + iterationLine(30, 40)))->state(),
                 State::Ended);
    }

    void aLossThatIsLeftOutIsNaN() {
        const Sandbox sandbox;
        QByteArray log = megatronStart(0) + iterationLine(10, 20);
        for (const int iteration : {20, 30, 40})
            log += iterationLine(iteration, 20).replace("lm loss: 2.500000E+00 | ", "").replace(":   0", ":  10");
        QCOMPARE(read(sandbox, sandbox.write("a.log", log))->findings.value(0).key(), "non_finite:2:20");
    }

    void manyIntervalsKeepTheirSums() {
        Timeline timeline{.firstIteration = 0};
        for (qint64 iteration = 1; iteration <= 100'000; ++iteration)
            timeline.add({.iteration = iteration, .millisecondsEach = iteration == 500 ? 1.0 : 1001.0});
        QVERIFY(timeline.intervals.size() < 10'000);
        const QVariantMap figures = efficiencyOf({timeline}, {});
        QCOMPARE(figures["train_iterations_time_total"].toDouble(), 100'099.0);
        QCOMPARE(figures["train_iterations_time_msecs_min"], 1.0);
    }

    void labelsAndCutsChangeNothing() {
        const Sandbox sandbox;
        const QByteArray plain = megatronStart(0) + iterationLine(10, 20) + saving(10) + durable(10) +
                                 timer("save-checkpoint", 2000) + iterationLine(20, 32);
        const QVariantMap wanted = read(sandbox, sandbox.write("plain.log", plain))->efficiency;
        int number = 0;
        QVERIFY(rc::check([&] {
            const QByteArray label = QByteArray::fromStdString(*rc::gen::element<std::string>(
                " 3: ", "[default0]:", "12: [default3]:", "[rank7]: ", "(Worker pid=77) "));
            const QByteArray log =
                label + QByteArray(plain).replace("\n", (*rc::gen::arbitrary<bool>() ? "\r\n" : "\n") + label);
            const qsizetype cut = *rc::gen::inRange<qsizetype>(0, log.size());
            const QString name = QString::number(++number) + ".log";
            const RunContext context = contextFor({}, sandbox.write(name, log.left(cut)));
            RunReader reader(sandbox.host);
            (void)reader.load(context);
            sandbox.append(name, log.mid(cut));
            RC_ASSERT(reader.load(context)->efficiency == wanted);
        }));
    }
};

REGISTER_TEST(MegatronTest);

} // namespace
} // namespace tw::test

#include "megatron_test.moc"
