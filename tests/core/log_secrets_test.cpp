// Secrets in a log that is shown or searched.
#include "base/secrets.h"
#include "formats/console/failures/cause_finder.h"
#include "runs/log/log_index.h"
#include "runs/log/log_secrets.h"
#include "support/command_line_run.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/secret_forms.h"
#include "support/secrets.h"
#include "support/sshd.h"

namespace tw::test {
namespace {

QString printedLog(const QStringList& arguments) {
    return QString::fromUtf8(runCommandLine(QStringList{"log"} + arguments).output);
}

LogQuery searchFor(const QString& text, LogPattern::Options options) {
    return {.pattern = std::make_shared<LogPattern>(text, options)};
}

QByteArray fillerLines(qint64 bytes) {
    const QByteArray line = "{'loss': 1.25, 'token_acc': 0.51234567}" + QByteArray(960, ' ') + '\n';
    return line.repeated(bytes / line.size());
}

class LogSecretsTest : public QObject {
    Q_OBJECT
private slots:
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
        SKIP_WITHOUT_SSHD();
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
        SKIP_ON_WINDOWS("It starts the job through a POSIX shell.");
        const Sandbox sandbox;
        const QString secret = newSecret();
        const Job job(sandbox, {.variables = {{"MY_SERVICE_KEY", secret}},
                                .shell = "echo \"bad $MY_SERVICE_KEY\" >a.log; exec \"$@\" >>a.log 2>&1"});
        QCOMPARE(printedLog({sandbox.path("a.log"), "--grep", "^bad"}), "1:bad ***\n");
    }
};

REGISTER_TEST(LogSecretsTest);

} // namespace
} // namespace tw::test

#include "log_secrets_test.moc"
