#include "support/registry.h"
#include "support/sandbox.h"

#include <QCoreApplication>

#include <sys/stat.h>

namespace tw::test {
namespace {

// The contract of Host, which every implementation must keep.

class HostTest : public QObject {
    Q_OBJECT
private slots:
    void readsRangesAndCountsLines() {
        const Sandbox sandbox;
        const QString file = sandbox.write("a", "one\ntwo\nthree");
        QCOMPARE(sandbox.host->readRange(file, 4, 100).valueOr({}), "two\nthree");
        QCOMPARE(sandbox.host->countLines(file, 5).valueOr(0), 1);
        QCOMPARE(sandbox.host->readWhole(file, 3).problem().kind, Problem::TooLarge);
        const auto infos = sandbox.host->statAll({file, sandbox.path("none")});
        QCOMPARE(infos[0]->size, 13);
        QCOMPARE(infos[1].problem(), (Problem{Problem::Missing, sandbox.path("none")}));
    }
    void neverOpensAPipe() {
        const Sandbox sandbox;
        QCOMPARE(::mkfifo(sandbox.path("pipe").toUtf8().constData(), 0600), 0);
        QCOMPARE(sandbox.host->stat(sandbox.path("pipe"))->kind, FileInfo::Other);
        QCOMPARE(sandbox.host->readRange(sandbox.path("pipe"), 0, 1).problem().kind, Problem::NotRegular);
    }
    void reachesNamesThatAreNotUtf8() {
        const Sandbox sandbox;
        const QByteArray name = sandbox.path().toUtf8() + "/\xD1\xB5\xC1\xB7";
        QCOMPARE(::mkdir(name.constData(), 0700), 0);
        const bool isReached = sandbox.host->has(sandbox.host->list(sandbox.path())->value(0).path, FileInfo::Folder);
        QCOMPARE(std::remove(name.constData()), 0);
        QVERIFY(isReached);
    }
    void givesOneFileOneName() {
        const Sandbox sandbox;
        QVERIFY(QFile::link(parentOf(sandbox.write("real/a", {})), sandbox.path("link")));
        QCOMPARE(sandbox.host->canonical(sandbox.path() + "/link/./new/"), sandbox.path("real/new"));
    }
    void knowsAProcessAndOneThatIsGone() {
        const LocalHost host;
        const Process self = host.process(QCoreApplication::applicationPid()).value_or(Process());
        QVERIFY(self.argv.contains("host_test"));
        QVERIFY(qAbs(self.startedMs - QDateTime::currentMSecsSinceEpoch()) < 300'000);
        QCOMPARE(host.inspect(self).workingFolder, QDir::current().canonicalPath());
        Process gone;
        gone.id.pid = 999'999'999;
        QVERIFY(!host.process(gone.id.pid) && !host.inspect(gone).isReadable);
        QCOMPARE(host.outputOf(gone, {}).kind, Output::Unknown);
    }
};

REGISTER_TEST(HostTest);

} // namespace
} // namespace tw::test

#include "host_test.moc"
