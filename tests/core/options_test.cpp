#include "support/command_line_run.h"
#include "support/registry.h"

#include <QTest>

namespace tw::test {
namespace {

class OptionsTest : public QObject {
    Q_OBJECT
private slots:
    void aWrongCallSaysWhatIsWrong_data() {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* call, const char* message) { QTest::newRow(call) << call << message; };
        row("--json", "No command was given.");
        row("tasks a", "tasks takes no run or folder.");
        row("status a b", "status takes one run or folder.");
        row("compare", "compare takes some runs, or a folder of runs.");
        row("runs a --tail 3", "runs has no option --tail.");
        row("scalars a --csv --json", "Choose one of --json and --csv.");
        row("tasks --explain 1 --mine", "Choose one of --explain and --mine.");
        row("tasks --explain x", "--explain takes a whole number from 0 up.");
        row("log a --tail -1", "--tail takes a whole number from 0 up.");
        row("wait a --timeout inf", "--timeout takes a number of seconds.");
        row("watch --end --status", "Choose one of --background, --at-login, --status, --end and --clear-guards.");
        row("watch --stop-on stalled --under ", "--under takes a folder.");
        row("rules --run a", "--run applies only to a new rule on a metric.");
        row("tasks --lang fr", "--lang cannot be \"fr\". It takes: en, zh");
        row("wait a --stop-on stalled --stop-on zero_loss,spike",
            "--stop-on cannot be \"spike\". It takes: non_finite, zero_loss, divergence, overfitting, no_signal, stalled");
        row("--tail 1 --lang zh runs a", "runs 没有 --tail 选项。");
    }
    void aWrongCallSaysWhatIsWrong() {
        QFETCH(const QString, call);
        const CommandLineRun run = runCommandLine(call.split(' '));
        QCOMPARE(run.status, 2);
        QTEST(QString::fromUtf8(run.errors).section('\n', 0, 0), "message");
    }

    void helpListsEachOptionUnderItsCommandInBothLanguages() {
        const QString english = QString::fromUtf8(runCommandLine({"-h"}).output).simplified();
        QVERIFY2(english.contains("status RUN describe one run --watch again on each change scalars"),
                 qPrintable(english));
        const QString chinese = QString::fromUtf8(runCommandLine({"--help", "--lang", "zh"}).output).simplified();
        QVERIFY2(chinese.contains("--json 输出 JSON"), qPrintable(chinese));
    }

    void bashCompletes_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* line, const char* words) { QTest::newRow(line) << line << words; };
        row("trainwatch-cli st", "stacks status stop storage");
        row("trainwatch-cli tasks --e", "--explain");
        row("trainwatch-cli log a --f", "--follow");
        row("trainwatch-cli wait a --stop-on z", "zero_loss");
        row("trainwatch --theme d", "dark");
    }
    void bashCompletes() {
        SKIP_UNLESS_LINUX("The completions need bash 4, and are installed only on Linux.");
        QFETCH(const QString, line);
        const QString script = R"(source "$0/$1.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                                  "_${1/-/_}" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                                  printf '%s\n' "${COMPREPLY[@]}" | sort)";
        QProcess shell;
        shell.start("bash", QStringList{"-c", script, TEST_DATA "/../../packaging/completion"} + line.split(' '));
        QVERIFY(shell.waitForFinished());
        QTEST(QString::fromUtf8(shell.readAllStandardOutput()).simplified(), "words");
    }
};

REGISTER_TEST(OptionsTest);

} // namespace
} // namespace tw::test

#include "options_test.moc"
