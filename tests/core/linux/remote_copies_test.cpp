#include "analysis/verdicts.h"
#include "engine/history/run_copy.h"
#include "engine/polling_engine.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"
#include "support/test_clock.h"
#include "support/training.h"

namespace tw::test {
namespace {

/// Reads the run as a program does that has just started. Gives its curves, and the bytes that travelled.
std::pair<QString, qint64> readAfterRestart(const Sandbox& sandbox, qint64 limit = kGiB) {
    const auto copies = std::make_shared<FileCopies>(sandbox.path("history/files.db"));
    copies->setLimit(limit);
    const auto host = std::make_shared<RemoteHost>(HostSpec{"box"}, QString(), copies);
    const DetailPtr run = RunReader(host).load(contextFor(sandbox.path("run")));
    copies->save();
    return {dump(run->curves), host->traffic().bytes};
}

class RemoteCopiesTest : public QObject {
    Q_OBJECT
private slots:
    void fetchesOnlyWhatDiffersAfterARestart_data() {
        const QByteArray start = lossRecords(1, 10'000);
        const QByteArray middle = lossRecords(10'001, 10'010);
        const QByteArray end = lossRecords(10'011, 20'000);
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<bool>("isCopyUsed");
        QTest::newRow("grown") << QByteArray(start + middle + end + lossRecords(20'001, 20'100)) << true;
        QTest::newRow("cut short") << start << true;
        QTest::newRow("changed in the middle") << QByteArray(start + lossRecords(10'001, 10'010, 7) + end) << false;
        QTest::newRow("replaced") << lossRecords(1, 30'000, 3) << false;
    }
    void fetchesOnlyWhatDiffersAfterARestart() {
        QFETCH(const QByteArray, after);
        QFETCH(const bool, isCopyUsed);
        const Sshd server;
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 20'000));
        QCOMPARE_GT(readAfterRestart(sandbox).second, 800 * kKiB);
        sandbox.write(kEventFile, after);
        for (const bool isCheap : {isCopyUsed, true}) {
            const auto [curves, bytes] = readAfterRestart(sandbox);
            QVERIFY(curves == dump(sandbox.load(sandbox.path("run"))->curves));
            QVERIFY2((bytes < 40 * kKiB) == isCheap, QByteArray::number(bytes));
        }
    }
    void aDamagedOrFullCopyOnlyCostsAFetch() {
        const Sshd server;
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 20'000));
        const QString curves = readAfterRestart(sandbox).first;
        const QString file = sandbox.path("history/files.db");
        QVERIFY(!QFile::permissions(file).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        for (const int offset : {0, 300'100}) {
            sandbox.write("history/files.db", readFile(file).replace(offset, 8, "xxxxxxxx"));
            QVERIFY(readAfterRestart(sandbox).first == curves);
            QCOMPARE_LT(readAfterRestart(sandbox).second, 40 * kKiB);
        }
        QVERIFY(readAfterRestart(sandbox, 200 * kKiB).first == curves);
        QCOMPARE_LE(QFileInfo(file).size(), 200 * kKiB);
    }
    void runsOpenWithTheLinkDownAfterARestart() {
        const Sshd server;
        const Sandbox sandbox;
        const Job job(sandbox);
        const RunId live{"box", job.findTask().value_or(Task()).runDir};
        const RunId failed{"box", sandbox.path("run")};
        const Training training{.last = 50};
        training.writeEvents(sandbox);
        const QByteArray crash = "\nTraceback (most recent call last):\n  File \"train.py\", line 4, in main\n"
                                 "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n";
        setModified(sandbox.write("run/run.log", training.console() + crash), training.timeAt(50));
        const EngineSetup setup{sandbox.host, RunStore(sandbox.path("state/runs.json"))};
        const auto lineOf = [](const SummaryPtr& run) { return run ? verdictOf(*run, 0).line() : QString(); };
        const QString failure = u"Failed · Out of GPU memory"_s;
        QCOMPARE(lineOf(sandbox.load(failed.key)), failure);
        qint64 step = 0;
        {
            PollingEngine evening(setup); // It only lists the runs.
            evening.send(command::Open{failed.text()});
            QTRY_COMPARE(lineOf(evening.snapshot(failed)), failure);
            QTRY_VERIFY(evening.snapshot(live) && evening.snapshot(live)->lossStep > 3);
            TestClock::skip(std::chrono::seconds(15)); // The fetched bytes are saved without waiting for the end.
            QTRY_VERIFY(QFile::exists(sandbox.path("state/history/remote-files.db")));
            step = evening.snapshot(live)->lossStep.value_or(0);
        }
        server.setDown(true);
        PollingEngine morning(setup);
        morning.send(command::AddHost{"box"});
        QTRY_COMPARE(lineOf(morning.snapshot(failed)), failure);
        morning.send(command::Rename{live, "renamed"});
        morning.send(command::Watch{{live, failed}});
        QTRY_VERIFY(detailOf(morning.snapshot(live)) && detailOf(morning.snapshot(failed)));
        QCOMPARE(dump(detailOf(morning.snapshot(failed))->curves), dump(sandbox.load(failed.key)->curves));
        const DetailPtr kept = detailOf(morning.snapshot(live));
        QCOMPARE(kept->state(), State::Unreachable);
        QCOMPARE(kept->shownName(), "renamed");
        QCOMPARE(kept->curves["train/loss"].line.size(), step);
        QVERIFY(!kept->plots.isEmpty());

        server.setDown(false);
        morning.send(command::Reconnect{"box"});
        QTRY_VERIFY(morning.snapshot(live)->state() == State::Running && morning.snapshot(live)->lossStep > step);
    }
    void aCopyKeepsPeaksFaultsAndFindings() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 5000) + lossRecords(5001, 5001, 99) + lossRecords(5002, 20'000) +
                                      lossRecords(20'001, 21'000, std::nanf("")));
        const DetailPtr run = sandbox.load(sandbox.path("run"));
        const QByteArray summary = packSummary(*run);
        QByteArray details = packDetails(*run);
        const DetailPtr copy = detailOf(unpackRun(summary, details));
        QVERIFY(copy);
        const Series line = copy->curves["train/loss"].line;
        QCOMPARE_LE(line.size(), 2100);
        QCOMPARE(line.valueAt(5001), 99);
        QVERIFY(std::isnan(line.valueAt(20'001).value_or(0)));
        QCOMPARE(line.last().step, 21'000);
        QCOMPARE(verdictOf(*copy, 0).kind, Verdict::Ruined);
        QCOMPARE(verdictOf(*copy, 0).line(), verdictOf(*run, 0).line());
        QCOMPARE(copy->findings.value(0).key(), run->findings.value(0).key());

        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("qUncompress"));
        details[50] = char(~details[50]);
        const SummaryPtr rest = unpackRun(summary, details);
        QVERIFY(rest && !detailOf(rest));
        QVERIFY(!unpackRun({}, {}));
    }
};

REGISTER_TEST(RemoteCopiesTest);

} // namespace
} // namespace tw::test

#include "remote_copies_test.moc"
