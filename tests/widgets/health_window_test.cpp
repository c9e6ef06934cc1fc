#include "run/figure_row.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/test_clock.h"
#include "widgets/driver.h"

#include <QClipboard>
#include <QListView>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTcpServer>
#include <QTcpSocket>

namespace tw::test {
namespace {

QStringList rowOf(const Table* table, int row) {
    QStringList cells;
    for (int column = 0; row < table->topLevelItemCount() && column + 1 < table->columnCount(); ++column)
        cells += table->topLevelItem(row)->text(column).trimmed();
    return cells;
}

class HealthWindowTest : public QObject {
    Q_OBJECT
private slots:
    void aDeadRunShowsItsCauseAndWhereToRestart() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-traceback");
        const QString checkpoint = sandbox.writeCheckpoint(folder.mid(sandbox.path("x").size() - 1) + "/checkpoint-20");
        FakeDriver user(sandbox);
        QVERIFY(user.open(folder));
        QCOMPARE(user.text("verdictWord"), "Failed");
        QVERIFY(user.text("verdictReason").startsWith("Out of host memory"));
        QVERIFY(user.text("verdictEvidence").startsWith(u"plugin.py:10 · RuntimeError"));
        user.click("verdictAction");
        QVERIFY(QApplication::clipboard()->text().endsWith(checkpoint + '\''));
        user.window.page()->tabs()->showTab("charts");
        QVERIFY(user.find<QListView>("runList")
                    ->currentIndex()
                    .data(Qt::AccessibleDescriptionRole)
                    .toString()
                    .contains("Out of host memory"));
        user.click("showPlace");
        QTRY_VERIFY(user.copyFromLog().contains("can't allocate memory"));
        QVERIFY(std::ranges::count(user.chart()->picture().landmarks, StepMarker::Error,
                                   &std::pair<double, StepMarker::Kind>::second) == 1);

        user.click("seeWhy");
        user.click("copyReport");
        QVERIFY(QApplication::clipboard()->text().contains("A restart loses 6 steps"));

        user.window.page()->tabs()->showTab("checkpoints");
        QCOMPARE(rowOf(user.find<Table>("checkpoints"), 0).mid(0, 3),
                 (QStringList{"20", "resumable · best", "full weights"}));
        user.click("copyResume");
        QVERIFY(QApplication::clipboard()->text().startsWith(kIsWindows ? "& swift sft " : "swift sft "));
        QVERIFY(QApplication::clipboard()->text().endsWith(checkpoint + '\''));
        user.find<QToolButton>("useCheckpoint")->menu()->actions().first()->trigger();
        QCOMPARE(QApplication::clipboard()->text(),
                 (kIsWindows ? "& " : "") + u"swift infer --model '"_s + checkpoint + '\'');
    }

    void oneClickOnAStalledJobShowsItsOddRank() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10));
        auto run = std::make_shared<RunDetail>(*sandbox.load("run"));
        run->task = Task{.id = {7, 7}, .processes = {Process{.id = {7, 7}}}};
        run->status = {State::Stalled, RunStatus::Task};
        run->findings = {{.rule = Finding::Stalled, .level = Finding::Warning}};
        FakeDriver user(sandbox);
        user.engine.publishRun(localId(run->runDir), run);
        emit user.engine.opened({localId(run->runDir)});
        QVERIFY(user.waitUntilShown());
        user.click("verdictAction");
        QCOMPARE(user.engine.sent<command::DumpStacks>().size(), 1);

        const Stack waiting{{"barrier", "/site-packages/torch/distributed/distributed_c10d.py", "c10d.py", 9}};
        const Stack reading{{"read", "/project/<b>data.py", "<b>data.py", 41}};
        const StackDump dump{.processes = {{.pid = 8, .rank = 0, .frames = waiting},
                                           {.pid = 9, .rank = 1, .frames = reading, .wait = KernelWait::Pipe}}};
        emit user.engine.stacksDumped({6, 6}, dump);
        QVERIFY(user.text("stacksSummary").startsWith("Looking"));
        emit user.engine.stacksDumped({7, 7}, dump);
        QCOMPARE(user.text("stacksSummary"), "Rank 0 waits in barrier; rank 1 is in <b>data.py:41.");
        QCOMPARE(user.find<QTreeWidget>("stackGroups")->topLevelItem(0)->text(0), "Rank 1 (PID 9) · Odd one out");
        user.click("copyStacks");
        QVERIFY(QApplication::clipboard()->text().endsWith("Rank 1 (PID 9)\n  > read  <b>data.py:41"));
        user.click("lookAgain");
        QCOMPARE(user.engine.sent<command::DumpStacks>().size(), 2);
    }

    void theBestAndTheLastGoodCheckpointEachHaveTheirPath() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10, 1) + lossRecords(11, 20, 1.1F));
        const QString best = sandbox.writeCheckpoint("run/checkpoint-10");
        const QString last = sandbox.writeCheckpoint("run/checkpoint-20");
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        user.window.page()->tabs()->showTab("checkpoints");
        user.click("copyBestPath");
        QCOMPARE(QApplication::clipboard()->text(), shownPath(best));
        user.click("copyPath");
        QCOMPARE(QApplication::clipboard()->text(), shownPath(last));
        QVERIFY(!user.find<QToolButton>("copyResume")->isVisible());
        QVERIFY(user.text("resumeNote").contains("trainer.train(resume_from_checkpoint=PATH)"));
    }

    void aNewRowIsPaintedWhole() {
        struct Painted : QObject {
            bool eventFilter(QObject* /*watched*/, QEvent* event) override {
                if (event->type() == QEvent::Paint)
                    region += static_cast<QPaintEvent*>(event)->region();
                return false;
            }
            QRegion region;
        } painted;
        Table table("table");
        table.setContents({"a", "b"}, {{"1", "x"}});
        table.viewport()->installEventFilter(&painted);
        table.show();
        QTRY_VERIFY(!painted.region.isEmpty());
        settleLayouts();
        painted.region = {};
        table.setContents({"a", "b"}, {{"2", "x"}, {"1", "x"}});
        QTRY_VERIFY(painted.region.contains(table.visualRect(table.model()->index(1, 0)).center()));
    }

    void aBannerShowsEachOfItsLinesInTurn() {
        Banner banner;
        banner.setLines(Banner::Warning, {"one", "two"});
        banner.findChild<QToolButton*>("nextLine")->click();
        banner.setLines(Banner::Warning, {"one", "two"});
        QCOMPARE(banner.text(), "two (and 1 more)");
    }

    void aRunWithARewardIsSummedUpByIt() {
        const Sandbox sandbox;
        sandbox.write("run/args.json", "{\"swift_version\": \"4\"}");
        sandbox.write(
            "run/logging.jsonl",
            "{\"loss\": 0.02, \"reward\": 0.75, \"global_step/max_steps\": \"9/9\"}\n{\"train_runtime\": 3, \"global_step/max_steps\": \"9/9\"}\n");
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QCOMPARE(user.find<RunList>()->currentIndex().data(Qt::AccessibleDescriptionRole),
                 u"Finished · Reward 0.750"_s);
        QVERIFY(user.find<FigureRow>()->texts().contains("Reward 0.750"));
    }

    void aDismissedFindingStaysAwayUntilItIsRestored() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10) + lossRecords(11, 20, NAN));
        {
            Driver user(sandbox);
            QVERIFY(user.open(sandbox.path("run")));
            user.click("dismissFinding");
            QTRY_VERIFY(!user.find<QLabel>("verdictAdvice")->isVisible());
            QTRY_VERIFY(readFile(sandbox.path("state/runs.json")).contains("non_finite"));
        }
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QVERIFY(!user.find<QLabel>("verdictAdvice")->isVisible());
        user.window.page()->tabs()->showTab("health");
        QTest::mouseClick(user.find<RunTabs>()->findChild<QAbstractButton*>("dismissFinding"), Qt::LeftButton);
        user.window.page()->tabs()->showTab("overview");
        QTRY_VERIFY(user.find<QLabel>("verdictAdvice")->isVisible());
    }

    void theGuardStopsARuinedRunAndTheWebhookHearsOfIt() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QByteArray heard;
        connect(&server, &QTcpServer::newConnection, &server, [&] {
            QTcpSocket* socket = server.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [socket, &heard] {
                if ((heard += socket->readAll()).trimmed().endsWith('}'))
                    socket->write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
            });
        });
        qputenv("TRAINWATCH_WEBHOOK", "http://127.0.0.1:" + QByteArray::number(server.serverPort()));
        const auto unset = qScopeGuard([] { qunsetenv("TRAINWATCH_WEBHOOK"); });
        const Sandbox sandbox;
        const Job job(sandbox);
        Driver user(sandbox);
        QTRY_COMPARE(user.state(), "Running");
        user.window.page()->tabs()->showTab("health");
        QTest::mouseClick(user.find<QAbstractButton>("guard"), Qt::LeftButton, {}, {8, 8});
        sandbox.write("nan", {});
        QTRY_COMPARE(user.state(), "Stopped");
        QVERIFY(job.pids().isEmpty());
        QVERIFY(user.text("verdictReason").startsWith("By the guard: NaN"));
        QTRY_VERIFY(heard.contains("\"stopped\""));
        QCOMPARE(heard.count("\"non_finite\""), 1);
    }

    void stopCanWaitForTheNextCheckpoint() {
        const Sandbox sandbox;
        const Job job(sandbox);
        Driver user(sandbox);
        QTRY_COMPARE(user.state(), "Running");
        user.click("stop");
        QVERIFY(user.find<Banner>("workAtRisk")->text().startsWith("No good checkpoint is in sight. A restart loses"));
        sandbox.write("out/v0-20260101-120000/checkpoint-1/config.json", "{}");
        QTRY_VERIFY(user.find<Banner>("workAtRisk")->text().startsWith("A checkpoint is being written"));
        user.click("stopAfterCheckpoint");
        QVERIFY(user.find<Banner>("pendingStop")->isVisible());
        QVERIFY(passTime(user.engine, std::chrono::seconds(8)));
        QCOMPARE(job.pids().size(), 3);
        sandbox.writeCheckpoint("out/v0-20260101-120000/checkpoint-1");
        QTRY_COMPARE(user.state(), "Stopped");
        QVERIFY(job.pids().isEmpty());
    }

    void resultsAndEfficiencyHaveTheirTabs() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 101));
        sandbox.write("run/trainer_state.json", "{}");
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QVERIFY(!user.hasTab("outputs"));
        sandbox.write("run/squad_results.json", "{\"squad_em\": 61.5, \"squad_runtime\": 9}");
        sandbox.write("run/squad_predictions.txt", "a");
        user.publish(sandbox.path("run"));
        QVERIFY(user.hasTab("outputs"));
        user.window.page()->tabs()->showTab("results");
        QTRY_COMPARE(rowOf(user.find<Table>("scores"), 0), (QStringList{"em", "61.5"}));
        QTRY_COMPARE(rowOf(user.find<Table>("resultFiles"), 0).value(1), "predictions on squad");
        user.window.page()->tabs()->showTab("efficiency");
        QVERIFY(user.text("efficiencySummary").startsWith("About 100% of its 1 min went into training"));
    }

    void showsCompletionsAsATableAndListsParquetFiles() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 5));
        sandbox.write(
            "run/completions.jsonl",
            "{\"step\": [\"4\"], \"prompt\": [\"<b>2+2\"], \"completion\": [\"four\"], \"Accuracy\": [1.0]}\n");
        sandbox.write("run/completions/completions_00004.parquet", "PAR1");
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        user.window.page()->tabs()->showTab("texts");
        const QAbstractItemModel* table = user.find<QTreeView>("loggedTable")->model();
        QStringList cells;
        for (int column = 0; column < table->columnCount(); ++column)
            cells += table->index(0, column).data().toString();
        QCOMPARE(cells, (QStringList{"4", "<b>2+2", "four", "1"}));
        QCOMPARE(table->headerData(3, Qt::Horizontal), "Accuracy");
        user.find<QListWidget>("textTags")->setCurrentRow(1);
        QVERIFY(user.find<QPlainTextEdit>("textBody")->toPlainText().endsWith("completions_00004.parquet"));
    }
};

REGISTER_TEST(HealthWindowTest);

} // namespace
} // namespace tw::test

#include "health_window_test.moc"
