#include "runs/run_reader.h"
#include "support/registry.h"
#include "support/sshd.h"
#include "support/training.h"

#include <QTest>

namespace tw::test {
namespace {

constexpr auto kFirstError =
    "\nTraceback (most recent call last):\n  File \"t.py\", line 9, in step\n    loss.backward()\n    ^^^^\nmodels.Overflow: too large\n";

QByteArray chatter(qint64 bytes) {
    const QByteArray line =
        "[node-3] NCCL INFO Channel 07/0 : 3[3] -> 4[4] via P2P/IPC, ring 0 of the second communicator\n";
    return line.repeated(bytes / line.size());
}

QString findingsOf(const SummaryPtr& run) {
    QString text = stateName(run->state());
    for (const Finding& finding : run->findings)
        text += u" %1 in %2:%3"_s.arg(finding.kind(), finding.file.section('/', -1)).arg(finding.cause.line);
    return text;
}

class WholeLogTest : public QObject {
    Q_OBJECT
private slots:

    void aCauseIsFoundBeforeAnyNumberOfLaterErrors() {
        const Sandbox sandbox;
        const QByteArray fallout =
            "[rank2]: Watchdog caught collective operation timeout: WorkNCCL(SeqNum=7, Timeout(ms)=600000)\n";
        sandbox.write("run/run.log", Training{.last = 50}.console() + kFirstError + chatter(18 * kMiB) + fallout);
        RunContext context = contextFor(sandbox.path("run"));
        RunReader reader(sandbox.host);
        QCOMPARE(findingsOf(reader.loadSummary(context)), "failed exception in run.log:11");
        context.depth = RunContext::Full;
        QCOMPARE(reader.load(context)->curves["train/loss"].line.size(), 5);

        sandbox.append("run/run.log", fallout);
        sandbox.host->bytesRead = 0;
        QCOMPARE(findingsOf(reader.load(context)), "failed exception in run.log:11");
        QCOMPARE_LT(sandbox.host->bytesRead.load(), 8 * kKiB);
    }

    void aLastLineWithNoEndGivesItsPoints() {
        const Sandbox sandbox;
        const QByteArray text = Training{.last = 30}.console();
        sandbox.write("run/run.log", text.left(text.lastIndexOf('\n')));
        RunReader reader(sandbox.host);
        const RunContext context = contextFor(sandbox.path("run"));
        const QString points = dump(reader.load(context)->curves["train/loss"].line);
        QCOMPARE(points, "10:2.31 20:2.137 30:1.982");
        sandbox.append("run/run.log", text.mid(text.lastIndexOf('\n')));
        QCOMPARE(dump(reader.load(context)->curves["train/loss"].line), points);
    }

    void rotatedFilesAreReadFirst_data() {
        QTest::addColumn<QString>("oldest");
        QTest::addColumn<QString>("older");
        QTest::newRow("numbered") << ".log.2.gz"
                                  << ".log.1";
        QTest::newRow("dated") << ".log-20260101.gz"
                               << ".log-20260102";
        QTest::newRow("loguru") << ".2026-01-01_10-00-00_123456.log"
                                << ".2026-01-02_10-00-00_123456.log";
    }
    void rotatedFilesAreReadFirst() {
        QFETCH(QString, oldest);
        QFETCH(QString, older);
        const Sandbox sandbox;
        const QByteArray text = Training{.last = 90}.console() + kFirstError;
        const qsizetype third = text.size() / 3;
        sandbox.write("run/run" + oldest, gzipped(text.left(third)));
        sandbox.write("run/run" + older, text.mid(third, third));
        sandbox.write("run/run.log", text.mid(2 * third));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->curves["train/loss"].line.size(), 9);
        QCOMPARE(findingsOf(run), u"failed exception in run.log:%1"_s.arg(text.mid(2 * third).count('\n')));
    }

    void anEmptiedLogKeepsItsPointsOnlyForTheSameTraining() {
        const Sandbox sandbox;
        const QByteArray text = Training{.last = 90}.console();
        const qsizetype cut = Training{.last = 60}.console().size();
        RunReader reader(sandbox.host);
        const auto pointsAfter = [&](const QByteArray& content) {
            sandbox.write("run/run.log", content);
            return reader.load(contextFor(sandbox.path("run")))->curves["train/loss"].line.size();
        };
        QCOMPARE(pointsAfter(text.left(cut)), 6);
        QCOMPARE(pointsAfter({}), 6);
        QCOMPARE(pointsAfter(text.mid(cut)), 9);
        QCOMPARE(pointsAfter(Training{.last = 20, .rate = 3e-4}.console()), 2);
    }

    void aRemoteLogIsFilteredOnItsHost_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("a sweep") << Training{.closes = true}.console() +
                                        Training{.last = 300, .total = 400, .rate = 2e-4}.console() + kFirstError;
        QTest::newRow("a resume") << Training{.last = 150, .total = 400}.console() + kFirstError +
                                         Training{.resumedFrom = 100, .last = 130, .total = 400}.console();
        QTest::newRow("ms-swift") << readFile(dataPath("runs/dpo.log"));
        QTest::newRow("printed lines") << "Step 1 | Loss 2.5\n" + chatter(kMiB) + "Step 2 | Loss 1.5\n";
        QTest::newRow("two ranks") << readFile(dataPath("runs/two-ranks-crash.log"));
    }
    void aRemoteLogIsFilteredOnItsHost() {
        QFETCH(QByteArray, text);
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const RunContext context =
            contextFor({}, sandbox.write("a.log", chatter(5 * kMiB) + text + '\n' + chatter(12 * kMiB)));
        const auto host = Sshd::connect();
        const DetailPtr there = RunReader(host).load(context);
        const DetailPtr here = RunReader(sandbox.host).load(context);
        QVERIFY(!here->curves.isEmpty());
        QCOMPARE(dump(there->curves), dump(here->curves));
        QCOMPARE(findingsOf(there), findingsOf(here));
        QCOMPARE(there->runCount, here->runCount);
        QCOMPARE_LT(host->traffic().bytes, 2 * kMiB);
    }
};

REGISTER_TEST(WholeLogTest);

} // namespace
} // namespace tw::test

#include "whole_log_test.moc"
