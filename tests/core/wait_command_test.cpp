#include "support/command_line_run.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/sshd.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace tw::test {
namespace {

class WaitCommandTest : public QObject {
    Q_OBJECT
private slots:
    void keepsItsTimeOutWhenTheLinkFailsEarly_data() {
        QTest::addColumn<QByteArray>("ssh");
        // Each stands in for the first connection. The last argument is the remote command.
        QTest::newRow("connecting hangs") << "exec sleep 100"_ba;
        QTest::newRow("lost after the login") << R"(for last; do :; done; sh -c "$last" </dev/null)"_ba;
        QTest::newRow("lost while the run is looked up")
            << R"(for last; do :; done; sed -u '/processes);/Q' | sh -c "$last")"_ba;
        QTest::newRow("silent while the run is looked up")
            << R"(for last; do :; done; sed -u '/processes);/,$d' | sh -c "$last")"_ba;
    }
    void keepsItsTimeOutWhenTheLinkFailsEarly() {
        SKIP_UNLESS_LINUX("This machine has to play a Linux server.");
        QFETCH(const QByteArray, ssh);
        const Sandbox sandbox;
        const QString run = sandbox.copyRun("swift-dpo");
        writeProgram(sandbox.path("ssh"), R"(mkdir "$0.used" 2>/dev/null || exit 255; )" + ssh);
        const CommandLineRun wait = runCommandLine({"wait", "box:" + run, "--timeout", "1", "--json"},
                                                   {"TRAINWATCH_SSH=" + sandbox.path("ssh")});
        QCOMPARE(wait.status, 4);
        const QJsonObject outcome = QJsonDocument::fromJson(wait.output).object();
        QCOMPARE(outcome["state"].toString(), "unreachable");
        QCOMPARE(outcome["host"].toString(), "box");
        QCOMPARE(outcome.keys(),
                 QJsonDocument::fromJson(runCommandLine({"wait", run, "--json"}).output).object().keys());
    }
    void aHostThatWasNeverReachedIsNoTimeOut() {
        QCOMPARE(runCommandLine({"wait", "box:run", "--timeout", "50"}).status, 1);
    }
    void aTimeOutOfZeroStillReadsTheRun() {
        const Sandbox sandbox;
        QCOMPARE(runCommandLine({"wait", sandbox.copyRun("swift-dpo"), "--timeout", "0"}).status, 0);
    }
    void saysAtItsStartThatAWebhookIsUnusable_data() {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QByteArray>("stored");
        QTest::addColumn<QByteArray>("warning");
        const QByteArray none = R"({"version": 1})";
        QTest::newRow("no scheme") << "TRAINWATCH_WEBHOOK=127.0.0.1/s3cret" << none
                                   << "No notification will reach TRAINWATCH_WEBHOOK. The URL must be complete"_ba;
        QTest::newRow("only a key") << "TRAINWATCH_WEBHOOK_SECRET=s3cret" << none
                                    << "TRAINWATCH_WEBHOOK_SECRET is set but TRAINWATCH_WEBHOOK is not"_ba;
        QTest::newRow("misspelt service")
            << ""
            << R"({"version": 1, "webhooks": [{"url": "http://127.0.0.1/s3cret", "service": "slak"}]})"_ba
            << "No notification will reach webhook 1. The service must be"_ba;
        QTest::newRow("damaged file") << ""
                                      << "{"_ba
                                      << "notifications.json cannot be parsed"_ba;
    }
    void saysAtItsStartThatAWebhookIsUnusable() {
        QFETCH(const QString, variables);
        QFETCH(const QByteArray, stored);
        QFETCH(const QByteArray, warning);
        const Sandbox sandbox;
        sandbox.write("trainwatch/notifications.json", stored);
        // This run had ended before, so there is no notice whose failure could bring the warning.
        const CommandLineRun wait =
            runCommandLine({"wait", sandbox.copyRun("swift-dpo")}, variables.split(' ', Qt::SkipEmptyParts)
                                                                       << "XDG_CONFIG_HOME=" + sandbox.path());
        QCOMPARE(wait.status, 0);
        QCOMPARE(wait.errors.count(warning), 1);
        QVERIFY(!wait.errors.contains("s3cret"));
    }
};

REGISTER_TEST(WaitCommandTest);

} // namespace
} // namespace tw::test

#include "wait_command_test.moc"
