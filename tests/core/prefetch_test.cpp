#include "discovery/prefetch.h"
#include "runs/run_reader.h"
#include "support/registry.h"
#include "support/sshd.h"
#include "support/training.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <future>

namespace tw::test {
namespace {

class PrefetchTest : public QObject {
    Q_OBJECT
private slots:
    void fetchedSpansGiveTheBytesOfTheFile() {
        QVERIFY(rc::check([](const std::vector<std::tuple<quint8, quint8, bool>>& reads) {
            const QByteArray file = QByteArray("0123456789abcdefghijklm").repeated(9);
            FetchedAnswers answers;
            FileQuestions questions;
            QList<Span> asked;
            for (const auto& [offset, length, endsRound] : reads) {
                if (const Span span = asked.emplaceBack(Span{offset, length % 40}); !answers.bytesOf("/f", span))
                    questions.addSpan("/f", answers.missingPartOf("/f", span));
                if (!endsRound)
                    continue;
                for (const Span& span : questions.spans.take("/f"))
                    answers.addBytes("/f", span, file.mid(span.offset, span.length));
                for (const Span& span : asked) {
                    const auto bytes = answers.bytesOf("/f", span);
                    RC_ASSERT(bytes.value_or(Problem()).valueOr("missing") == file.mid(span.offset, span.length));
                }
            }
        }));
    }
    void aRunTakesFewExchangesHoweverManyCheckpointsItHas() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        for (int step = 1; step <= 30; ++step)
            sandbox.writeCheckpoint(folder + "/checkpoint-" + QString::number(2 * step));
        QVERIFY(QFile::resize(folder + "/checkpoint-20/model.safetensors", 500));
        const auto host = Sshd::connect();
        RunReader reader(host);
        const DetailPtr there = reader.load(contextFor(folder));
        QCOMPARE_LE(host->traffic().exchanges, 6);
        QVERIFY(there->checkpoints == sandbox.load(folder)->checkpoints);
        QCOMPARE(std::ranges::count_if(there->checkpoints, &Checkpoint::isUsable), 29);

        sandbox.writeCheckpoint(folder + "/checkpoint-59"); // What was fetched does not outlive the first reading.
        QTRY_COMPARE(reader.load(contextFor(folder))->checkpoints.size(), 31);
    }
    void answersServeOnlyTheThreadThatUsesThem() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const QString path = sandbox.write("a", "old");
        const HostPtr host = Sshd::connect();
        const auto contents = [path](const HostPtr& on) { return on->readRange(path, 0, 3).valueOr({}); };
        Prefetch prefetch(host);
        prefetch.fetchFor({contents});
        sandbox.write("a", "new");
        QCOMPARE(contents(host), "new");
        const FetchedAnswers::Use use = prefetch.use();
        QCOMPARE(contents(host), "old");
        QCOMPARE(std::async(std::launch::async, contents, host).get(), "new");
    }
    void listsManyRunsAsItDoesHere() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        for (int number = 1; number <= 20; ++number) {
            const Training training{.last = 10LL * number, .total = 200, .closes = number == 20};
            sandbox.write(u"sweep/%1/%2"_s.arg(number).arg(kEventFile), training.events());
            sandbox.write(u"sweep/%1/run/run.log"_s.arg(number), training.console());
        }
        QVERIFY(QFile::link(sandbox.path("sweep/3"), sandbox.path("sweep/again")));
        server.addProgram("xargs", "echo >>" + server.path("listings").toUtf8() + "; exec /usr/bin/xargs \"$@\"");
        const auto runsAt = [&](const QString& host) {
            QProcess program;
            program.start(TEST_PROGRAMS "/trainwatch-cli", {"runs", host + sandbox.path("sweep"), "--json"});
            program.waitForFinished();
            QStringList runs;
            for (const auto& each : QJsonDocument::fromJson(program.readAllStandardOutput()).array()) {
                const QJsonObject run = each.toObject();
                runs += u"%1 %2 %3"_s.arg(run["state"].toString()).arg(run["step"].toInt()).arg(run["loss"].toDouble());
            }
            return runs;
        };
        const QStringList there = runsAt("box:");
        QCOMPARE(there.size(), 20);
        QCOMPARE(there, runsAt({}));
        QCOMPARE_LT(readFile(server.path("listings")).size(), 25);
    }
    void aLinkThatKeepsDroppingStillBringsAWholeRun() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const qint64 size = QFileInfo(sandbox.write(kEventFile, lossRecords(1, 30'000))).size();
        // The link ends after 400 pieces of at most 1,000 bytes.
        server.addProgram("dropping-ssh", "exec bash -c 'exec dd bs=1000 count=400 < <(exec \"$0\" \"$@\")' " +
                                              server.path("ssh").toUtf8() + " \"$@\"");
        qputenv("TRAINWATCH_SSH", "dropping-ssh");
        const auto host = Sshd::connect();
        const DetailPtr run = RunReader(host).load(contextFor(sandbox.path("run")));
        QVERIFY(dump(run->curves) == dump(sandbox.load(sandbox.path("run"))->curves));
        QCOMPARE_GE(server.logins(), 4);
        QCOMPARE_LT(host->traffic().bytes, size + 100 * kKiB);
    }
};

REGISTER_TEST(PrefetchTest);

} // namespace
} // namespace tw::test

#include "prefetch_test.moc"
