#include "engine/notices/notice.h"
#include "engine/notices/webhook_reply.h"
#include "engine/notices/webhook_request.h"
#include "support/registry.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace tw::test {
namespace {

constexpr qint64 kSigningMs = 1599360473124; // Sun, 06 Sep 2020 02:47:53 GMT

constexpr std::array kAllServices{WebhookService::Slack, WebhookService::Lark, WebhookService::DingTalk,
                                  WebhookService::WeCom, WebhookService::Json};

WebhookRequest requestFor(WebhookService service, const QString& body, const QString& secret = {}) {
    return buildRequest(service, QUrl("https://example.invalid/send?access_token=a%2Bb"), secret,
                        {"/out/v1", "v1", "failed", "v1 failed", body, true, 120}, kSigningMs);
}

/// The words that a reader gets, wherever the service wants them.
QString wordsIn(const WebhookRequest& request) {
    const QJsonDocument message = QJsonDocument::fromJson(request.body);
    return message["text"].toString() + message["content"]["text"].toString() + message["text"]["content"].toString() +
           message["body"].toString();
}

class WebhookFormatsTest : public QObject {
    Q_OBJECT
private slots:
    void guessesTheService_data() {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("code");
        QTest::newRow("Slack") << "https://hooks.slack.com/services/T/B/x"
                               << "slack";
        QTest::newRow("Feishu") << "https://open.feishu.cn/open-apis/bot/v2/hook/x"
                                << "lark";
        QTest::newRow("Lark, pasted") << " https://OPEN.larksuite.com/open-apis/bot/v2/hook/x\n"
                                      << "lark";
        QTest::newRow("DingTalk") << "https://oapi.dingtalk.com/robot/send?access_token=x"
                                  << "dingtalk";
        QTest::newRow("WeCom") << "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=x"
                               << "wecom";
        QTest::newRow("a longer name") << "https://notslack.com/hooks.slack.com"
                                       << "json";
        QTest::newRow("another domain") << "https://hooks.slack.com.example.invalid/"
                                        << "json";
    }
    void guessesTheService() {
        QFETCH(QString, url);
        QFETCH(QString, code);
        QCOMPARE(QString(Webhook{url}.serviceFacts().code), code);
        QCOMPARE((Webhook{url, {}, "Feishu"}.resolvedService()), WebhookService::Lark);
    }
    void writesEachFormat() {
        QCOMPARE(
            requestFor(WebhookService::Slack, "a & b").body,
            R"({"mrkdwn":false,"text":"[Trainwatch] v1 failed\na &amp; b","unfurl_links":false,"unfurl_media":false})");
        QCOMPARE(requestFor(WebhookService::Lark, "显存不足").body,
                 R"({"content":{"text":"[Trainwatch] v1 failed\n显存不足"},"msg_type":"text"})");
        QCOMPARE(requestFor(WebhookService::DingTalk, "x").body,
                 R"({"at":{"isAtAll":false},"msgtype":"text","text":{"content":"[Trainwatch] v1 failed\nx"}})");
        QCOMPARE(requestFor(WebhookService::WeCom, {}).body,
                 R"({"msgtype":"text","text":{"content":"[Trainwatch] v1 failed"}})");
        QCOMPARE(
            requestFor(WebhookService::Json, "x").body,
            R"({"body":"x","event":"failed","id":null,"run_id":"/out/v1","run_name":"v1","source":"trainwatch","step":120,)"
            R"("time_ms":1599360473124,"title":"v1 failed","urgent":true,"verdict":null,"version":1})");
    }
    // The signatures are from Python: b64encode(hmac.new(key, message, "sha256").digest()).
    void signs() {
        const QJsonDocument lark = QJsonDocument::fromJson(requestFor(WebhookService::Lark, "x", "demo\n").body);
        QCOMPARE(lark["timestamp"], "1599360473");
        QCOMPARE(lark["sign"], "l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8=");
        const QUrl url = requestFor(WebhookService::DingTalk, "x", "SEC密钥").url;
        QCOMPARE(url.toEncoded(), "https://example.invalid/send?access_token=a%2Bb&timestamp=1599360473124"
                                  "&sign=%2Bf0RP5KuJDPwdr%2FpqeYq0ksvTObIH6INa3%2Fy2KPuQ%2F0%3D");
        QCOMPARE(buildRequest(WebhookService::DingTalk, url, "SEC密钥", {}, kSigningMs).url, url);
        QCOMPARE(requestFor(WebhookService::DingTalk, "x").url.query(), "access_token=a%2Bb");
    }
    void mentionsNobody() {
        const QString text = R"(<!channel> <!subteam^S1> <@U024BE7LH> <#C1> @here <at user_id="all">x</at> @all )"
                             "<@zhangsan> @13800001111 @所有人 <<at id=all> <users/all>";
        static const QRegularExpression live("[<@](?!\u200B)");
        for (const WebhookService service : kAllServices) {
            const WebhookRequest request = buildRequest(service, {}, {}, {"id", text, "failed", text, text}, 0);
            QVERIFY2(!QString::fromUtf8(request.body).contains(live), request.body.constData());
            QVERIFY(wordsIn(request).remove(u'\u200B').endsWith(service == WebhookService::Slack ? escapeMarkup(text)
                                                                                                 : text));
        }
    }
    void masksSecretsAndControls() {
        for (const WebhookService service : kAllServices) {
            const QString words = wordsIn(requestFor(service, "run sh: `swift --hub_token abc\n\x1b[0mkept"));
            QVERIFY2(words.endsWith("--hub_token ***\n [0mkept"), qPrintable(words));
        }
        const QString token = "hf_" + QString(30, 'a');
        QCOMPARE(presentable({.title = QString(190, '-') + ' ' + token}).title, QString(190, '-') + " ***");
    }
    void cutsToTheLimit_data() {
        QTest::addColumn<QString>("unit");
        QTest::newRow("ASCII") << "a";
        QTest::newRow("Chinese") << "损";
        QTest::newRow("two code units") << "😀";
        QTest::newRow("accent") << "e\u0301";
        QTest::newRow("grows in JSON") << "\"";
        QTest::newRow("grows when escaped") << "<";
    }
    void cutsToTheLimit() {
        QFETCH(QString, unit);
        for (const WebhookService service : kAllServices) {
            const WebhookRequest request = requestFor(service, unit.repeated(40'000), "key");
            QString words = wordsIn(request);
            const qsizetype room = service == WebhookService::Slack   ? 4000 - words.size()
                                   : service == WebhookService::WeCom ? 2048 - words.toUtf8().size()
                                                                      : 20'000 - request.body.size();
            QVERIFY2(room >= 0,
                     qPrintable(QString(kWebhookServices.at(size_t(service)).code) + ' ' + QString::number(room)));
            QVERIFY2(room < 4,
                     qPrintable(QString(kWebhookServices.at(size_t(service)).code) + ' ' + QString::number(room)));
            QCOMPARE(words.remove("[Trainwatch] v1 failed\n").remove(u'\u200B').replace("&lt;", "<").remove(unit), "…");
        }
    }
    void judgesReplies_data() {
        QTest::addColumn<QString>("service");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("kind");
        QTest::addColumn<QString>("detail");
        QTest::addColumn<int>("pause");
        const auto row = [](const char* service, int status, const char* body, WebhookOutcome::Kind kind,
                            const char* detail, int pause = 0) {
            QTest::addRow("%s %d %s", service, status, body)
                << service << status << body << int(kind) << detail << pause;
        };
        using enum WebhookOutcome::Kind;
        row("slack", 200, "ok", Delivered, "HTTP 200, ok");
        row("slack", 200, R"({"ok":true})", Delivered, "HTTP 200");
        row("slack", 200, R"({"ok":false,"error":"no_text"})", Refused, "HTTP 200, no_text");
        row("slack", 200, "<html>Sign in</html>", StrangeReply, "HTTP 200");
        row("slack", 404, "no_service", Refused, "HTTP 404, no_service");
        row("slack", 429, "rate_limited", RateLimited, "HTTP 429, rate_limited");
        row("slack", 500, "rollup_error", ServiceDown, "HTTP 500, rollup_error");
        row("lark", 200, R"({"code":0,"data":{},"msg":"success"})", Delivered, "HTTP 200");
        row("lark", 200, R"({"StatusCode":0})", Delivered, "HTTP 200");
        row("lark", 200, R"({"code":19024,"msg":"Key Words Not Found"})", Refused, "19024, Key Words Not Found");
        row("lark", 400, R"({"code":9499,"msg":"Bad Request"})", Refused, "9499, Bad Request");
        row("lark", 400, R"({"code":9499,"msg":"too many request"})", RateLimited, "9499, too many request");
        row("lark", 200, R"({"code":1,"msg":"Frequency limited"})", RateLimited, "1, Frequency limited");
        row("lark", 200, R"({"code":11232})", RateLimited, "11232");
        row("lark", 200, R"({"errcode":0})", StrangeReply, "HTTP 200");
        row("dingtalk", 200, R"({"errcode":0,"errmsg":"ok"})", Delivered, "HTTP 200");
        row("dingtalk", 200, R"({"errcode":310000,"errmsg":"sign not match"})", Refused, "310000, sign not match");
        row("dingtalk", 200, R"({"errcode":410100})", RateLimited, "410100", 600);
        row("dingtalk", 200, R"({"errcode":660026})", RateLimited, "660026", 60);
        row("dingtalk", 200, R"({"errcode":-1})", ServiceDown, "-1");
        row("dingtalk", 502, R"({"errcode":0})", ServiceDown, "HTTP 502");
        row("wecom", 200, R"({"errcode":45009})", RateLimited, "45009", 60);
        row("wecom", 200, R"({"errcode":93000,"errmsg":"bad 0123456789abcdef\nSECkey"})", Refused,
            "93000, bad *** ***");
        row("wecom", 200, "", StrangeReply, "HTTP 200");
        row("json", 204, "", Delivered, "HTTP 204");
        row("json", 404, "Cannot POST /short", Refused, "HTTP 404");
        row("json", 307, "", Redirected, "HTTP 307");
        row("json", 501, "", Refused, "HTTP 501");
    }
    void judgesReplies() {
        QFETCH(QString, service);
        QFETCH(int, status);
        QFETCH(QString, body);
        const Webhook hook{"https://example.invalid/short?key=0123456789abcdef", "SECkey", service};
        const WebhookOutcome outcome = judgeReply(hook, {status, body.toUtf8()}, 0);
        QTEST(int(outcome.kind), "kind");
        QTEST(outcome.detail, "detail");
        QTEST(int(outcome.retryAfter.count()), "pause");
    }
    void readsNoProxyWithOrWithoutDots() {
        for (const char* list : {"corp.example", ".corp.example", "a, Relay.Corp.Example", "*"})
            QVERIFY2(isExemptFromProxy("relay.corp.example", list), list);
        for (const char* list : {"", ",", "orp.example", "corp"})
            QVERIFY2(!isExemptFromProxy("relay.corp.example", list), list);
    }
    void readsRetryAfter() {
        const auto pause = [](const char* header) {
            return judgeReply({}, {429, {}, header}, kSigningMs).retryAfter.count();
        };
        QCOMPARE(pause("30"), 30);
        QCOMPARE(pause("Sun, 06 Sep 2020 02:49:53 GMT"), 120);
        QCOMPARE(pause("-5"), 0);
        QCOMPARE(pause("soon"), 0);
        QCOMPARE(pause("9000000000000000000"), 86'400);
    }
};

REGISTER_TEST(WebhookFormatsTest);

} // namespace
} // namespace tw::test

#include "webhook_formats_test.moc"
