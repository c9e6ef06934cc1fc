#include "jobs/run_wording.h"
#include "support/registry.h"
#include "widgets/fleet.h"

#include <QAbstractItemModelTester>
#include <QMenu>

namespace tw::test {
namespace {

class SideListTest : public QObject {
    Q_OBJECT
private slots:
    void keepsItsOrderAndItsFoldedProjects() {
        const Sandbox sandbox;
        {
            FleetDriver user(sandbox);
            const QAbstractItemModelTester tester(user.find<RunListModel>());
            user.add("old", Verdict::Healthy, "Zoo");
            user.add("new", Verdict::Finished, "Zoo");
            user.add("only", Verdict::Healthy, "chat");
            QCOMPARE(user.rowsOf("runList"), "chat, only, Zoo, new, old");
            const auto later = user.make("old", Verdict::Failed, "Zoo");
            later->startedMs += 3'600'000;
            user.show(later);
            QCOMPARE(user.rowsOf("runList"), "chat, only, Zoo, new, old");
            user.clickRun("only");
            user.clickRun("Zoo");
            QCOMPARE(user.rowsOf("runList"), "chat, only, Zoo");
            QCOMPARE(user.window.windowTitle(), u"only — Trainwatch");
            user.window.savePreferences();
            QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).foldedProjects, QStringList{"Zoo"});
        }
        FleetDriver user(sandbox);
        user.add("new", Verdict::Finished, "Zoo");
        QCOMPARE(user.rowsOf("runList"), "Zoo");
        emit user.engine.noticeClicked(FleetDriver::idOf("new"));
        QCOMPARE(user.rowsOf("runList"), "Zoo, new");
    }

    void aSweepIsOneRowThatOpensItsComparison() {
        const Sandbox sandbox;
        FleetDriver user(sandbox);
        for (int number = 1; number <= 4; ++number) {
            const auto run = user.make(u"grid/%1"_s.arg(number), Verdict::Finished);
            run->sweep = "/models/grid";
            run->bestEvalLoss = 1.0 / number;
            user.show(run);
        }
        QCOMPARE(user.rowsOf("runList"), "chat, grid");
        QCOMPARE(user.rowNamed("grid").data(Qt::AccessibleDescriptionRole), u"Folded · 4 runs · best eval 0.250"_s);
        user.clickRun("grid");
        QCOMPARE(user.engine.sent<command::Watch>().last().ids.size(), 4);
        QCOMPARE(user.window.windowTitle(), u"grid — Trainwatch");
        QTest::keyClick(user.find<RunList>(), Qt::Key_Right);
        QCOMPARE(user.rowsOf("runList"), "chat, grid, grid/4, grid/3, grid/2, grid/1");
        user.clickRun("grid/2", Qt::ControlModifier);
        QCOMPARE(user.engine.sent<command::Watch>().last().ids.size(), 3);
        user.clickRun("grid/2");
        QCOMPARE(user.engine.sent<command::Watch>().last().ids, RunIds{FleetDriver::idOf("grid/2")});
    }

    void aNameNoteAndTagsAreKeptAndFound() {
        const Sandbox sandbox;
        {
            Driver user(sandbox);
            QVERIFY(user.open(sandbox.copyRun("swift-kto")));
            QVERIFY(user.open(sandbox.copyRun("swift-dpo")));
            QTest::keyClick(&user.window, Qt::Key_F2);
            user.find<QLineEdit>("nameField")->setText(" <b>base ");
            user.find<QLineEdit>("noteField")->setText("Cleaned pairs");
            user.find<QLineEdit>("tagsField")->setText("#paper, v2 paper");
            user.find<QComboBox>("projectField")->setEditText("release");
            user.click("saveNote");
            QTRY_COMPARE(user.window.windowTitle(), u"<b>base — Trainwatch");
            QTRY_COMPARE(user.text("runProject"), "release");
        }
        Driver user(sandbox);
        QTRY_VERIFY(user.window.hasLoaded());
        QVERIFY(user.rowNamed("<b>base")
                    .data(Qt::AccessibleDescriptionRole)
                    .toString()
                    .endsWith("Cleaned pairs #paper #v2"));
        auto* search = user.find<QLineEdit>("runSearch");
        QTest::keyClick(&user.window, Qt::Key_K, Qt::ControlModifier);
        QVERIFY(search->hasFocus());
        QTest::keyClicks(search, "PAIRS #v2\r");
        QCOMPARE(user.find<RunListModel>()->rowCount(), 2);
        QCOMPARE(user.window.windowTitle(), u"<b>base — Trainwatch");
        search->setText(sandbox.copyRun("swift-traceback"));
        QTest::keyClick(search, Qt::Key_Return);
        QTRY_COMPARE(user.window.windowTitle(), u"swift-traceback · v0 — Trainwatch");
    }

    void foldsToARailInANarrowWindow() {
        const Sandbox sandbox;
        FleetDriver user(sandbox);
        user.add("a", Verdict::Finished);
        const auto* panel = user.find<SidePanel>();
        user.window.resize(1024, 640);
        QTRY_VERIFY(!panel->isVisible());
        QCOMPARE(user.find<QWidget>("sideRail")->width(), 48);
        QVERIFY(user.find<QWidget>("railLanguage")->isVisible() && user.find<QWidget>("railWatching")->isVisible());
        user.click("railList");
        settleLayouts();
        user.clickRun("a");
        QVERIFY(!panel->isVisible());
        QCOMPARE(user.window.windowTitle(), u"a — Trainwatch");
        QTest::keyClick(&user.window, Qt::Key_K, Qt::ControlModifier);
        QVERIFY(panel->isVisible());
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Escape);
        QVERIFY(!panel->isVisible());
        user.window.resize(1440, 900);
        QTRY_VERIFY(panel->isVisible());
        QTest::keyClick(&user.window, Qt::Key_B, Qt::ControlModifier);
        QVERIFY(!panel->isVisible());
        QTest::keyClick(&user.window, Qt::Key_F10);
        QVERIFY(user.find<Actions>()->mainMenu()->isVisible());
    }

    void theFootSaysWhoWatchesAndSwitchesIt() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const auto* mark = user.find<QToolButton>("watching");
        QCOMPARE(mark->text(), "Watching while open");
        mark->menu()->actions().last()->trigger();
        QCOMPARE(user.engine.sent<command::StartWatcher>().size(), 1);
        user.engine.publishWatcher({.pid = 7}, false);
        QCOMPARE(mark->text(), "Watching in the background");
        mark->menu()->actions().last()->trigger();
        QCOMPARE(user.engine.sent<command::EndWatcher>().size(), 1);
    }

    void datesAreShorterTheNearerTheyAre() {
        const QDateTime now({2026, 12, 29}, {9, 12});
        QStringList dates;
        for (const int days : {0, 1, 6, 7, 400})
            dates += shortDate(now.addDays(-days).toMSecsSinceEpoch(), now);
        QCOMPARE(dates.join(", "), "09:12, Mon, Wed, 22 Dec, 2025-11-24");
        QCOMPARE(shortMoment(now.addDays(1).toMSecsSinceEpoch(), now), "Wed 09:12");
    }
};

REGISTER_TEST(SideListTest);

} // namespace
} // namespace tw::test

#include "side_list_test.moc"
