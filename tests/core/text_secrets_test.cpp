// Secrets in free text, found by their name or their form.
#include "base/secret_spans.h"
#include "base/secrets.h"
#include "support/registry.h"
#include "support/secret_forms.h"
#include "support/secrets.h"

namespace tw::test {
namespace {

std::vector<QString> textsWithNoSecret() {
    return {
        "max_new_tokens=64",
        "--eos_token </s>",
        "hub_token=None,",
        "\"hub_token\": \"<HUB_TOKEN>\"",
        "'token_acc': '0.5'",
        "token: the",
        "ms/token: 12.3456789012",
        "--use_auth_token --seed 1",
        "['--use_auth_token', '--seed', '1']",
        "teacher_tag_key=dataset",
        "--input_key prompt --label_key answer --chosen_key chosen_1",
        "--reward_fn_key data_source --best_key eval/gsm8k_pass@16",
        "metric_key_prefix='eval'",
        "vera_projection_prng_key=0",
        "cache_key=0f3a9c2e7b5d4186a0c3e5f7b9d1a2c4",
        "--use_wandb true",
        "--use_wandb offline",
        "--use_wandb configs/sft.yaml",
        "--add-to-git-credential\n1f3a9c2e7b5d4186a0c3e5f7b9d1a2c4 is the commit",
        "--column_key TEXT --turn_key userMessage2 --answer_col_key 答案",
        "[--push-to-hub-token PUSH_TO_HUB_TOKEN]",
        "--use_wandb --seed 1",
        "use_wandb ....... True.........updated",
        "  tokenizer_type ......... HuggingFaceTokenizer",
        "  fim_eod_token ......... <|endoftext|>",
        "  apply_query_key_layer_scaling ... False",
        "{'ignore_keys': ['past_key_values', 'hidden_states']}",
        "Added key: store_based_barrier_key:1 to store for rank: 0",
        "c10::DispatchKey::Autograd",
        "KeyError: 'model.layers.10.self_attn.q_proj.weight'",
        "wandb: Use `wandb login --relogin` to force relogin",
        "Run wandb login first.",
        "+ export HF_TOKEN= OTHER=1",
        "export HF_TOKEN=$MY_TOKEN",
        "    login(token=args.hub_token, api_key=os.getenv('X'))",
        "    getpass(\"password: \")",
        "[credentials.py:1278] Found credentials in environment variables.",
        "Cannot load credentials: file not found",
        "Loading credentials ... done",
        "PWD=/data/work GOOGLE_APPLICATION_CREDENTIALS=/etc/account.json",
        "--password_file pw.txt --api_key_env OPENAI_API_KEY",
        "+ srun -w login -p gpu1 train.sh",
        "{\"url\": \"http://head:8265\",\"mail\":\"a@b.example\"}",
        "commit 0f3a9c2e7b5d4186a0c3e5f7b9d1a2c40f3a9c2e",
    };
}

class TextSecretsTest : public QObject {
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
        QTest::newRow("tuple") << "{'api_keys': ('a', 'b'), 'n': 1}"
                               << "{'api_keys': ('***', '***'), 'n': 1}";
        QTest::newRow("annotation") << "api_key: str = 'abc'"
                                    << "api_key: str = '***'";
        QTest::newRow("SecretStr") << "api_key=SecretStr('abc')"
                                   << "api_key=SecretStr('***')";
        QTest::newRow("MinIO") << "+ mc alias set s3 https://s3.example bob abc"
                               << "+ mc alias set s3 https://s3.example bob ***";
        QTest::newRow("ServerChan") << "https://sctapi.ftqq.com/SCT12ab.send"
                                    << "https://sctapi.ftqq.com/***.send";
        QTest::newRow("list") << "{'api_keys': ['a', 'b'], 'token': 'x', 'pwd': 'a\\'b'}"
                              << "{'api_keys': ['***', '***'], 'token': '***', 'pwd': '***'}";
        QTest::newRow("other names") << "--hf_key a --x_pass b HF_TOKENS=c X-Amz-Signature=d"
                                     << "--hf_key *** --x_pass *** HF_TOKENS=*** X-Amz-Signature=***";
        QTest::newRow("json in json")
            << QString("{/'pwd/': /'a///'b/', /'n/': 1}").replace('/', '\\').replace('\'', '"')
            << QString("{/'pwd/': /'***/', /'n/': 1}").replace('/', '\\').replace('\'', '"');
        QTest::newRow("object") << "credentials='<Login user=bob password=hunter2>'"
                                << "credentials='***'";
        QTest::newRow("bare token") << "got hf_abcdefghijklmnopqrstuvwxyz."
                                    << "got ***.";
        QTest::newRow("traced phrase") << "+ export 'DB_PASSWORD=two words' A=b"
                                       << "+ export 'DB_PASSWORD=***' A=b";
        QTest::newRow("no field names")
            << "A_KEY=SECRETVALUE --b_key s3cr3t --c_key supersecretvalue --use_wandb my-key"
            << "A_KEY=*** --b_key *** --c_key *** --use_wandb ***";
        QTest::newRow("items") << "[('password', 'hunter')]"
                               << "[('password', '***')]";
        QTest::newRow("punctuation") << "password: p@ss;w,rd, n: 1"
                                     << "password: ***, n: 1";
        QTest::newRow("short key") << "--judge_key abc123 --input_key prompt"
                                   << "--judge_key *** --input_key prompt";
        QTest::newRow("name in a doubtful group") << "'auth': {'id': 'ab123', 'user': 'bob', 'password': 'x'}"
                                                  << "'auth': {'id': '***', 'user': 'bob', 'password': '***'}";
        QTest::newRow("long value of a doubtful name") << "key=" + QString("a1B2c3").repeated(200) + " n=1"
                                                       << "key=*** n=1";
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
    void masksEachFormAndThenItsValue_data() {
        QTest::addColumn<QString>("form");
        for (const QString& form : secretForms())
            QTest::newRow(qPrintable(form.simplified())) << form;
    }
    void masksEachFormAndThenItsValue() {
        QFETCH(QString, form);
        const QString secret = newSecret();
        QCOMPARE(maskSecrets(secret), secret);
        QCOMPARE(maskSecrets(filledWith(form, secret)), filledWith(form, "***"));
        QCOMPARE(maskSecrets("refused x" + secret + "."), "refused x***.");
    }
    void leavesOrdinaryText_data() {
        QTest::addColumn<QString>("text");
        for (const QString& text : textsWithNoSecret())
            QTest::newRow(qPrintable(text.simplified())) << text;
    }
    void leavesOrdinaryText() {
        QFETCH(QString, text);
        QCOMPARE(maskSecrets(text), text);
    }
    void noMixOfFormsShowsASecret() {
        QVERIFY(rc::check([] {
            QStringList lines;
            QStringList expected;
            const std::string alphabet = "0123456789abcdefghijkmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
            for (int count = *rc::gen::inRange(1, 5); count > 0; --count) {
                const QString form = *rc::gen::elementOf(secretForms());
                const QString plain = *rc::gen::elementOf(textsWithNoSecret());
                const QString secret =
                    newSecret().left(*rc::gen::inRange(24, 41)) +
                    QString::fromStdString(*rc::gen::container<std::string>(rc::gen::elementOf(alphabet)));
                const QString part =
                    *rc::gen::arbitrary<bool>() ? form + "\nbad §\n" + plain : "bad §\n" + plain + '\n' + form;
                lines += filledWith(part, secret);
                expected += filledWith(part, "***");
            }
            RC_ASSERT(maskSecrets(lines.join('\n')).toStdString() == expected.join('\n').toStdString());
            RC_ASSERT(maskSecrets(expected.join('\n')).toStdString() == expected.join('\n').toStdString());
        }));
    }
    void spansLieInsideAnyText() {
        const std::vector<std::string> pieces{"token", "--api_key", "x_key",       "=",   ":",     " ",    "\n",
                                              "'",     "\"",        "\\",          "[",   "]",     "{",    "..",
                                              "|",     ",",         "?",           "sig", "ab123", "\xFF", "://",
                                              "@",     "run sh: `", "wandb login", "b"};
        QVERIFY(rc::check([&] {
            std::string text;
            for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces))) {
                text += piece;
                for (const SecretSpan& span : findSecrets(text)) {
                    RC_ASSERT(span.start < span.end);
                    RC_ASSERT(span.end <= text.size());
                }
            }
        }));
    }
};

REGISTER_TEST(TextSecretsTest);

} // namespace
} // namespace tw::test

#include "text_secrets_test.moc"
