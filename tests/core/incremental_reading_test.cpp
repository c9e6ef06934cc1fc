#include "formats/events/event_file.h"
#include "runs/log/log_index.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

/// qCompress gives a zlib stream after four bytes of length.
QByteArray packed(const QByteArray& bytes) { return qCompress(bytes).mid(4); }

qint64 lossCount(const DetailPtr& run) { return run->curves["train/loss"].line.size(); }

class IncrementalReadingTest : public QObject {
    Q_OBJECT
private slots:
    void readsOnlyNewBytes() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 50'000));
        RunReader reader(sandbox.host);
        const RunContext context = contextFor(sandbox.path("run"));
        const DetailPtr first = reader.load(context);
        sandbox.host->bytesRead = 0;
        QCOMPARE(reader.poll(context), first);
        sandbox.append(kEventFile, lossRecords(50'001, 50'001));
        QCOMPARE(lossCount(detailOf(reader.poll(context))), 50'001);
        QVERIFY(sandbox.host->bytesRead < 8 * kKiB);
        QCOMPARE(lossCount(first), 50'000);
    }
    void aLongFileWithDamageReadsLikeAShortOne() {
        const Sandbox sandbox; // Long enough to be decoded on a second thread.
        const QByteArray first = lossRecords(1, 100'000);
        sandbox.write(kEventFile, first + encode::record("\xFF\xFF") + "damage" + lossRecords(100'001, 200'000, 2));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(lossCount(run), 200'000);
        QCOMPARE(run->curves["train/loss"].line.extent(100'000, 200'000).min, 2);
        QCOMPARE(run->problems.size(), 2);
        QCOMPARE(run->problems[1].position, first.size());
    }
    void zerosMayBeFilledInLater_data() {
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("at the end") << QByteArray();
        QTest::newRow("in the middle") << lossRecords(201, 300);
    }
    void zerosMayBeFilledInLater() {
        QFETCH(QByteArray, after);
        const Sandbox sandbox;
        const QByteArray late = lossRecords(101, 200);
        QFile file(sandbox.write(kEventFile, lossRecords(1, 100) + QByteArray(late.size(), 0) + after));
        RunReader reader(sandbox.host);
        const DetailPtr before = reader.load(contextFor(sandbox.path("run")));
        QCOMPARE(before->problems.size(), 1);
        QVERIFY(describe(before->problems[0]).contains(shownPath(file.fileName())));
        QVERIFY(file.open(QIODevice::ReadWrite));
        QVERIFY(file.seek(lossRecords(1, 100).size()));
        QVERIFY(file.write(late) > 0);
        QVERIFY(file.flush());
        const DetailPtr filled = reader.load(contextFor(sandbox.path("run")));
        QCOMPARE(lossCount(filled), lossCount(before) + 100);
        QCOMPARE(filled->problems, Problems());
    }
    void aReadErrorKeepsThePoints() {
        const Sandbox sandbox;
        const QString file = sandbox.write(kEventFile, lossRecords(1, 10));
        RunReader reader(sandbox.host);
        const RunContext context = contextFor(sandbox.path("run"));
        QCOMPARE(lossCount(reader.load(context)), 10);
        sandbox.append(kEventFile, lossRecords(11, 12));
        for (const QString& denied : {file, sandbox.path("run")}) {
            sandbox.host->deniedPath = denied;
            QCOMPARE(lossCount(reader.load(context)), 10);
            QVERIFY(reader.load(context)->problems.contains({Problem::Denied, denied}));
        }
        sandbox.host->deniedPath.clear();
        QCOMPARE(lossCount(reader.load(context)), 12);
        QVERIFY(QDir(sandbox.path("run")).removeRecursively());
        QCOMPARE(lossCount(reader.load(context)), 12);
        QCOMPARE(reader.load(context)->problems, (Problems{{Problem::Missing, sandbox.path("run")}}));
    }
    void unpacksWhatGrowsAndKeepsWhatPrecedesDamage() {
        const Sandbox sandbox;
        const QByteArray stream = packed(lossRecords(1, 20'000));
        sandbox.write(kEventFile, stream.left(stream.size() / 2));
        RunReader reader(sandbox.host);
        const RunContext context = contextFor(sandbox.path("run"));
        QVERIFY(lossCount(reader.load(context)) > 5000);
        QVERIFY(reader.load(context)->problems.isEmpty());
        sandbox.append(kEventFile,
                       stream.mid(stream.size() / 2) + packed(lossRecords(20'001, 20'002)) + "not compressed");
        QCOMPARE(lossCount(reader.load(context)), 20'002);
        QCOMPARE(reader.load(context)->problems.value(0).kind, Problem::BadCompression);
    }
    void capsWhatAFileMayExpandTo() {
        EventFile file(kMiB);
        file.feed(view(packed(lossRecords(1, 10) + QByteArray(8 * kMiB, 0))));
        QCOMPARE(file.problemsOf(kEventFile).value(0).kind, Problem::ExpandsTooFar);
        QCOMPARE(lineOf(file.records({}).launches, "train/loss").size(), 10);
    }
    void skipsARecordAboveTheLimitUnread() {
        const Sandbox sandbox;
        const QByteArray length("\0\0\0\x20\0\0\0\0", 8);
        const QString file = sandbox.write(kEventFile, lossRecords(1, 2) + encode::record(length).mid(12));
        QVERIFY(QFile::resize(file, QFileInfo(file).size() + 512 * kMiB + 4));
        sandbox.append(kEventFile, lossRecords(3, 4) + encode::record("\xFF\xFF"));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(lossCount(run), 4);
        QCOMPARE(run->problems.value(0).kind, Problem::OversizedRecord);
        QCOMPARE(run->problems.value(1).kind, Problem::BadEvents);
        QVERIFY(sandbox.host->bytesRead < 8 * kMiB);
    }
    void aLogSurvivesTruncationAndReplacement() {
        const Sandbox sandbox;
        const QByteArray line = "保存模型\n";
        const QString file = sandbox.write("a.log", "first\n" + line.left(4));
        LogIndex index(sandbox.host, file);
        const auto shown = [&] {
            index.advance(kGiB);
            return textsOf(collapseRange(index.text(), 0, kMiB).rows);
        };
        QCOMPARE(shown(), (QStringList{"first", "保"}));
        sandbox.append("a.log", line.mid(4));
        QCOMPARE(shown(), (QStringList{"first", "保存模型"}));
        sandbox.write("a.log", "short\n");
        QCOMPARE(shown(), QStringList{"short"});
        sandbox.write("a.log", "longer, and not the same\n");
        QCOMPARE(shown(), QStringList{"longer, and not the same"});
        QVERIFY(QFile::remove(file));
        QVERIFY(QFile::rename(sandbox.write("b.log", "rotated\n"), file));
        QCOMPARE(shown(), QStringList{"rotated"});
    }
    void aCompressedLogTellsHowItsRunEnded() {
        const Sandbox sandbox;
        const QString file =
            sandbox.write("a.log.gz", gzipped("x\nTraceback (most recent call last):\nValueError: bad\n"));
        const RunStatus status = RunReader(sandbox.host).load(contextFor({}, file))->status;
        QVERIFY(status.state == State::Failed);
        QVERIFY(status.line == 3);
    }
    void aListSamplesLongFilesAndTheRunInViewIsReadWhole() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 200'000, 3) +
                                      encode::scalarRecord(1750200000, 200'000, "eval/loss", 9) +
                                      lossRecords(200'001, 400'000, 1));
        RunReader reader(sandbox.host);
        RunContext context = contextFor(sandbox.path("run"));
        const SummaryPtr listed = reader.loadSummary(context);
        QVERIFY(sandbox.host->bytesRead < 3 * kMiB);
        QVERIFY(listed->step == 400'000);
        QVERIFY(listed->loss == 1);
        QVERIFY(listed->secondsPerStep == 1);
        QVERIFY(listed->problems.isEmpty());
        QVERIFY(listed->lossSketch.at(20) == 3);
        QVERIFY(listed->lossSketch.at(28) == 1);
        context.depth = RunContext::Full;
        QVERIFY(!reader.poll(context)->isLoaded());
        QCOMPARE(lossCount(reader.load(context)), 400'000);
    }
    void samplingGoesBackUntilItFindsTheLastStep() {
        const Sandbox sandbox;
        QByteArray others;
        for (int step = 1; step <= 60'000; ++step)
            others += encode::scalarRecord(1750300000, step, "system/load", 1);
        sandbox.write(kEventFile, lossRecords(1, 200'000) + others);
        RunContext context = contextFor(sandbox.path("run"));
        QCOMPARE(RunReader(sandbox.host).loadSummary(context)->step, 200'000);
    }
    void aListAgreesWithTheWholeReading() {
        const Sandbox sandbox;
        QByteArray phases;
        for (int step = 1; step <= 260'000; ++step)
            phases +=
                encode::scalarRecord(step, step > 200'000 ? step - 200'000 : step, step > 200'000 ? "b/x" : "a/x", 1);
        sandbox.write(kEventFile, phases);
        sandbox.write("run/run.log", "Traceback (most recent call last):\nValueError: bad\n" +
                                         QByteArray("NCCL INFO closing\n").repeated(200'000));
        RunContext context = contextFor(sandbox.path("run"));
        const SummaryPtr listed = RunReader(sandbox.host).loadSummary(context);
        QCOMPARE(listed->step.value_or(0), 200'000);
        QCOMPARE(stateName(listed->state()), "failed");
    }
    void aCompressedLogThatEndsEarlyIsReported() {
        const Sandbox sandbox;
        const QByteArray whole = gzipped(lossRecords(1, 2000).toBase64());
        const auto problemsOf = [&](const QByteArray& bytes) {
            return RunReader(sandbox.host).load(contextFor({}, sandbox.write("a.log.gz", bytes)))->problems;
        };
        QCOMPARE(problemsOf(whole.left(whole.size() / 2)).value(0).kind, Problem::CompressionCut);
        QCOMPARE(problemsOf(whole + QByteArray(512, 0)), Problems()); // As tape and tar pad it.
    }
    void aRowAfterOneWithNoLineEndIsRead() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        QVERIFY(QDir(folder + "/runs").removeRecursively());
        const QString row = "{\"loss\": %1, \"note\": \"}\\\"\", \"global_step/max_steps\": \"%1/9\"}";
        sandbox.write(folder + "/logging.jsonl", QString(row.arg(1) + row.arg(2) + '\n').toUtf8());
        QCOMPARE(dump(sandbox.load(folder)->curves["train/loss"].line), "1:1 2:2");
    }
    void longRowsAreSampledToo() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        QVERIFY(QDir(folder + "/runs").removeRecursively());
        QByteArray rows;
        for (int step = 1; step <= 20'000; ++step)
            rows += "{\"loss\": 0.5, \"note\": \"" + QByteArray(400, 'x') + "\", \"global_step/max_steps\": \"" +
                    QByteArray::number(step) + "/30000\"}\n";
        sandbox.write(folder + "/logging.jsonl", rows);
        RunContext context = contextFor(folder);
        const SummaryPtr listed = RunReader(sandbox.host).loadSummary(context);
        QVERIFY(listed->step == 20'000);
        QVERIFY(listed->maxSteps == 30'000);
        QVERIFY(listed->problems.isEmpty());
        QVERIFY(sandbox.host->bytesRead < rows.size() * 2 / 3);
    }
};

REGISTER_TEST(IncrementalReadingTest);

} // namespace
} // namespace tw::test

#include "incremental_reading_test.moc"
