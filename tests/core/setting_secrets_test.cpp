// Secrets in commands, settings and environment variables.
#include "base/secrets.h"
#include "discovery/job_view.h"
#include "support/registry.h"
#include "support/secret_forms.h"
#include "support/secrets.h"

namespace tw::test {
namespace {

class SettingSecretsTest : public QObject {
    Q_OBJECT
private slots:
    void masksCommandsAndSettings() {
        QCOMPARE(maskSecrets(QStringList{"--hub_token", "a b", "--max_new_tokens", "9", "--api-key=x y"}),
                 (QStringList{"--hub_token", "***", "--max_new_tokens", "9", "--api-key=***"}));
        const QVariantMap settings{
            {"inner", QVariantMap{{"password", 1234}, {"hub_token", QVariant()}, {"pad_token", "x"}}}};
        QCOMPARE(
            maskSecrets({}, settings).toMap(),
            (QVariantMap{{"inner", QVariantMap{{"password", "***"}, {"hub_token", QVariant()}, {"pad_token", "x"}}}}));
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
};

REGISTER_TEST(SettingSecretsTest);

} // namespace
} // namespace tw::test

#include "setting_secrets_test.moc"
