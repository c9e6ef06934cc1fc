#include "support/registry.h"
#include "widgets/driver.h"

#include <QLineEdit>
#include <QPushButton>

namespace tw::test {
namespace {

std::shared_ptr<RunSummary> summaryNamed(const QString& name, State state) {
    auto run = std::make_shared<RunSummary>();
    run->name = name;
    run->runDir = '/' + name;
    run->status.state = state;
    return run;
}

QStringList visibleTabs(const FakeDriver& user) {
    QStringList names;
    for (const TabGroup& group : tabGroups()) {
        if (user.hasTab(group.name))
            names += group.name;
    }
    return names;
}

/// How the window answers the engine's signals, and which commands it sends. No time passes in these tests.
class ShellTest : public QObject {
    Q_OBJECT
private slots:
    void aComparisonHasOnlyTheTabsThatCanShowIt() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const QString dpo = sandbox.copyRun("swift-dpo");
        user.publish(sandbox.copyRun("swift-kto"));
        QVERIFY(user.open(dpo));
        RunTabs* tabs = user.window.page()->tabs();
        tabs->showTab("health");
        user.find<Actions>()->compareAll->trigger();
        QCOMPARE(user.engine.sent<command::Watch>().last().ids.size(), 2);
        QCOMPARE(visibleTabs(user), (QStringList{"charts", "arguments"}));
        tabs->showTab("health");
        QCOMPARE(tabs->currentTab(), "overview");
        QCOMPARE(user.window.page()->shown(), nullptr);
        QVERIFY(user.open(dpo));
        QVERIFY(visibleTabs(user).contains("health"));
    }

    void stopIsOffWhileTheFilterHidesEveryRow() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        for (const char* name : {"a", "b"})
            user.engine.publishRun(localId(name), summaryNamed(name, State::Running));
        user.find<Actions>()->compareAll->trigger();
        QVERIFY(user.find<QPushButton>("stopCompared")->isEnabled());
        user.find<QLineEdit>("sheetFilter")->setText("no such run");
        QVERIFY(!user.find<QPushButton>("stopCompared")->isEnabled());
    }

    void aSummaryIsShownUntilItsDetailArrives() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const SummaryPtr summary = summaryNamed("a", State::Finished);
        user.engine.publishRun(localId("a"), summary);
        emit user.engine.opened({localId("a")});
        QCOMPARE(user.engine.sent<command::Watch>().last().ids, RunIds{localId("a")});
        user.window.page()->tabs()->showTab("health");
        QCOMPARE(user.state(), "Finished");
        QCOMPARE(user.text("checksNote"), u"Reading…");
        QVERIFY(!user.find<Actions>()->copyReport->isEnabled());
        user.find<Actions>()->pause->trigger(); // A pause does not hold back the first detail.
        user.engine.publishRun(localId("a"), std::make_shared<RunDetail>(*summary));
        QCOMPARE(user.text("checksNote"), "");
        QVERIFY(user.find<Actions>()->copyReport->isEnabled());
    }

    void openedRunsAreComparedOnceAllAreKnown() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        user.engine.isLooking = true;
        user.window.comparison()->compareOpened();
        emit user.engine.opened({localId("a")});
        emit user.engine.opened({localId("b"), localId("a")});
        QCOMPARE(user.engine.sent<command::Watch>().size(), 0);
        user.engine.isLooking = false;
        emit user.engine.looked();
        QCOMPARE(user.engine.sent<command::Watch>().last().ids, (RunIds{localId("a"), localId("b")}));
    }

    void aPendingStopIsShownAndCanBeCalledOff() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const auto run = summaryNamed("a", State::Running);
        run->task = Task{.id = {7}, .isOwn = true};
        user.engine.guard.afterCheckpoint = true;
        user.engine.publishRun(localId("a"), run);
        emit user.engine.opened({localId("a")});
        auto* banner = user.find<Banner>("pendingStop");
        QVERIFY(banner->isVisible());
        user.engine.guard = {};
        emit banner->actionClicked();
        const auto sent = user.engine.sent<command::SetGuard>();
        QCOMPARE(sent.size(), 1);
        QCOMPARE(sent[0].task.pid, 7);
        QVERIFY(!sent[0].rules.afterCheckpoint);
        QVERIFY(!banner->isVisible());
    }

    void aNoteStaysWithItsPage() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const Task task{.id = {7}, .runDir = "a"};
        for (const char* name : {"a", "b"})
            user.engine.publishRun(localId(name), summaryNamed(name, State::Stopped));
        emit user.engine.opened({localId("a")});
        emit user.engine.stopFinished(task, {}, "GPU 0 is free.");
        const auto* banner = user.find<Banner>("notice");
        QVERIFY(banner->isVisible());
        emit user.engine.opened({localId("b")});
        QVERIFY(!banner->isVisible());
    }

    void aClickedNoticeShowsItsRun() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        for (const char* name : {"a", "b"})
            user.engine.publishRun(localId(name), summaryNamed(name, State::Failed));
        user.window.showMinimized();
        emit user.engine.noticeClicked(localId("b"));
        QVERIFY(!user.window.isMinimized());
        QCOMPARE(user.window.windowTitle(), u"b — Trainwatch");
        emit user.engine.noticeClicked(localId("forgotten"));
        QCOMPARE(user.text("runName"), "b");
    }
};

REGISTER_TEST(ShellTest);

} // namespace
} // namespace tw::test

#include "shell_test.moc"
