#include "analysis/compare/exports.h"
#include "engine/notices/notice.h"
#include "engine/run_store.h"
#include "support/command_line_run.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/secrets.h"

namespace tw::test {
namespace {

QByteArray outputOfCli(const QStringList& arguments) { return runCommandLine(arguments).output; }

class RunSecretsTest : public QObject {
    Q_OBJECT
private slots:
    void storedSecretsAreMaskedWhenReadAndGoneAtTheNextWrite() {
        const Sandbox sandbox;
        const QString secret = newSecret();
        const QString stored = u"{'version': 1, 'runs': [{'folder': '/a', 'command': ['x', '%1', '--judge_key', '%1'], "
                               "'flags': [['judge_key', '%1']], 'environment': {'WANDB_NOTES': '%1'}, "
                               "'failure': 'bad %1'}]}"_s;
        const QString file = sandbox.write("runs.json", stored.arg(secret).replace('\'', '"').toUtf8());
        const RunRecord record = RunStore(file).load().catalog.runs.value("/a");
        QCOMPARE(record.startedWith.command, (QStringList{"x", "***", "--judge_key", "***"}));
        QCOMPARE(record.failure, "bad ***");
        const auto remember = [](RunCatalog& catalog) { catalog.remember(RunLocation{"/b", {}}); };
        QCOMPARE(RunStore(file).update({remember}).problems, Problems());
        QVERIFY(!readFile(file).contains(secret.toUtf8()));
    }
    void aCauseIsMaskedByAnyLineOfItsLog() {
        const Sandbox sandbox;
        const QString log =
            u"+ wandb login %1\nTraceback (most recent call last):\nValueError: bad %1 %2\napi_key=%2\n"_s;
        const DetailPtr run = sandbox.load({}, sandbox.write("a.log", log.arg(newSecret(), newSecret()).toUtf8()));
        QCOMPARE(run->findings.value(0).cause.text, "ValueError: bad *** ***");
    }
    void statusMasksATextByALaterOne() {
        const Sandbox sandbox;
        const QString secret = newSecret();
        sandbox.write(kEventFile, lossRecords(1, 2) + textSummaryRecord("note", "uses " + secret) +
                                      textSummaryRecord("hub_token", secret));
        QVERIFY(outputOfCli({"status", sandbox.path("run"), "--json"}).contains("uses ***"));
    }
    void aComparisonsTableIsMasked() {
        const Sandbox sandbox;
        const QString folder = "hub_token=" + newSecret();
        sandbox.write(folder + "/events.out.tfevents.1750000000.node", lossRecords(1, 2));
        const QByteArray table = outputOfCli({"compare", sandbox.path(folder), "--csv"});
        QVERIFY(table.contains("hub_token=***"));
        QVERIFY(!table.contains(folder.toUtf8()));
    }
    void aJobsVariablesStayMaskedAfterItHasEnded() {
        const Sandbox sandbox;
        const QString secret = newSecret();
        {
            const Job job(sandbox, {.arguments = {"sft", "--output_dir", "out", "--note", secret},
                                    .variables = {{"MY_SERVICE_KEY", secret}}});
            const QByteArray status = outputOfCli({"status", QString::number(job.pids().value(0)), "--json"});
            QVERIFY(status.contains("--note"));
            QVERIFY(!status.contains(secret.toUtf8()));
        }
        QVERIFY(!readFile(RunStore::defaultPath()).contains(secret.toUtf8()));
        QCOMPARE(outputOfCli({"log", sandbox.write("a.log", "bad " + secret.toUtf8() + '\n')}), "bad ***\n");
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
};

REGISTER_TEST(RunSecretsTest);

} // namespace
} // namespace tw::test

#include "run_secrets_test.moc"
