#include "analysis/compare/exports.h"
#include "base/known_secrets.h"
#include "base/secrets.h"
#include "discovery/job_view.h"
#include "engine/notices/notice.h"
#include "formats/console/cause_finder.h"
#include "runs/log/log_index.h"
#include "runs/log/log_secrets.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/secrets.h"
#include "support/sshd.h"

#include <future>

namespace tw::test {
namespace {

/// Ways of printing a secret, which stands at the §.
std::vector<QString> secretForms() {
    return {
        "Command '['python', 'push.py', '--hub_token', '§']' returned non-zero exit status 1.",
        "[\"--hf-token\",\"§\",\"--seed\",\"1\"]",
        "['--api_key',\n '§']",
        "['train.py', '--hub_token=§', '-v']",
        "[('hub_token', '§')]",
        "{'lr': 0.1, 'wandb_api_key': '§'}",
        "{\"wandb\": {\"key\": \"§\"}}",
        "{'hub_token': {'value': '§'}}",
        "{\"private_key\": \"§\"}",
        "Namespace(input_key='prompt', use_wandb='§', seed=1)",
        "TrainingArguments(hub_token=§,eos_token=x)",
        "Login(password=b'§')",
        "os.environ['HF_TOKEN'] = '§'",
        "  swanlab_api_key: §",
        "hub_token:\n  value: §",
        "args:\n- --hub_token\n- §",
        "  hub_token ....................... §",
        "[default0]:  wandb_api_key ... §",
        "  use_wandb ....... §.........updated",
        "|lr|0.1|\n|hub_token|§|",
        "│ api_key   │ § │",
        "logger.wandb.key=§ trainer.nnodes=1",
        "密钥 api_key：§",
        "--logger.wandb.key §",
        "--use_wandb § --seed 1",
        "--deepseek_key §",
        "--judge-key=§",
        "--hub_token \\\n    §",
        "Incorrect API key: §",
        "Using token § for the hub",
        "+ wandb login §",
        "++ wandb login --relogin --host https://wandb.example §",
        "['wandb', 'login', '§']",
        "wandb.login(key=\"§\")",
        "login('§')",
        "+ swanlab login -k §",
        "+ export DASHSCOPE_KEY=§",
        "+ export 'MY_SERVICE_KEY=§'",
        "+ PGPASSWORD=§ psql",
        "declare -x OSS_SK=\"§\"",
        "+ huggingface-cli login --token § --add-to-git-credential",
        "+ curl -H 'Authorization: §' https://a.example",
        "+ curl -H \"X-Api-Key: §\" https://a.example",
        "headers=[Bearer §]",
        "+ curl -s -u bob:§ https://a.example",
        "+ docker login -u bob -p § registry.example",
        "['docker', 'login', '-p', '§']",
        "echo § | docker login -u bob --password-stdin",
        "+ echo §\n+ docker login --password-stdin",
        "+ docker login --password-stdin\n+ echo §",
        "+ sshpass -p § ssh node",
        "+ mysql -u root -p§ runs",
        "+ aws configure set aws_secret_access_key §",
        "machine api.wandb.ai login user password §",
        "postgresql://bob:§@db/runs",
        "https://acct.example/f.jsonl?sv=2022&sig=§&sp=r",
        "https://acct.example/f?sv=2022\\u0026sig=§\\u0026sp=r",
        "url=https%3A%2F%2Facct.example%2Ff%3Fsv%3D2022%26sig%3D§%26sp%3Dr",
        "https://b.example/f?X-Amz-Credential=§&X-Amz-SignedHeaders=host",
        "https://b.example/f?X-Amz-Expires=60&X-Amz-Signature=§",
        "https://b.example/f?X-Amz-Security-Token=§&a=1",
        "https://b.example/f?X-Goog-Signature=§",
        "https://b.example/f?OSSAccessKeyId=§&Expires=1",
        "https://b.example/f?Expires=1&amp;Signature=§",
        "https://b.example/f?q-sign-time=1&q-signature=§",
        "AccountName=a;AccountKey=§;EndpointSuffix=b",
        "Max retries exceeded with url: /open-apis/bot/v2/hook/§ (Caused by",
    };
}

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

QString filledWith(QString form, const QString& value) { return form.replace(u"§"_s, value); }

QString printedLog(const QStringList& arguments) {
    QProcess program;
    program.start(TEST_PROGRAMS "/trainwatch-cli", QStringList{"log"} + arguments);
    program.waitForFinished(90'000);
    return QString::fromUtf8(program.readAllStandardOutput());
}

LogQuery searchFor(const QString& text, LogPattern::Options options) {
    return {.pattern = std::make_shared<LogPattern>(text, options)};
}

QByteArray fillerLines(qint64 bytes) {
    const QByteArray line = "{'loss': 1.25, 'token_acc': 0.51234567}" + QByteArray(960, ' ') + '\n';
    return line.repeated(bytes / line.size());
}

class SecretsTest : public QObject {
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
    void masksCommandsAndSettings() {
        QCOMPARE(maskSecrets(QStringList{"--hub_token", "a b", "--max_new_tokens", "9", "--api-key=x y"}),
                 (QStringList{"--hub_token", "***", "--max_new_tokens", "9", "--api-key=***"}));
        const QVariantMap settings{
            {"inner", QVariantMap{{"password", 1234}, {"hub_token", QVariant()}, {"pad_token", "x"}}}};
        QCOMPARE(
            maskSecrets({}, settings).toMap(),
            (QVariantMap{{"inner", QVariantMap{{"password", "***"}, {"hub_token", QVariant()}, {"pad_token", "x"}}}}));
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
    void masksCommands_data() {
        QTest::addColumn<QString>("words");
        for (const char* words : {"--use_wandb|§|--input_key|prompt", "--use_wandb|true|--judge_key|§", "wandb|login|§",
                                  "mysql|-p§", "docker|login|-p|§|host", "run.py|§|--hub_token|§|sft.yaml",
                                  "--lr|1|+wandb.key=§|seed=2", "--env|HF_TOKEN=§", "sh|-c|export A_KEY=§; run",
                                  "--dataset|https://a.example/f?sig=§", "--api_keys|§|§x"})
            QTest::newRow(words) << words;
    }
    void masksCommands() {
        QFETCH(QString, words);
        QCOMPARE(maskSecrets(filledWith(words, newSecret()).split('|')),
                 filledWith(words.replace("§x", "§"), "***").split('|'));
    }
    void masksSettingsByTheirGroupAndByValue() {
        const auto settings = [](const QString& one, const QString& other, const QString& third) {
            return QVariantMap{{"a_note", "uses " + one},
                               {"args", QVariantList{"--judge_key", third, "--input_key", "prompt"}},
                               {"credentials", QVariantMap{{"bob", other}}},
                               {"data", QVariantMap{{"key", "answer"}}},
                               {"wandb", QVariantMap{{"key", one}, {"project", "tiny"}}}};
        };
        QCOMPARE(maskSecrets({}, settings(newSecret(), "short", "abc123")).toMap(), settings("***", "***", "***"));
    }
    void keepsThePathsThatARunIsFoundBy() {
        const QString id = newSecret();
        QCOMPARE(maskSecrets(QStringList{"--task_key", id, "--output_dir", "out/" + id}),
                 (QStringList{"--task_key", "***", "--output_dir", "out/" + id}));
    }
    void masksCommonValuesOnlyWhereTheyAreNamed() {
        for (const QString value : {"1234", "12345678", "training", "postgres", "us-east-1", "admin"}) {
            QCOMPARE(maskSecrets("--password " + value), "--password ***");
            QCOMPARE(maskSecrets(value), value);
        }
        QCOMPARE(maskSecrets(u"push(token=push_to_hub_token)"_s), "push(token=***)");
        QCOMPARE(maskSecrets(u"push_to_hub_token=None"_s), "push_to_hub_token=None");
        QCOMPARE(maskSecrets(u"--password swordf1sh"_s), "--password ***");
        QCOMPARE(maskSecrets(u"swordf1sh, swordf1shes"_s), "***, swordf1shes");
    }
    void learnsEveryVariableOfAJob() {
        const QString first = newSecret();
        const QString second = newSecret();
        const QString third = newSecret() + "/+";
        const auto kept =
            variablesThatMatter({{"WANDB_NOTES", "by " + first},
                                 {"Z_SERVICE_KEYS", first + ',' + second},
                                 {"DATABASE_URL", "db://bob:" + third.toUtf8().toPercentEncoding() + "@h"}});
        QCOMPARE(kept, (QMap<QString, QString>{{"WANDB_NOTES", "by ***"}}));
        QCOMPARE(maskSecrets(second + ' ' + third), "*** ***");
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
    void threadsLearnAndMaskAtOnce() {
        std::vector<std::future<QString>> results;
        results.reserve(8);
        for (int thread = 0; thread < 8; ++thread)
            results.push_back(std::async(std::launch::async, [secret = newSecret()] {
                learnSecrets(view("hub_token=" + secret.toUtf8()));
                return maskSecrets(secret);
            }));
        for (auto& result : results)
            QCOMPARE(result.get(), "***");
    }
    void aFloodOfSignedUrlsLeavesRoomForKeys() {
        const auto known = std::make_unique<KnownSecrets>();
        const auto isKnown = [&](const std::string& value) {
            SecretSpans spans;
            known->findIn(value, spans);
            return !spans.empty();
        };
        std::string signature;
        for (int count = 0; count <= KnownSecrets::kMaxPerOrigin; ++count)
            known->add(signature = newSecret().toStdString(), KnownSecrets::Query);
        QVERIFY(!isKnown(signature));
        known->add(signature, KnownSecrets::Text);
        QVERIFY(isKnown(signature));
    }
    void fingerprintsCarryOnlyRandomSettingsToAnotherProcess() {
        const std::string key = newSecret().toStdString();
        const auto first = std::make_unique<KnownSecrets>();
        first->add(key, KnownSecrets::Setting);
        first->add("a phrase that can be guessed", KnownSecrets::Setting);
        first->add(newSecret().toStdString(), KnownSecrets::Text);
        QCOMPARE(first->storableFingerprints().size(), 1);
        const auto second = std::make_unique<KnownSecrets>();
        second->addFingerprints(first->storableFingerprints() + QStringList{"", "ffffffff:28:1", "1:ffffffff:1"});
        QCOMPARE(second->storableFingerprints(), first->storableFingerprints());
        SecretSpans spans;
        second->findIn("is " + key, spans);
        QCOMPARE(spans.size(), 1U);
        QCOMPARE(spans.front().start, 3U);
    }
    void masksTextsByTheirTag() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 2) + textSummaryRecord("hub_token/text_summary", "abc") +
                                      textSummaryRecord("input_key/text_summary", "prompt"));
        const Texts texts = sandbox.load(sandbox.path("run"))->texts;
        QCOMPARE(texts["hub_token/text_summary"].value(0).text, "***");
        QCOMPARE(texts["input_key/text_summary"].value(0).text, "prompt");
    }
    void masksNamesInExports() {
        const Sandbox sandbox;
        const QString folder = "lr=1,hub_token=" + newSecret();
        sandbox.write(folder + "/events.out.tfevents.1750000000.node", lossRecords(1, 1));
        const QList<Member> runs{{{}, sandbox.load(sandbox.path(folder)), folder}};
        QByteArray written;
        writePointsCsv([&](std::string_view bytes) { written += toBytes(bytes); }, runs);
        writePointsJson([&](std::string_view bytes) { written += toBytes(bytes); }, runs);
        QCOMPARE(written.count("hub_token="), 3);
        QCOMPARE(written.count("hub_token=***"), 3);
    }
    void aNoticesTitleIsMaskedByItsBody() {
        const QString secret = newSecret();
        QCOMPARE(presentable({.title = "bad " + secret, .body = "api_key=" + secret}).title, "bad ***");
    }
    void evidenceIsNotCutInsideAWord() {
        const QByteArray start = QByteArray(980, '.') + ' ';
        QCOMPARE(asEvidence(view(start + newSecret().toUtf8())), start);
    }
    void aSearchCannotTellOneSecretFromAnother() {
        const Sandbox sandbox;
        QVERIFY(rc::check([&] {
            const QString form = *rc::gen::elementOf(secretForms());
            const QString secret = newSecret();
            const QString guess = secret.left(*rc::gen::inRange(1, 41));
            const auto options = LogPattern::Options{true, *rc::gen::arbitrary<bool>()};
            const LogQuery query = searchFor(filledWith(*rc::gen::element<QString>("§", "bad §", "bad \\*\\*\\*|bad §",
                                                                                   "bad [*]+$|§", "\\w{40}", "\\*\\*"),
                                                        guess),
                                             options);
            const auto found = [&](const QString& value) {
                MaskedLog log;
                log.open(sandbox.logOf(filledWith("bad §\n" + form + '\n', value).toUtf8()));
                return textsOf(log.fold(0, log.text().size, query).rows).join('\n').toStdString();
            };
            const std::string right = found(secret);
            RC_ASSERT(right == found(newSecret()));
            RC_ASSERT(right == found("***"));
        }));
    }
    void aSearchFindsTheMask() {
        const LogQuery query = searchFor("key=***", {});
        QVERIFY(query.takes("api_key=abc", LogRow::Text));
        QVERIFY(!query.takes("input_key=abc", LogRow::Text));
    }
    void aLogIsLearnedWhereverItIsCut() {
        const Sandbox sandbox;
        QVERIFY(rc::check([&] {
            const QString secret = newSecret();
            const QString harmless = newSecret();
            const QByteArray bytes = fillerLines(3000) + "\x1B[1mcache_key\x1B[0m=" + harmless.toUtf8() + '\n' +
                                     filledWith(*rc::gen::elementOf(secretForms()), secret).toUtf8();
            LogText text = sandbox.logOf(bytes);
            const qint64 budget = *rc::gen::inRange(1, 2000);
            LogSecrets secrets;
            for (const qint64 size : {bytes.size() - *rc::gen::inRange(0, 150), bytes.size()}) {
                text.size = size;
                while (secrets.learn(text, budget)) {
                }
            }
            RC_ASSERT(maskSecrets(secret + ' ' + harmless).toStdString() == "*** " + harmless.toStdString());
        }));
    }
    void theMiddleOfALongLogIsReadOnlyForAWordLikeAKey() {
        const Sandbox sandbox;
        const QByteArray secret = newSecret().toUtf8();
        const QByteArray filler = fillerLines(MaskedLog::kAlwaysRead + kMiB);
        MaskedLog log;
        log.open(sandbox.logOf(filler + "+ wandb login " + secret + '\n' + filler + "bad " + secret + "\ndone\n"));
        const qint64 size = log.text().size;
        const qint64 readBefore = sandbox.host->bytesRead;
        QCOMPARE(textsOf(log.fold(size - 5, size, {}).rows), QStringList{"done"});
        QVERIFY(sandbox.host->bytesRead - readBefore < LogText::kBlock);
        QCOMPARE(textsOf(log.fold(size - 50, size, searchFor(secret.left(9), {})).rows), QStringList());
        QCOMPARE(textsOf(log.fold(size - 50, size, {}).rows), (QStringList{"bad ***", "done"}));
    }
    void aRemoteLogIsSearchedOnItsHost() {
        const Sshd server;
        const Sandbox sandbox;
        const QString secret = newSecret();
        const QByteArray filler = fillerLines(5 * kMiB);
        const auto host = Sshd::connect();
        LogIndex index(
            host, sandbox.write("a.log", filler + "\x1B[1mhub_token\x1B[0m ... " + secret.toUtf8() + '\n' + filler));
        index.advance(LogText::kBlock);
        QVERIFY(!LogSecrets().learn(index.text(), kGiB));
        QCOMPARE(maskSecrets(secret), "***");
        QVERIFY(host->traffic().bytes < kMiB);
    }
    void logMasksABareValueBeforeTheLineThatNamesIt() {
        const Sandbox sandbox;
        const QString secret = newSecret();
        const QString log = sandbox.write("a.log", filledWith("bad §\n+ wandb login §\nagain §\n", secret).toUtf8());
        QCOMPARE(printedLog({log}), "bad ***\n+ wandb login ***\nagain ***\n");
        QCOMPARE(printedLog({log, "--tail", "1"}), "again ***\n");
        QCOMPARE(printedLog({log, "--grep", secret.left(6)}), "");
        QCOMPARE(printedLog({log, "--grep", "bad"}), "1:bad ***\n");
    }
    void logKnowsTheSecretsOfItsRun() {
        const Sandbox sandbox;
        const QString setting = newSecret();
        const QString text = newSecret();
        sandbox.write("run/args.json",
                      filledWith("{\"swift_version\": \"4\", \"hub_token\": \"§\"}", setting).toUtf8());
        sandbox.write(kEventFile, lossRecords(1, 2) + textSummaryRecord("api_key/text_summary", text));
        const QString log = sandbox.write("a.log", QString(setting + ' ' + text + '\n').toUtf8());
        QCOMPARE(printedLog({sandbox.path("run"), "--log", log}), "*** ***\n");
    }
    void logKnowsTheSecretsOfItsTask() {
        const Sandbox sandbox;
        const QString secret = newSecret();
        const Job job(sandbox, {.variables = {{"MY_SERVICE_KEY", secret}},
                                .shell = "echo \"bad $MY_SERVICE_KEY\" >a.log; exec \"$@\" >>a.log 2>&1"});
        QCOMPARE(printedLog({sandbox.path("a.log"), "--grep", "^bad"}), "1:bad ***\n");
    }
};

REGISTER_TEST(SecretsTest);

} // namespace
} // namespace tw::test

#include "secrets_test.moc"
