#include "base/documents.h"
#include "engine/run_store.h"
#include "support/command_line_run.h"
#include "support/event_encoding.h"
#include "support/job.h"
#include "support/registry.h"

namespace tw::test {
namespace {

struct Answer {
    int status = -1;
    QString output;
    QString errors;

    [[nodiscard]] QVariantMap json() const { return parseJsonObject(view(output.toUtf8())).valueOr({}); }
};

Answer run(const QString& program, const QStringList& arguments, const QStringList& variables = {},
           const QString& workingFolder = {}) {
    QProcess process;
    process.setWorkingDirectory(workingFolder);
    startProgram(process, program, arguments, variables);
    const CommandLineRun ended = waitForEnd(process);
    return {ended.status, QString::fromUtf8(ended.output), QString::fromUtf8(ended.errors)};
}

Answer cli(const QStringList& arguments, const QStringList& variables = {}) {
    return run("trainwatch-cli", arguments, variables);
}

class ProgramsTest : public QObject {
    Q_OBJECT
private slots:
    void statusHasEveryPromisedField() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        const QVariantMap status =
            cli({"status", parentOf(folder), "--json", "--lang", "zh", "--log", dataPath("runs/dpo.log")}).json();
        for (const char* key : {"name", "log_file", "task", "trainer", "max_steps", "seconds_per_step", "eta_seconds",
                                "updated", "arguments", "roles", "texts", "warnings"})
            QVERIFY2(status.contains(key), key);
        QCOMPARE(status["run_dir"], folder);
        QCOMPARE(status["state"], "finished");
        QCOMPARE(status["plots"].toList().value(0).toMap()["title"], "Loss");
        QCOMPARE(status["metrics"].toMap()["train/loss"].toMap()["last"],
                 QVariant(QVariantList{60, 0.457883358001709}));
        QVERIFY(cli({"status", folder, "--lang", "zh"}).output.contains("已完成"));
        QVERIFY(cli({"runs", sandbox.path()}).output.contains("Finished  swift-dpo · v0  dpo   60/60"));
    }
    void versionsNameTheLicences() {
        for (const QString program : {"trainwatch", "trainwatch-cli"}) {
            const QString text = run(program, {"--version"}).output;
            QVERIFY(text.section('\n', 0, 0).contains(QRegularExpression('^' + program + R"( [\d.]+$)")));
            QVERIFY(text.contains("General Public License"));
            QVERIFY(text.contains("Qt 6."));
        }
    }
    void aSecondStartHandsItsFolderToTheOpenWindow() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 5));
        // Off Linux the window's lock is in the temporary folder. On Windows its socket is no file.
        const QString folder = kIsLinux ? qEnvironmentVariable("XDG_RUNTIME_DIR") : QDir::tempPath();
        const auto files = [&](QDir::Filters kinds) {
            return QDir(folder).entryInfoList({"trainwatch-*"}, kinds, QDir::Time);
        };
        for (const bool isKilled : {true, false}) { // The second finds the socket and the lock of the first.
            const QString data = "XDG_DATA_HOME=" + sandbox.path(isKilled ? "one" : "two");
            const QDateTime before = QDateTime::currentDateTime();
            QProcess window;
            startProgram(window, "trainwatch", {}, {data});
            QTRY_VERIFY(files(kIsWindows ? QDir::Files : QDir::System).value(0).lastModified() > before);
            QCOMPARE(run("trainwatch", {"run"}, {}, sandbox.path()).status, 0);
            const RunStore store(data.section('=', 1) + "/trainwatch/runs.json");
            QTRY_VERIFY(store.load().catalog.runs.contains(sandbox.path("run")));
            isKilled || kIsWindows ? window.kill() : window.terminate(); // Offscreen, Windows has no window to close.
            QVERIFY(window.waitForFinished());
        }
        if (kIsLinux)
            QCOMPARE(files(QDir::System), QFileInfoList());
    }
    void wrongCallsExitWithTwo() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        const QString other = sandbox.copyRun("swift-kto");
        const QList<QStringList> calls{{},
                                       {"dance"},
                                       {"status"},
                                       {"status", folder, "--csv"},
                                       {"log", folder, "--tail", "x"},
                                       {"stop", folder, "--grace", "nan"},
                                       {"status", sandbox.path("none")},
                                       {"status", folder, "--log", sandbox.path("none")},
                                       {"tasks", "--lang", "fr"}};
        for (const QStringList& call : calls) {
            const Answer answer = cli(call);
            QVERIFY2(answer.status == 2, qPrintable(call.join(' ')));
            QVERIFY2(answer.output.isEmpty(), qPrintable(call.join(' ')));
            QVERIFY2(!answer.errors.isEmpty(), qPrintable(call.join(' ')));
        }
        QVERIFY(cli({"status", sandbox.path()}).errors.contains(shownPath(other)));
        QCOMPARE(cli({"stop", folder, "--yes"}).status, 1);
    }
    void outsideTextStaysText() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, encode::scalarRecord(2, 1, "=cmd(\"a\",\x1b)", 0.5) +
                                      encode::scalarRecord(3, 1, "=cmd(\"a\",\x1b)", 2));
        QCOMPARE(
            cli({"scalars", sandbox.path("run"), "--csv"}).output,
            "tag,step,value,wall_time,set_aside\n\"'=cmd(\"\"a\"\", )\",1,0.5,2.000,0\n\"'=cmd(\"\"a\"\", )\",1,2,3.000,0\n");
        QVERIFY(!cli({"status", sandbox.path("run")}).output.contains('\x1b'));
    }
    void logHonoursItsLimits() {
        const Sandbox sandbox;
        const QString log = sandbox.write("a.log", "1\n2\n3\n");
        QCOMPARE(cli({"log", log}).output, "1\n2\n3\n");
        QCOMPARE(cli({"log", log}, {"MAX_LOG_LINES=2"}).output, "2\n3\n");
        QCOMPARE(cli({"log", log, "--tail", "1"}, {"MAX_LOG_LINES=2"}).output, "3\n");
    }
    void logGreps() {
        const Sandbox sandbox;
        const QString raw =
            "start --hub_token abc\n\r" + drawing("Train", 1) + "{'loss': 2}\n\r" + drawing("Train", 2) + "\nLoss\n";
        for (const QByteArray& bytes : {raw.toUtf8(), gzipped(raw.toUtf8())}) {
            const QString log = sandbox.write("a.log", bytes);
            QCOMPARE(cli({"log", log, "--grep", "^.'lo+ss"}).output, "2:{'loss': 2}\n");
            QCOMPARE(cli({"log", log, "--grep", "Train|token"}).output,
                     "1:start --hub_token ***\n3:" + drawing("Train", 2).toUtf8() + '\n');
            QCOMPARE(cli({"log", log, "--grep", "(?i)loss", "--tail", "1"}).output, "4:Loss\n");
            QCOMPARE(cli({"log", log, "--grep", "absent"}).status, 0);
            QCOMPARE(cli({"log", log, "--grep", "("}).status, 2);
        }
    }
    void logFollowsASyncedCopyWithoutRepeatingIt() {
        const Sandbox sandbox;
        const QByteArray lines = QByteArray("old\n").repeated(1000);
        const QString log = sandbox.write("a.log", lines);
        QProcess follower;
        startProgram(follower, "trainwatch-cli", {"log", log, "--follow", "--tail", "1"});
        const auto end = qScopeGuard([&] {
            follower.kill();
            follower.waitForFinished();
        });
        QByteArray printed;
        QTRY_COMPARE(printed += follower.readAll(), "old\n");
        sandbox.replace(log, lines + "new\n");
        QTRY_COMPARE(printed += follower.readAll(), "old\nnew\n");
    }
    void logFollows() {
        const Sandbox sandbox;
        QProcess follower;
        startProgram(follower, "trainwatch-cli", {"log", sandbox.write("a.log", "one\ntw"), "--follow", "--tail", "2"});
        QByteArray output;
        QTRY_COMPARE(output += follower.readAll(), "one\ntw\n");
        const QByteArray burst = "o\n" + QByteArray("x\n").repeated(5000);
        sandbox.append("a.log", burst);
        QTRY_COMPARE(output += follower.readAll(), "one\ntw\ntw" + burst);
        follower.kill();
        QVERIFY(follower.waitForFinished());
    }
    void statusWatchesARunToItsEnd() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_GATE", sandbox.path("gate")}}});
        const QString pid = QString::number(job.pids().first());
        QProcess watcher;
        startProgram(watcher, "trainwatch-cli", {"status", pid, "--watch", "--json"});
        QVariantMap status;
        const auto latest = [&](const char* key) {
            while (watcher.canReadLine())
                status = parseJsonObject(view(watcher.readLine())).valueOr({});
            return status[key].toString();
        };
        QTRY_COMPARE(latest("state"), "starting");
        sandbox.write("gate", {});
        QTRY_COMPARE(latest("run_dir"), sandbox.path("out/v0-20260101-120000"));
        QCOMPARE(cli({"stop", pid, "--yes"}).status, 0);
        QTRY_COMPARE(latest("state"), "stopped");
        watcher.kill();
        QVERIFY(watcher.waitForFinished());
    }
    void stopAsksAndIsRemembered() {
        const Sandbox sandbox;
        const Job job(sandbox);
        const QString worker = QString::number(job.pids().last());
        const QString folder = cli({"status", worker, "--json"}).json()["run_dir"].toString();
        QCOMPARE(folder, sandbox.path("out/v0-20260101-120000"));
        QCOMPARE(cli({"stop", folder}).status, 1);
        QCOMPARE(job.pids().size(), 3);
        QCOMPARE(cli({"stop", folder, "--yes"}).status, 0);
        QCOMPARE(job.pids().size(), 0);
        const QVariantMap status = cli({"status", folder, "--json"}).json();
        QCOMPARE(status["state"], "stopped");
        QCOMPARE(status["log_file"], job.log());
    }
    void aCommandOnAnotherRunRemembersTheTasksThatItSees() {
        const Sandbox sandbox;
        const Job job(sandbox);
        const QString folder = sandbox.path("out/v0-20260101-120000");
        QTRY_COMPARE(job.findTask().value_or(Task()).runDir, folder);
        QCOMPARE(cli({"scalars", sandbox.copyRun("swift-dpo")}).status, 0);
        QCOMPARE(RunStore().load().catalog.runs.value(folder).taskLog, job.log());
    }
    void withoutADisplayTheWindowNamesTheAlternatives() {
        SKIP_UNLESS_LINUX("The other systems name no display in a variable.");
        const Sandbox sandbox;
        const QStringList headless{"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM=", "TMPDIR=" + sandbox.path()};
        const Answer refusal = run("trainwatch", {}, headless);
        QVERIFY(refusal.status == 1);
        QVERIFY(refusal.errors.contains("--screenshot"));
        QVERIFY(refusal.errors.contains("trainwatch-cli"));
        QCOMPARE(run("trainwatch", {"--demo", "--screenshot", sandbox.path("a.png")}, headless).status, 0);
        QVERIFY(readFile(sandbox.path("a.png")).startsWith("\x89PNG"));
        QCOMPARE(QDir(sandbox.path()).entryList({"trainwatch-demo*"}), QStringList());
    }
};

REGISTER_TEST(ProgramsTest);

} // namespace
} // namespace tw::test

#include "programs_test.moc"
