#include "shell/stacks_dialog.h"
#include "shell/stop_dialog.h"
#include "support/registry.h"
#include "widgets/fleet.h"

#include <QAbstractItemModelTester>
#include <QMenu>

namespace tw::test {
namespace {

/// Waits until the job offers that action, and takes it by keyboard.
bool pressSpaceOn(const Driver& user, const QString& name, const QString& action) {
    const auto isOffered = [&] {
        return user.rowNamed(name, "jobList").data(Qt::AccessibleDescriptionRole).toString().endsWith(action);
    };
    if (!QTest::qWaitFor(isOffered, 30'000))
        return false;
    user.find<JobsView>()->setCurrentIndex(user.rowNamed(name, "jobList"));
    QTest::keyClick(user.find<JobsView>(), Qt::Key_Space);
    return true;
}

class JobsPageTest : public QObject {
    Q_OBJECT
private slots:
    void startsOnTheOnlyTaskOrElseOnAllJobs_data() {
        QTest::addColumn<int>("tasks");
        QTest::addColumn<QString>("tab");
        QTest::addColumn<QString>("page");
        QTest::newRow("none") << 0 << ""
                              << "All jobs";
        QTest::newRow("one") << 1 << ""
                             << "job0";
        QTest::newRow("two") << 2 << ""
                             << "All jobs";
        QTest::newRow("asked for jobs") << 1 << "jobs"
                                        << "All jobs";
        QTest::newRow("asked for a tab") << 2 << "health"
                                         << "job0";
        QTest::newRow("asked for a tab of an old run") << 0 << "health"
                                                       << "old";
    }
    void startsOnTheOnlyTaskOrElseOnAllJobs() {
        QFETCH(const int, tasks);
        QFETCH(const QString, tab);
        QFETCH(const QString, page);
        const Sandbox sandbox;
        FleetDriver user(sandbox);
        user.engine.isLooking = true;
        user.window.startOn(tab);
        user.add("old", Verdict::Finished);
        for (int task = 0; task < tasks; ++task)
            user.add(u"job%1"_s.arg(task), Verdict::Healthy);
        if (tab == "jobs")
            emit user.engine.opened({FleetDriver::idOf("old")});
        user.engine.isLooking = false;
        emit user.engine.looked();
        QCOMPARE(user.find<TopBar>()->title(), page);
        user.add("later", Verdict::Healthy);
        QCOMPARE(user.find<TopBar>()->title(), page);
    }

    void groupsTheJobsAndSumsThemUp() {
        const Sandbox sandbox;
        FleetDriver user(sandbox);
        const QAbstractItemModelTester tester(user.find<JobsModel>());
        user.click("allJobs");
        user.add("good", Verdict::Healthy);
        QCOMPARE(user.text("jobsTitle"), "You can walk away");
        user.add("young", Verdict::TooEarly);
        QCOMPARE(user.text("jobsTitle"), "No job needs you");
        QCOMPARE(user.text("jobsSentences"), "Running: 1 healthy, 1 too early to tell.");
        user.add("nan", Verdict::Ruined);
        user.add("dead", Verdict::Failed);
        user.add("waits", Verdict::Queued);
        user.add("done", Verdict::Finished);
        const auto old = user.make("old", Verdict::Failed);
        old->lastSignMs = 1;
        user.show(old);
        const auto theirs = user.make("theirs", Verdict::Ruined);
        theirs->task->isOwn = false;
        user.show(theirs);
        QCOMPARE(user.rowsOf("jobList"),
                 "Needs attention, nan, dead, Running, young, good, Queued, waits, Ended since you last looked, done");
        QCOMPARE(user.text("jobsTitle"), "2 jobs need you");
        QCOMPARE(user.find<QAbstractButton>("allJobs")->accessibleDescription(), "2 need you");

        user.find<SegmentedControl>("whoseJobs")->findChildren<QAbstractButton*>().last()->click();
        QVERIFY(user.engine.sent<command::ListOtherUsers>().last().lists);
        settleLayouts();
        const qint64 beforeMs = QDateTime::currentMSecsSinceEpoch();
        user.clickButtonOf("Ended since you last looked");
        QCOMPARE(user.rowsOf("jobList"), "Needs attention, nan, Running, theirs, young, good, Queued, waits");
        QTRY_VERIFY(Preferences::load(sandbox.path("state/settings.ini")).lookedMs >= beforeMs);
        const auto silent = user.make("good", Verdict::Finished);
        silent->lastSignMs = 1; // Its host's clock is wrong, but it was seen running.
        user.show(silent);
        QVERIFY(user.rowsOf("jobList").endsWith("Ended since you last looked, good"));
    }

    void aJobThatHungBeforeTheLastLookAndEndedAfterItIsNews() {
        const Sandbox sandbox;
        {
            FleetDriver user(sandbox);
            user.click("allJobs");
            user.add("hung", Verdict::Stalled);
            user.add("done", Verdict::Finished);
            user.clickButtonOf("Ended since you last looked");
            QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).liveAtLook.size(), 1);
        }
        FleetDriver user(sandbox);
        const auto ended = user.make("hung", Verdict::Finished);
        ended->lastSignMs = 1;
        user.show(ended);
        QCOMPARE(user.rowsOf("jobList"), "Ended since you last looked, hung");
    }

    void rowsNeverMoveUnderThePointer() {
        const Sandbox sandbox;
        FleetDriver user(sandbox);
        const QAbstractItemModelTester tester(user.find<JobsModel>());
        user.click("allJobs");
        for (const char* name : {"a", "b", "c"})
            user.add(name, Verdict::Healthy);
        auto* view = user.find<JobsView>();
        const QRect place = view->visualRect(user.rowNamed("b", "jobList"));
        QMouseEvent move(QEvent::MouseMove, place.center(), view->mapToGlobal(place.center()), {}, {}, {});
        QApplication::sendEvent(view->viewport(), &move);
        user.add("a", Verdict::Ruined);
        user.engine.removeRun(FleetDriver::idOf("c"));
        user.add("d", Verdict::Healthy);
        QCOMPARE(user.rowsOf("jobList"), "Running, No longer listed, b, a, Just arrived, d");
        QCOMPARE(view->visualRect(user.rowNamed("b", "jobList")), place);
        QVERIFY(!view->buttonBox(user.rowNamed("a", "jobList")).isEmpty());
        QCOMPARE(user.text("jobsTitle"), "1 job needs you");
        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(view->viewport(), &leave);
        QCOMPARE(user.rowsOf("jobList"), "Needs attention, a, Running, d, b");
    }

    void eachJobInTroubleOffersItsAction() {
        const Sandbox sandbox;
        FleetDriver user(sandbox);
        user.click("allJobs");
        user.add("lost", Verdict::Unknown);
        user.clickButtonOf("lost");
        QCOMPARE(user.engine.sent<command::Reconnect>().size(), 1);

        user.add("risky", Verdict::AtRisk);
        user.clickButtonOf("risky");
        user.show(std::make_shared<RunDetail>(*user.make("risky", Verdict::AtRisk)));
        QCOMPARE(user.window.windowTitle(), u"risky — Trainwatch");
        QCOMPARE(user.window.page()->tabs()->currentTab(), "health");

        QTest::keyClick(&user.window, Qt::Key_Home, Qt::AltModifier);
        const auto hung = user.make("hung", Verdict::Stalled);
        hung->task->processes += Process{.id = hung->task->id};
        user.show(std::make_shared<RunDetail>(*hung));
        user.clickButtonOf("hung");
        QVERIFY(user.find<StacksDialog>()->isVisible());
        QCOMPARE(user.engine.sent<command::DumpStacks>().last().run->name, "hung");
    }

    void aJobIsStoppedWithoutLeavingThePage() {
        const Sandbox sandbox;
        const Job bad(sandbox, {.arguments = {"sft", "--output_dir", "bad"}});
        const Driver user(sandbox);
        user.click("allJobs");
        sandbox.write("nan", {});
        QVERIFY(pressSpaceOn(user, u"bad · v0"_s, u"Stop…"_s));
        user.click("stopAfterCheckpoint");
        QVERIFY(user.find<Banner>("pendingStop")->isVisible());
        emit user.find<Banner>("pendingStop")->actionClicked();
        user.click("allJobs");
        QTRY_VERIFY(!user.window.findChild<StopDialog*>());
        QVERIFY(pressSpaceOn(user, u"bad · v0"_s, u"Stop…"_s));
        user.click("confirmStop");
        QTRY_COMPARE(user.text("jobsTitle"), "No job is running");
        QVERIFY(bad.pids().isEmpty() && user.find<JobsView>()->isVisible());
    }

    void aNightsFailureLeadsToItsLogOrItsResumeCommand() {
        const Sandbox sandbox;
        sandbox.write("state/settings.ini", "[General]\nlooked_ms=1740000000000\n");
        const QString good = sandbox.copyRun("swift-dpo");
        const QString bad = sandbox.copyRun("swift-traceback");
        const auto remember = [&](RunCatalog& catalog) {
            catalog.remember({good, {}});
            catalog.remember({bad, {}});
        };
        QVERIFY(RunStore(sandbox.path("state/runs.json")).update({remember}).problems.isEmpty());
        const QString name = u"swift-traceback · v0"_s;
        {
            const Driver user(sandbox);
            QTRY_VERIFY(user.rowNamed(u"swift-dpo · v0"_s, "jobList").isValid());
            QVERIFY(pressSpaceOn(user, name, "Show the log"));
            QVERIFY(user.waitUntilShown());
            QTRY_VERIFY(user.copyFromLog().contains("can't allocate memory"));
        }
        const QString checkpoint =
            sandbox.writeCheckpoint(QDir(sandbox.path()).relativeFilePath(bad) + "/checkpoint-20");
        const Driver user(sandbox);
        QVERIFY(pressSpaceOn(user, name, "Copy resume command"));
        QTRY_VERIFY(QApplication::clipboard()->text().endsWith(checkpoint + '\''));
        QVERIFY(user.find<JobsView>()->isVisible());
    }

    void anEmptyPageSaysWhyAndOffersOneAction() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const auto note = [&user] {
            return user.text("emptyTitle") + ' ' + user.find<QPushButton>("emptyAction")->text();
        };
        user.engine.isLooking = true;
        user.engine.hostStatuses["box"] = {};
        emit user.engine.hostsChanged();
        QCOMPARE(note(), u"Connecting to your hosts… Show the hosts…");
        user.engine.hostStatuses["box"].hasAnswered = true;
        emit user.engine.hostsChanged();
        QCOMPARE(note(), u"Looking for jobs… Open a folder…");
        user.engine.isLooking = false;
        emit user.engine.looked();
        QCOMPARE(note(), "No job is running. New ones appear here. Play the demo");
        user.engine.publishTasks({Task{.id = {7}, .isOwn = false}});
        QCOMPARE(note(), "Only other users are training here. Show their jobs");
        user.click("emptyAction");
        QVERIFY(user.engine.sent<command::ListOtherUsers>().last().lists);
    }

    void theDropdownAndTheTrayShowTheSameVerdicts() {
        const Sandbox sandbox;
        FleetDriver user(sandbox);
        user.click("allJobs");
        const auto* tray = user.find<Tray>();
        const auto hasBadge = [tray] {
            const QColor colour = tray->icon().pixmap(64).toImage().pixelColor(44, 3);
            return colour.alpha() > 0 && colour.red() > 3 * colour.blue();
        };
        user.add("good", Verdict::Healthy);
        QVERIFY(!hasBadge());
        const auto run = user.make("bad", Verdict::Ruined);
        run->alias = "R&D";
        user.show(run);
        QVERIFY(hasBadge());
        QCOMPARE(tray->toolTip(), "Trainwatch\n2 runs in progress\n1 job needs you");
        QCOMPARE(tray->menu()->actions().at(0)->text(), u"R&&D · Ruined");
        QCOMPARE(tray->menu()->actions().at(1)->text(), u"good · Healthy");
        user.window.setWindowState(Qt::WindowMaximized | Qt::WindowMinimized);
        tray->menu()->actions().at(0)->trigger();
        QCOMPARE(user.window.windowState() & ~Qt::WindowActive, Qt::WindowMaximized);
        QCOMPARE(user.window.windowTitle(), u"R&D — Trainwatch");
        QCOMPARE(user.find<TaskPicker>()->currentText(), "R&D");
        QVERIFY(user.find<TaskPicker>()->currentData(Qt::AccessibleDescriptionRole).toString().startsWith("Ruined"));
    }
};

REGISTER_TEST(JobsPageTest);

} // namespace
} // namespace tw::test

#include "jobs_page_test.moc"
