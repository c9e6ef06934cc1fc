#include "driver.h"
#include "settings/settings_dialog.h"
#include "shell/close_question.h"
#include "support/registry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace tw::test {
namespace {

class WatchingWindowTest : public QObject {
    Q_OBJECT
private slots:
    void closingAsksOnceWhetherToGoOnWatching_data() {
        QTest::addColumn<int>("starts");
        QTest::newRow("goOnWatching") << 1;
        QTest::newRow("stopWatching") << 0;
    }
    void closingAsksOnceWhetherToGoOnWatching() {
        QFETCH(const int, starts);
        const Sandbox sandbox;
        for (const bool isFirstTime : {true, false}) {
            FakeDriver user(sandbox);
            new CloseQuestion(&user.window, &user.engine, user.find<PreferenceStore>());
            user.engine.publishTasks({{.id = {7, 7}, .isOwn = true}});
            QCOMPARE(user.window.close(), !isFirstTime);
            if (isFirstTime)
                user.click(QTest::currentDataTag());
            QVERIFY(!user.window.isVisible());
            QCOMPARE(user.engine.sent<command::StartWatcher>().size(), starts);
            QTRY_VERIFY(Preferences::load(sandbox.path("state/settings.ini")).watchOnClose != WatchOnClose::Ask);
        }
    }
    void closingAsksNothingIfNothingIsLeftUnwatched() {
        const Sandbox sandbox;
        for (const bool hasWatcher : {true, false}) {
            FakeDriver user(sandbox);
            new CloseQuestion(&user.window, &user.engine, user.find<PreferenceStore>());
            user.engine.publishTasks(
                {{.id = {7, 7}, .isOwn = hasWatcher}, {.id = {8, 8}, .isOwn = true, .isDemo = true}});
            user.engine.publishWatcher({hasWatcher ? 5 : 0}, true);
            QVERIFY(user.window.close());
        }
    }
    void settingsStartAndEndTheWatcher() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        user.find<Actions>()->settings->trigger();
        QVERIFY(!user.find<QCheckBox>("settingAtLogin")->isChecked());
        user.find<QPushButton>("switchWatcher")->click();
        QCOMPARE(user.engine.sent<command::StartWatcher>().size(), 1);
        user.engine.publishWatcher({4321, 1}, true);
        QVERIFY(user.text("watcherStatus").contains("4321"));
        user.find<QPushButton>("switchWatcher")->click();
        QCOMPARE(user.engine.sent<command::EndWatcher>().size(), 1);
        user.find<QComboBox>("settingOnClose")->setCurrentIndex(int(WatchOnClose::No));
        user.click("saveSettings");
        QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).watchOnClose, WatchOnClose::No);
    }
    void aRuleIsAddedFromItsRun() {
        const Sandbox sandbox;
        const RuleStore store(sandbox.path("state/rules.json"));
        QVERIFY(store.change({{UserRule::MetricAbove, "old", 1}}, {}).isSaved);
        FakeDriver user(sandbox);
        const QString run =
            parentOf(sandbox.write(kEventFile, lossRecords(1, 5, 1, double(QDateTime::currentSecsSinceEpoch() - 5))));
        QVERIFY(user.open(run));
        user.find<Actions>()->addRule->trigger();
        user.find<QToolButton>("removeRule")->click();
        user.find<QLineEdit>("ruleCount")->setText("4");
        user.click("addDeviceRule");
        user.find<QLineEdit>("ruleLimit")->setText("half");
        user.click("saveSettings");
        QVERIFY(user.find<Banner>("ruleMistake")->isVisible());
        user.find<QLineEdit>("ruleLimit")->setText("0.5");
        user.click("saveSettings");
        QCOMPARE(store.load().rules,
                 (QList<UserRule>{{UserRule::FreeDevices, {}, 4}, {UserRule::MetricBelow, "loss", 0.5, run}}));
        QTRY_VERIFY(executor().isIdle()); // The preferences are saved on another thread.
    }
};

REGISTER_TEST(WatchingWindowTest);

} // namespace
} // namespace tw::test

#include "watching_window_test.moc"
