#include "engine/tensorboard.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QSignalSpy>

namespace tw::test {
namespace {

using Status = TensorBoards::Status;

QString script(const Sandbox& sandbox, const QString& name, const QByteArray& body) {
    QString path = sandbox.write(name, "#!/bin/sh\n" + body);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
    return path;
}

class TensorBoardTest : public QObject {
    Q_OBJECT
private slots:
    void servesReusesAndCloses() {
        const Sandbox sandbox;
        const QString program = script(sandbox, "tb", R"(echo $$ >>"$0.pids"; printf '%s|' "$@" >"$0.arguments"
        echo 'TensorBoard 2.20.0 at http://127.0.0.1:4321/ (Press CTRL+C to quit)' >&2; exec sleep 60)");
        const auto isAlive = [&](int launch) {
            return sandbox.host->process(readFile(program + ".pids").split('\n').value(launch).toLongLong())
                .has_value();
        };
        auto servers = std::make_unique<TensorBoards>();
        QSignalSpy ready(servers.get(), &TensorBoards::ready);
        servers->open("/a b", program, {});
        QTRY_COMPARE(servers->status("/a b").url, QUrl("http://127.0.0.1:4321/"));
        QCOMPARE(readFile(program + ".arguments"), "--logdir=/a b|--host=127.0.0.1|--port=0|");
        servers->open("/a b", program, {});
        QCOMPARE(ready.size(), 2);
        servers->open("/other", program, {});
        QTRY_COMPARE(ready.size(), 3);
        QCOMPARE(readFile(program + ".pids").count('\n'), 2);
        servers->close("/a b");
        QTRY_VERIFY(!isAlive(0));
        QVERIFY(isAlive(1));
        servers.reset();
        QVERIFY(!isAlive(1));
    }
    void showsWhyItFailed() {
        const Sandbox sandbox;
        TensorBoards servers;
        servers.open("/a", script(sandbox, "tb", "echo 'No module named pkg_resources' >&2; exit 1"), {});
        servers.open("/b", sandbox.path("none"), {});
        QTRY_COMPARE(servers.status("/a").message, "No module named pkg_resources");
        QTRY_COMPARE(servers.status("/b").phase, Status::Failed);
    }
    void runsOnlyTheUsersOwnEnvironment() {
        const Sandbox sandbox;
        const QString program = script(sandbox, "env/bin/tensorboard", {});
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", sandbox.path("empty").toUtf8());
        Task task;
        task.interpreter = sandbox.path("env/bin/python");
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
