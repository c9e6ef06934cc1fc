#include "engine/tensorboard.h"
#include "support/fake_tool.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QSignalSpy>

namespace tw::test {
namespace {

using Status = TensorBoards::Status;

class TensorBoardTest : public QObject {
    Q_OBJECT
private slots:
    void servesReusesAndCloses() {
        const Sandbox sandbox;
        const QJsonObject serves{{"errors", "TensorBoard 2.20.0 at http://127.0.0.1:4321/ (Press CTRL+C to quit)\n"},
                                 {"seconds", 60}};
        const QString program = installFakeTool(sandbox, "tb", {{"*", serves}});
        const auto calls = [&] {
            return QString::fromUtf8(readFile(program + ".calls")).split('\n', Qt::SkipEmptyParts);
        };
        const auto isAlive = [&](int launch) {
            return sandbox.host->process(calls().value(launch).section(' ', 0, 0).toLongLong()).has_value();
        };
        auto servers = std::make_unique<TensorBoards>();
        QSignalSpy ready(servers.get(), &TensorBoards::ready);
        servers->open("/a b", program, {});
        QTRY_COMPARE(servers->status("/a b").url, QUrl("http://127.0.0.1:4321/"));
        QCOMPARE(calls().value(0).section(' ', 1), "--logdir=/a b|--host=127.0.0.1|--port=0");
        servers->open("/a b", program, {});
        QCOMPARE(ready.size(), 2);
        servers->open("/other", program, {});
        QTRY_COMPARE(ready.size(), 3);
        QCOMPARE(calls().size(), 2);
        servers->close("/a b");
        QTRY_VERIFY(!isAlive(0));
        QVERIFY(isAlive(1));
        servers.reset();
        QVERIFY(!isAlive(1));
    }
    void showsWhyItFailed() {
        const Sandbox sandbox;
        TensorBoards servers;
        const QJsonObject fails{{"errors", "No module named pkg_resources\r\n"}, {"status", 1}};
        servers.open("/a", installFakeTool(sandbox, "tb", {{"*", fails}}), {});
        servers.open("/b", sandbox.path("none"), {});
        QTRY_COMPARE(servers.status("/a").message, "No module named pkg_resources");
        QTRY_COMPARE(servers.status("/b").phase, Status::Failed);
    }
    void runsOnlyTheUsersOwnEnvironment() {
        const Sandbox sandbox;
        const QString program =
            installFakeTool(sandbox, kIsWindows ? "env/Scripts/tensorboard" : "env/bin/tensorboard");
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        setVariable("PATH", sandbox.path("empty"));
        Task task;
        task.interpreter = sandbox.path(kIsWindows ? "env/python.exe" : "env/bin/python");
        QCOMPARE(TensorBoards::findProgram({}, task), "");
        task.isOwn = true;
        QCOMPARE(TensorBoards::findProgram({}, task), program);
        task.isContained = true;
        QCOMPARE(TensorBoards::findProgram({}, task), "");
        TensorBoards servers;
        servers.open("/a", {}, task);
        QTRY_COMPARE(servers.status("/a").phase, Status::Missing);
    }
};

REGISTER_TEST(TensorBoardTest);

} // namespace
} // namespace tw::test

#include "tensorboard_test.moc"
