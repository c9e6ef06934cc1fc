#include "support/registry.h"
#include "text/encoding.h"
#include "text/format.h"
#include "text/json_writer.h"
#include "text/paths.h"
#include "text/problem.h"
#include "text/secrets.h"
#include "text/shell.h"

#include <QProcess>

namespace tw::test {
namespace {

constexpr auto kAwkwardJson =
    "[\"NaN\", \"-Infinity\", 9007199254740993, 1e+20, \"a\\\"\\u001b\\n\"]"; // NOLINT(*-raw-string-literal): moc
                                                                              // cannot read it raw

QString toJson(const QVariant& value) {
    std::string text;
    JsonWriter([&](std::string_view piece) { text += piece; }).value(value);
    return QString::fromStdString(text);
}

class TextTest : public QObject {
    Q_OBJECT
private slots:
    void masksSecrets_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("masked");
        QTest::newRow("flag") << "run sh: `sft.py --hub_token abc123 --seed 1`"
                              << "run sh: `sft.py --hub_token *** --seed 1`";
        QTest::newRow("last flag") << "`x --swanlab_token=abc`"
                                   << "`x --swanlab_token=***`";
        QTest::newRow("repr") << "Args(hub_token='a b', eos_token='x')"
                              << "Args(hub_token='***', eos_token='x')";
        QTest::newRow("json") << R"({"apiKey": "k", "n": 1})"
                              << R"({"apiKey": "***", "n": 1})";
        QTest::newRow("variable") << "WANDB_API_KEY=0123 swift"
                                  << "WANDB_API_KEY=*** swift";
        QTest::newRow("header") << "Authorization: Bearer abc.def"
                                << "Authorization: ***";
        QTest::newRow("url") << "https://me:pw@host/x?access_token=t&a=1"
                             << "https://me:***@host/x?access_token=***&a=1";
        QTest::newRow("echoed words") << "run sh: `x --smtp_password two words --a b`"
                                      << "run sh: `x --smtp_password *** --a b`";
        QTest::newRow("user alone") << "https://tok@h/a https://u:p@ss@h/b"
                                    << "https://***@h/a https://u:***@h/b";
        QTest::newRow("list") << "{'api_keys': ['a', 'b'], 'token': 'x', 'pwd': 'a\\'b'}"
                              << "{'api_keys': [***], 'token': '***', 'pwd': '***'}";
        QTest::newRow("other names") << "--hf_key a --x_pass b HF_TOKENS=c X-Amz-Signature=d"
                                     << "--hf_key *** --x_pass *** HF_TOKENS=*** X-Amz-Signature=***";
        QTest::newRow("json in json")
            << QString("{/'pwd/': /'a///'b/', /'n/': 1}").replace('/', '\\').replace('\'', '"')
            << QString("{/'pwd/': /'***/', /'n/': 1}").replace('/', '\\').replace('\'', '"');
        QTest::newRow("object") << "credentials='<Login user=bob password=hunter2>'"
                                << "credentials='***'";
        QTest::newRow("bare token") << "got hf_abcdefghijklmnopqrstuvwxyz."
                                    << "got ***.";
        for (const char* plain :
             {"max_new_tokens=64", "--eos_token </s>", "hub_token=None,", R"("hub_token": "<HUB_TOKEN>")",
              "'token_acc': '0.5'", "token: the", "--use_auth_token --seed 1", "teacher_tag_key=dataset"})
            QTest::newRow(plain) << plain << plain;
    }
    void masksSecrets() {
        QFETCH(QString, text);
        QFETCH(QString, masked);
        QCOMPARE(maskSecrets(text), masked);
    }
    void masksTheEndOfALongLineOfNames() { // Each name must not go through the rest of the line again.
        for (const QString name : {"n_tokens=1|", "key=", "token=--|"}) {
            const QString names = name.repeated(50'000);
            QCOMPARE(maskSecrets(names + " api_key=abc"), names + " api_key=***");
        }
    }
    void masksBeforeItCuts() {
        QCOMPARE(quotable("at https://al:hunter2hunter2@host/x\n", 22), "at https://al:***@host");
    }
    void masksCommandsAndSettings() {
        QCOMPARE(maskSecrets(QStringList{"--hub_token", "a b", "--max_new_tokens", "9", "--api-key=x y"}),
                 (QStringList{"--hub_token", "***", "--max_new_tokens", "9", "--api-key=***"}));
        const QVariantMap settings{
            {"inner", QVariantMap{{"password", 1234}, {"hub_token", QVariant()}, {"pad_token", "x"}}}};
        QCOMPARE(toJson(maskSecrets({}, settings)),
                 R"({"inner": {"hub_token": null, "pad_token": "x", "password": "***"}})");
    }
    void quotesSoThatAShellReadsTheSameWords() {
        const QStringList words{"plain", "", "a b", "it's", "$(x) `y` \\ \"z\" *", "~", "a\nb", "训练;#"};
        QProcess shell;
        shell.start("sh", {"-c", "printf '%s|' " + shellJoin(words)});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(QString::fromUtf8(shell.readAll()), words.join('|') + '|');
    }
    void decodesCommonEncodings() {
        QCOMPARE(decodeText("\xB1\xA3\xB4\xE6 ok"), u"保存 ok");
        QCOMPARE(decodeText("caf\xE9 cr\xE8me"), u"café crème");
        QCOMPARE(decodeText("保存模型\xFF"), u"保存模型\uFFFD");
        QCOMPARE(fileToUtf8("\xEF\xBB\xBF{}"), "{}");
        QCOMPARE(fileToUtf8(std::string_view("\xFF\xFE{\0}\0", 6)), "{}");
    }
    void writesNumbersThatReadBackExactly() {
        QVERIFY(rc::check([](quint64 bits) {
            const auto value = std::bit_cast<double>(bits * 0x9E3779B97F4A7C15);
            RC_PRE(std::isnormal(value));
            RC_ASSERT(QByteArray::fromStdString(exactNumber(value)).toDouble() == value);
        }));
        QCOMPARE(toJson(QVariantList{qQNaN(), -qInf(), (1LL << 53) + 1, 1e20, "a\"\x1b\n"}), kAwkwardJson);
    }
    void formatsForPeople() {
        QCOMPARE(formatValue(0.41234), "0.412");
        QCOMPARE(formatValue(-262.4), u"−262");
        QCOMPARE(formatValue(3.5e-6), "3.5e-6");
        QCOMPARE(formatValue(100), "100");
        QCOMPARE(formatSteady(0.56), "0.560");
        QCOMPARE(formatDuration(8040), "2 h 14 min");
        QCOMPARE(formatSpeed(16.8), "16.8 s/step");
        QCOMPARE(formatSpeed(0.08), "12.5 steps/s");
    }
    void keepsAPathAsItIs() {
        QCOMPARE(describe({Problem::InputOutput, "/a/%2", "broken"}), "/a/%2: broken.");
        for (int kind = 0; kind <= Problem::RayDriver; ++kind) {
            const QString plain = describe({Problem::Kind(kind), "/a/x", "detail", 5, 7});
            QCOMPARE(describe({Problem::Kind(kind), "/a/%1%2", "detail", 5, 7}),
                     QString(plain).replace("/a/x", "/a/%1%2"));
        }
        QVERIFY(!isWithin("/out/lr1e-5-long", "/out/lr1e-5"));
        QVERIFY(isWithin("/out", "/"));
    }
};

REGISTER_TEST(TextTest);

} // namespace
} // namespace tw::test

#include "text_test.moc"
