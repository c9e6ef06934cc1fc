#include "analysis/verdicts.h"
#include "jobs/task_picker.h"
#include "shell/stop_dialog.h"
#include "support/registry.h"
#include "widgets/driver.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QClipboard>
#include <QPushButton>
#include <QTreeWidget>

namespace tw::test {
namespace {

JobOptions jobIn(const QString& folder, const QString& command = "sft") {
    return {.arguments = {command, "--model", "Qwen/tiny", "--output_dir", folder}};
}

class TasksWindowTest : public QObject {
    Q_OBJECT
private slots:
    void theDropdownListsTasksAndKeepsTheUsersChoice() {
        const Sandbox sandbox;
        const Job older(sandbox, jobIn("older"));
        const Job newer(sandbox, jobIn("newer", "rlhf"));
        const Driver user(sandbox);
        auto* picker = user.find<TaskPicker>();
        user.clickRun(u"newer · v0"_s);
        QCOMPARE(picker->currentText(), u"newer · v0");
        QVERIFY(user.pickedTask().contains(u" · DPO · tiny · pid %1 · started"_s.arg(newer.pids().first())));

        QTest::mouseClick(picker, Qt::LeftButton);
        QTRY_VERIFY(picker->view()->isVisible());
        QTest::keyClick(picker->view(), Qt::Key_Down);
        QTest::keyClick(picker->view(), Qt::Key_Return);
        QTRY_COMPARE(user.text("runName"), u"older · v0");
        const Job newest(sandbox, jobIn("newest"));
        user.find<Actions>()->refresh->trigger();
        QTRY_COMPARE(picker->count(), 3);
        QCOMPARE(picker->currentIndex(), 2);
        QCOMPARE(user.text("runName"), u"older · v0");
        QTRY_COMPARE(user.cards().value(0) ? user.cards()[0]->absence() : QString(), "No validation set");
        user.click("copyCommand");
        QVERIFY(QApplication::clipboard()->text().endsWith("swift sft --model Qwen/tiny --output_dir older"));
    }
    void followsATaskFromBeforeItHasAFolderAndCanPause() {
        const Sandbox sandbox;
        const Driver user(sandbox);
        QTRY_COMPARE(user.text("emptyTitle"), "No job is running. New ones appear here.");
        const Job job(sandbox, {.variables = {{"STANDIN_GATE", sandbox.path("gate")}}});
        QTRY_COMPARE(user.state(), "Starting");
        sandbox.write("gate", {});
        QTRY_COMPARE(user.text("runName"), u"out · v0");
        QTRY_COMPARE(user.state(), "Running");
        QCOMPARE(user.find<RunListModel>()->listedIds().size(), 1);
        QTRY_VERIFY(user.find<LogView>()->rowCount() > 0);
        user.find<Actions>()->pause->trigger();
        const QString step = user.text("stepFigure");
        const auto latestStep = [&] { return user.engine.snapshots().first()->step; };
        const auto stepAtPause = latestStep();
        QTRY_VERIFY(latestStep() > stepAtPause);
        QCOMPARE(user.text("stepFigure"), step);
        user.find<Actions>()->pause->trigger();
        QTRY_VERIFY(user.text("stepFigure") != step);
    }
    void stopAsksCountsDownAndKeepsTheRun() {
        const Sandbox sandbox;
        const Job neighbour(sandbox, jobIn("lr1e-5-long"));
        JobOptions options = jobIn("lr1e-5");
        options.variables = {{"NPROC_PER_NODE", "2"}, {"STANDIN_STUBBORN", "1"}};
        const Job target(sandbox, options);
        const Driver user(sandbox);
        user.clickRun(u"lr1e-5 · v0"_s);
        user.click("stop");
        for (const qint64 pid : target.pids())
            QCOMPARE(user.find<QTreeWidget>("stopProcesses")
                         ->findItems(QString::number(pid), Qt::MatchExactly | Qt::MatchRecursive)
                         .size(),
                     1);
        QTest::keyClick(user.find<StopDialog>(), Qt::Key_Return); // The default is to cancel.
        QTRY_VERIFY(!user.window.findChild<StopDialog*>());
        QCOMPARE(target.pids().size(), 6);

        user.click("stop");
        user.click("confirmStop");
        QTRY_COMPARE(target.pids().size(), 4);
        QTRY_VERIFY(user.find<QPushButton>("confirmStop")->isEnabled());
        QVERIFY(user.text("stopExplanation").contains("Forcing in"));
        user.click("confirmStop");
        QTRY_COMPARE(user.state(), "Stopped");
        QCOMPARE(user.text("runName"), u"lr1e-5 · v0");
        QCOMPARE(target.pids().size(), 0);
        QCOMPARE(neighbour.pids().size(), 3);
        QVERIFY(!user.cards().isEmpty());
        QVERIFY(!user.find<QPushButton>("stop")->isEnabled());
    }
    void otherUsersTasksSitBehindASwitch_data() {
        QTest::addColumn<bool>("isRoot");
        QTest::newRow("user") << false;
        QTest::newRow("root") << true;
    }
    void otherUsersTasksSitBehindASwitch() {
        QFETCH(bool, isRoot);
        const Sandbox sandbox;
        const Job job(sandbox);
        const QString owner = sandbox.host->currentUser().name;
        sandbox.host->pretendedUser = User{54321, "someone", isRoot};
        const Driver user(sandbox);
        QTRY_COMPARE(user.text("emptyTitle"), "Only other users are training here.");
        QCOMPARE(user.find<TaskPicker>()->count(), 0);
        user.click("emptyAction");
        QCOMPARE(user.find<TaskPicker>()->count(), 1);
        emit user.find<TaskPicker>()->activated(0);
        QVERIFY(user.pickedTask().contains(owner));
        QTRY_COMPARE(user.state(), "Running");
        user.click("stop");
        if (isRoot) {
            QVERIFY(user.find<StopDialog>()->findChild<QCheckBox*>()->text().contains(owner));
            QVERIFY(!user.find<QPushButton>("confirmStop")->isEnabled());
        } else {
            QVERIFY(user.find<Banner>("notice")->text().contains("belongs to " + owner));
            QVERIFY(!user.window.findChild<StopDialog*>());
        }
    }
    void stopSaysWhyItCannotReachAnotherNode() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10, 1, double(QDateTime::currentSecsSinceEpoch() - 20)));
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QCOMPARE(user.state(), "Running");
        user.click("stop");
        QVERIFY(user.find<Banner>("notice")->text().contains("cannot be stopped from here"));
    }
    void theDemoIsAnOrdinaryTask() {
        const Sandbox sandbox;
        const auto restore = qScopeGuard([old = QDir::tempPath()] { qputenv("TMPDIR", old.toUtf8()); });
        qputenv("TMPDIR", sandbox.path().toUtf8());
        {
            Driver user(sandbox);
            user.window.opener()->startDemo(true);
            QTRY_VERIFY(user.window.hasLoaded()); // The moment of a screenshot.
            QVERIFY(user.window.page()->shown()->lossStep >= 260);
            QVERIFY(user.window.page()->shown()->runDir.contains("output/dpo-demo/v0-"));
            QStringList verdicts;
            for (const SummaryPtr& run : user.engine.snapshots())
                verdicts += verdictOf(*run).name();
            QCOMPARE(verdicts.join(' '), "healthy too_early ruined");
            QTRY_VERIFY(user.cards().size() >= 6);
            QTRY_VERIFY(user.pickedTask().contains(u" · Demo · DPO"));
        }
        QCOMPARE(sandbox.host->processes()->all().size(), 0);
        QVERIFY(RunStore(sandbox.path("state/runs.json")).load().catalog.runs.isEmpty());
    }
};

REGISTER_TEST(TasksWindowTest);

} // namespace
} // namespace tw::test

#include "tasks_window_test.moc"
