#include "engine/notices/notice.h"
#include "support/mock_service.h"
#include "support/notifying.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/test_clock.h"

#include <QMessageAuthenticationCode>
#include <QProcess>
#include <QSignalSpy>
#include <QSslKey>
#include <QSslServer>
#include <QStandardPaths>

namespace tw::test {
namespace {

using namespace std::chrono_literals;

constexpr SendingRules kQuickRules{.timeout = 20s, .attempts = 3, .firstBackOff = 50ms};

/// Sends one notice for each title, and gives the outcomes as they came.
QList<WebhookOutcome::Kind> deliver(const Webhook& hook, const QStringList& titles = {"a"},
                                    const SendingRules& rules = kQuickRules) {
    WebhookSender sender(rules);
    QList<WebhookOutcome::Kind> kinds;
    for (const QString& title : titles)
        sender.send(hook, {.title = title}, [&kinds](const WebhookOutcome& outcome) { kinds += outcome.kind; });
    (void)QTest::qWaitFor([&sender] { return sender.isIdle(); }, 30'000);
    return kinds;
}

QString titlesAt(const MockService& service) {
    QStringList titles;
    for (const MockService::Request& request : service.requests)
        titles += request.json["title"].toString();
    return titles.join(' ');
}

class WebhooksTest : public QObject {
    Q_OBJECT
    using enum WebhookOutcome::Kind;

private slots:
    void cleanup() {
        for (const char* name : {"TRAINWATCH_WEBHOOK", "TRAINWATCH_WEBHOOK_SECRET", "TRAINWATCH_WEBHOOK_SERVICE"})
            qunsetenv(name);
    }
    void startsNoThreadUntilItSends() {
        SKIP_UNLESS_LINUX("It counts threads in /proc.");
        const auto threads = [] { return QDir("/proc/self/task").entryList(); };
        const QStringList before = threads();
        const WebhookSender sender;
        const DesktopNotices desktop;
        QCoreApplication::processEvents(); // Starts whatever it may have put off.
        QCOMPARE(threads(), before);
    }
    void passesByTheProxyOnLoopback() {
        MockService proxy;
        MockService service;
        const auto restore = qScopeGuard([was = qgetenv("http_proxy"), exempt = qgetenv("no_proxy")] {
            qputenv("http_proxy", was);
            qputenv("no_proxy", exempt);
        });
        qputenv("http_proxy", proxy.url({}).toUtf8());
        qunsetenv("no_proxy");
        QCOMPARE(deliver({service.url()}), QList{Delivered});
        QCOMPARE(deliver({service.url().replace("127.0.0.1", "localhost")}), QList{Delivered});
        QCOMPARE(service.requests.size(), 2);
        QCOMPARE(proxy.requests.size(), 0);
    }
    void keepsTheSignatureWholeOnTheWire() {
        MockService service({{200, R"({"errcode":0})"}});
        QCOMPARE(deliver({service.url("/send?access_token=t"), "SECk", "dingtalk"}), QList{Delivered});
        const MockService::Request request = service.requests.value(0);
        QVERIFY(request.head.startsWith("POST "));
        QVERIFY(request.head.toLower().contains("content-type: application/json; charset=utf-8"));
        const QByteArray time = request.target().split('&').value(1).mid(10);
        QVERIFY(qAbs(time.toLongLong() - QDateTime::currentMSecsSinceEpoch()) < 60'000);
        const QByteArray sign = QMessageAuthenticationCode::hash(time + "\nSECk", "SECk", QCryptographicHash::Sha256);
        QCOMPARE(request.target(),
                 "/send?access_token=t&timestamp=" + time + "&sign=" + sign.toBase64().toPercentEncoding());
    }
    void retriesInOrderWithBackOff() {
        MockService service({{503}, {502}, {200}});
        QCOMPARE(deliver({service.url()}, {"a", "b"}), (QList{Delivered, Delivered}));
        QCOMPARE(titlesAt(service), "a a a b");
        QVERIFY(service.requests[2].atMs - service.requests[1].atMs >= 195);
    }
    void retriesOnlyTemporaryFailures() {
        MockService down({{500}});
        QCOMPARE(deliver({down.url()}), QList{ServiceDown});
        QCOMPARE(down.requests.size(), 3);
        MockService refusing({{200, R"({"code":19021})"}});
        QCOMPARE(deliver({refusing.url(), {}, "lark"}), QList{Refused});
        QCOMPARE(refusing.requests.size(), 1);
        MockService busy({{200, R"({"code":11232})"}, {200, R"({"code":0})"}});
        QCOMPARE(deliver({busy.url(), {}, "lark"}), QList{Delivered});
    }
    void triesLongerWhileTheBotIsShared() {
        const MockAnswer tooMany{400, R"({"code":9499,"msg":"too many request"})"};
        MockService lark({tooMany, tooMany, tooMany, tooMany, {200, R"({"code":0})"}});
        QCOMPARE(deliver({lark.url(), {}, "lark"}), QList{Delivered});
        QCOMPARE(lark.requests.size(), 5);
    }
    void honoursRetryAfter() {
        MockService brief({{429, {}, "Retry-After: 1\r\n"}, {200}});
        QCOMPARE(deliver({brief.url()}), QList{Delivered});
        QVERIFY(brief.requests[1].atMs - brief.requests[0].atMs >= 995);
        MockService endless({{429, {}, "Retry-After: 7200\r\n"}});
        QCOMPARE(deliver({endless.url()}), QList{RateLimited});
        QCOMPARE(endless.requests.size(), 1);
    }
    void spacesRequests() {
        MockService slack({{200, "ok"}});
        QCOMPARE(deliver({slack.url(), {}, "slack"}, {"a", "b"}), (QList{Delivered, Delivered}));
        QVERIFY(slack.requests[1].atMs - slack.requests[0].atMs >= 995);
    }
    void followsNoRedirect() {
        MockService elsewhere;
        MockService service({{307, {}, "Location: " + elsewhere.url().toUtf8() + "\r\n"}});
        QCOMPARE(deliver({service.url()}), QList{Redirected});
        QCOMPARE(service.requests.size(), 1);
        QCOMPARE(elsewhere.requests.size(), 0);
    }
    void outlastsBadServers() {
        const SendingRules once{.timeout = 500ms, .attempts = 1};
        QCOMPARE(deliver({MockService({{0}}).url()}, {"a"}, once), QList{TimedOut});
        QCOMPARE(deliver({MockService({{200, "{", {}, 9}}).url(), {}, "wecom"}, {"a"}, once), QList{TimedOut});
        QCOMPARE(deliver({MockService({{-1}}).url()}), QList{Unreachable});
        QCOMPARE(deliver({MockService({{401, {}, "WWW-Authenticate: Basic\r\n"}}).url()}), QList{Refused});
        MockService flood({{200, QByteArray(kMiB, 'x'), {}, kGiB}});
        QCOMPARE(deliver({flood.url(), {}, "slack"}), QList{StrangeReply});
    }
    void refusesAnUntrustedCertificate() {
        SKIP_IF(kIsWindows && QStandardPaths::findExecutable("openssl").isEmpty(), "No openssl makes a certificate.");
        const Sandbox sandbox;
        QProcess openssl;
        openssl.start("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1", "-addext",
                                  "subjectAltName=IP:127.0.0.1", "-keyout", sandbox.path("key")});
        QVERIFY(openssl.waitForFinished());
        QVERIFY(openssl.exitCode() == 0);
        QSslConfiguration identity = QSslConfiguration::defaultConfiguration();
        identity.setLocalCertificate(QSslCertificate(openssl.readAllStandardOutput()));
        identity.setPrivateKey(QSslKey(readFile(sandbox.path("key")), QSsl::Rsa));
        identity.setPeerVerifyMode(QSslSocket::VerifyNone);
        QSslServer server;
        server.setProxy(QNetworkProxy::NoProxy);
        server.setSslConfiguration(identity);
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QCOMPARE(deliver({u"https://127.0.0.1:%1/hook"_s.arg(server.serverPort())}), QList{Insecure});
    }
    void sendsNothingToAnInvalidWebhook() {
        MockService service;
        for (const QString& url : {QString(), u"/hook"_s, u"file:///hook"_s, service.url().mid(7), service.url("/a b")})
            QCOMPARE(deliver({url}), QList{BadUrl});
        QCOMPARE(deliver({service.url(), {}, "slak"}), QList{UnknownService});
        QCOMPARE(service.requests.size(), 0);
    }
    void dropsTheLeastUrgentOfAFlood() {
        WatchState state;
        for (int number = 0; number < 502; ++number)
            state.add({.notice = {.title = QString::number(number), .isUrgent = number % 2 == 0}});
        state.prune(QDateTime::currentMSecsSinceEpoch());
        QCOMPARE(state.notices.size(), 500);
        QCOMPARE(state.notices[1].notice.title + state.notices[2].notice.title, "24");
    }
    void notifierReadsTheStoreAfreshAndTheEnvironment() {
        const Sandbox sandbox;
        const NotifyStore store(sandbox.path("notifications.json"));
        MockService stored;
        MockService lark({{200, R"({"code":0})"}});
        Notifying program(sandbox);
        QSignalSpy problems(&program.notifier, &Notifier::problemArose);
        QVERIFY(program.send({.title = "unheard"}));
        QVERIFY(store.save({true, {{stored.url()}, {stored.url()}}}).isSaved);
        qputenv("TRAINWATCH_WEBHOOK", lark.url("/0123456789abcdef").toUtf8());
        qputenv("TRAINWATCH_WEBHOOK_SERVICE", "lark");
        qputenv("TRAINWATCH_WEBHOOK_SECRET", "demo");
        program.add({.title = "a", .body = "Max retries exceeded with url: /0123456789abcdef"});
        QVERIFY(program.send({.title = "b"}));
        QCOMPARE(titlesAt(stored), "a b");
        QCOMPARE(stored.requests[0].json["body"], "Max retries exceeded with url: /***");
        QCOMPARE(lark.requests.size(), 2);
        QVERIFY(lark.requests[0].json.contains("sign"));
        QCOMPARE(problems.size(), 0);
    }
    void notifierNamesProblemsWithoutSecrets() {
        const Sandbox sandbox;
        MockService good;
        MockService gone({{404, "no_service"}});
        const NotifyStore store(sandbox.path("notifications.json"));
        QVERIFY(store.save({true, {{good.url()}, {gone.url(), {}, "slack"}}}).isSaved);
        Notifying program(sandbox);
        QSignalSpy problems(&program.notifier, &Notifier::problemArose);
        QVERIFY(program.send({.title = "v1 failed"}));
        QCOMPARE(
            problems.value(0).value(0),
            "“v1 failed” did not reach webhook 2 (Slack). The service refused the message (HTTP 404, no_service).");
        sandbox.write("notifications.json", "{");
        qputenv("TRAINWATCH_WEBHOOK", good.url().toUtf8());
        for (const char* title : {"b", "c"}) {
            QVERIFY(program.send({.title = title}));
        }
        QCOMPARE(titlesAt(good), "v1 failed b c");
        QCOMPARE(problems.size(), 2);
        QVERIFY(problems[1][0].toString().contains("cannot be parsed"));
    }
    void notifierStopsWaitingInTime() {
        MockService silent({{0}});
        qputenv("TRAINWATCH_WEBHOOK", silent.url().toUtf8());
        const Sandbox sandbox;
        Notifying program(sandbox);
        QSignalSpy problems(&program.notifier, &Notifier::problemArose);
        program.add(testNotice());
        QVERIFY(!program.notifier.waitUntilSent(300ms));
        QCOMPARE(problems.size(), 1);
    }
    void anUndeliveredNoticeIsSentByTheNextProgram_data() {
        QTest::addColumn<int>("firstAnswer");
        QTest::newRow("the service is down") << 503;
        QTest::newRow("the program ends before the answer") << 0;
    }
    void anUndeliveredNoticeIsSentByTheNextProgram() {
        QFETCH(const int, firstAnswer);
        const Sandbox sandbox;
        MockService service({{firstAnswer}, {200}});
        qputenv("TRAINWATCH_WEBHOOK", service.url().toUtf8());
        {
            Notifying first(sandbox, {.attempts = 1});
            first.add({.title = "a"});
            QTRY_COMPARE(service.requests.size(), 1);
        }
        Notifying second(sandbox);
        Notifying third(sandbox);
        QTRY_COMPARE_WITH_TIMEOUT(service.requests.size(), 2, 30'000);
        QVERIFY(second.send({.title = "b"}) && passTime(third.sync, 2s));
        QCOMPARE(titlesAt(service), "a a b");
        QCOMPARE(service.requests[0].json["id"], service.requests[1].json["id"]);
    }
    void aDeliveryThatWasMarkedJustBeforeAKillIsNotRepeated() {
        const Sandbox sandbox;
        MockService service({{0}, {200}});
        qputenv("TRAINWATCH_WEBHOOK", service.url().toUtf8());
        {
            Notifying first(sandbox);
            first.add({.title = "a"});
            QTRY_COMPARE(service.requests.size(), 1);
        }
        QVERIFY(WatchStore::markDelivered(sandbox.path("watch"), service.requests[0].json["id"].toString(),
                                          destinationIdOf({service.url()})));
        QVERIFY(Notifying(sandbox).send({.title = "b"}));
        QCOMPARE(titlesAt(service), "a b");
        QCOMPARE(
            QDir(sandbox.path("watch")).entryList({"delivered." + service.requests[0].json["id"].toString() + '*'}),
            QStringList());
    }
    void aWatchersOwnWebhookGetsWhatCameDuringItsRestart() {
        const Sandbox sandbox;
        MockService service;
        for (const char* title : {"before", "first", "missed", "back"}) {
            const bool hasWebhook = title == "first"_ba || title == "back"_ba;
            qputenv("TRAINWATCH_WEBHOOK", hasWebhook ? service.url().toUtf8() : QByteArray());
            QVERIFY(Notifying(sandbox).send({.title = title}));
        }
        QCOMPARE(titlesAt(service), "first missed back");
    }
};

REGISTER_TEST(WebhooksTest);

} // namespace
} // namespace tw::test

#include "webhooks_test.moc"
