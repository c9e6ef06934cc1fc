#include "driver.h"
#include "settings/settings_dialog.h"
#include "settings/webhook_card.h"
#include "shell/tray.h"
#include "support/fake_engine.h"
#include "support/mock_service.h"
#include "support/registry.h"
#include "theme/banner.h"
#include "theme/theme.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTabBar>

namespace tw::test {
namespace {

/// The dialog, open on a store of its own.
class OpenNotifications {
public:
    explicit OpenNotifications(const QString& path) : dialog({}, NotifyStore(path)) {
        dialog.findChild<QTabBar*>()->setCurrentIndex(1);
        dialog.show();
        (void)QTest::qWaitForWindowActive(&dialog);
    }

    template <typename Widget>
    [[nodiscard]] Widget* find(const QString& name = {}, int card = 0) const {
        const QWidget* parent =
            name == "saveSettings" ? static_cast<const QWidget*>(&dialog) : dialog.findChild<NotificationsPage*>();
        return parent->findChildren<Widget*>(name).at(card);
    }
    void click(const QString& name, int card = 0) const { find<QAbstractButton>(name, card)->click(); }
    [[nodiscard]] QString outcome(int card = 0) const { return find<QLabel>("webhookOutcome", card)->text(); }

    SettingsDialog dialog;
};

class SettingsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { Theme::apply(false); }
    void appliesAndKeepsTheGeneralSettingsOnlyOnSave() {
        const Sandbox sandbox;
        sandbox.write("state/notifications.json", R"({"version": 2})");
        const Driver user(sandbox);
        for (const bool saves : {false, true}) {
            user.find<Actions>()->settings->trigger();
            user.find<QComboBox>("settingLanguage")->setCurrentIndex(2);
            user.find<QComboBox>("settingTheme")->setCurrentIndex(2);
            user.find<QCheckBox>("settingOtherUsers")->click();
            user.find<QComboBox>("settingSmoothing")->setCurrentIndex(1);
            user.find<QDoubleSpinBox>("settingWeight")->setValue(0.5);
            user.find<QLineEdit>("settingTensorBoard")->setText(" /opt/tb ");
            QTest::keyClick(user.find<SettingsDialog>(), saves ? Qt::Key_Return : Qt::Key_Escape);
            QTRY_VERIFY(!user.window.findChild<SettingsDialog*>());
            QCOMPARE(currentLanguage() == Language::Chinese, saves);
            QCOMPARE(Theme::current().page.lightness() < 128, saves);
            QCOMPARE(user.find<Actions>()->otherUsers->isChecked(), saves);
        }
        setLanguage(Language::English);
        QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).tensorBoardProgram, "/opt/tb");
        QCOMPARE(Preferences::load(sandbox.path("state/settings.ini")).plots.smoothing, 0.5);
    }
    void addsRemovesAndSaves() {
        const Sandbox sandbox;
        const QString path = sandbox.write("store", readFile(dataPath("stored/notifications-1.json")));
        const Webhook kept = NotifyStore(path).load().settings.webhooks.at(1);
        OpenNotifications open(path);
        QVERIFY(!open.find<QCheckBox>()->isChecked());
        open.find<QCheckBox>()->click();
        open.click("addWebhook");
        const QString url = "https://open.feishu.cn/open-apis/bot/v2/hook/x";
        QVERIFY(!open.find<QLineEdit>("webhookKey", 2)->isVisible());
        QTest::keyClicks(QApplication::focusWidget(), url + ' ');
        QCOMPARE(open.find<QComboBox>({}, 2)->currentText(), "Automatic: Lark / Feishu");
        for (int press = 0; press < 2; ++press)
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
        QTest::keyClicks(QApplication::focusWidget(), "key");
        open.click("addWebhook"); // Left empty.
        const WebhookCard* last = open.find<WebhookCard>({}, 3);
        QTRY_COMPARE(last->visibleRegion().boundingRect(), last->rect());
        open.click("removeWebhook", 0);
        QCOMPARE(readFile(path), readFile(dataPath("stored/notifications-1.json")));
        open.click("saveSettings");
        QVERIFY(!open.dialog.isVisible());
        QCOMPARE(NotifyStore(path).load().settings, (NotifySettings{true, {kept, {url, "key"}}}));
    }
    void hidesSecretsUntilAsked() {
        OpenNotifications open(dataPath("stored/notifications-1.json"));
        const auto visibleText = [&open] {
            QString text;
            for (const QWidget* widget : open.dialog.findChildren<QWidget*>()) {
                const auto* edit = qobject_cast<const QLineEdit*>(widget);
                text += (edit ? edit->displayText() : widget->property("text").toString()) + widget->toolTip();
            }
            return text;
        };
        QVERIFY(!visibleText().contains("sample"));
        QVERIFY(!visibleText().contains("example"));
        open.click("webhookKeyReveal", 1);
        QVERIFY(visibleText().contains("SEC-sample"));
        QVERIFY(!visibleText().contains("example"));
        open.click("webhookKeyReveal", 1);
        QVERIFY(!visibleText().contains("sample"));
    }
    void theTestButtonUsesUnsavedValues() {
        const Sandbox sandbox;
        MockService lark({{200, R"({"code":19021,"msg":"<b>sign match fail"})"}, {200, R"({"code":0})"}});
        OpenNotifications open(sandbox.path("store"));
        for (int card = 0; card < 4; ++card) // The first is scrolled out of sight.
            open.click("addWebhook");
        open.find<QLineEdit>("webhookUrl")->setText(lark.url());
        open.find<QComboBox>()->setCurrentText("Lark / Feishu");
        open.click("testWebhook");
        open.click("testWebhook");
        QCOMPARE(open.outcome(), "Sending…");
        QTRY_COMPARE(open.outcome(), "The service refused the message (19021, <b>sign match fail).");
        auto* label = open.find<QLabel>("webhookOutcome");
        QCOMPARE(label->textFormat(), Qt::PlainText);
        QTRY_COMPARE(label->visibleRegion().boundingRect(), label->rect());
        QTRY_VERIFY(pixelsOf(label, Theme::current().danger) > 20);
        open.find<QLineEdit>("webhookKey")->setText("key");
        QCOMPARE(open.outcome(), "");
        open.click("testWebhook");
        QTRY_COMPARE(open.outcome(), "Delivered.");
        QCOMPARE(lark.requests.size(), 2);
        QVERIFY(lark.requests[1].json.contains("sign"));
        open.click("testWebhook");
        open.find<QLineEdit>("webhookKey")->setText("another");
        QTRY_COMPARE(open.outcome(), "");
        open.click("testDesktop");
        QTRY_COMPARE(open.find<QLabel>("desktopOutcome")->text(), "No notification service answers on this desktop.");
        QVERIFY(!QFile::exists(sandbox.path("store")));
    }
    void doesNotSaveAnInvalidWebhook() {
        const Sandbox sandbox;
        const QByteArray bytes = R"({"version": 1, "webhooks": [{"url": "a.invalid/x", "service": "slak"}]})";
        OpenNotifications open(sandbox.write("store", bytes));
        open.click("saveSettings");
        QVERIFY(open.outcome().startsWith("The URL must"));
        open.find<QLineEdit>("webhookUrl")->setText("https://a.invalid/x");
        open.click("saveSettings");
        QVERIFY(open.outcome().startsWith("The service must"));
        QVERIFY(open.dialog.isVisible());
        QCOMPARE(readFile(sandbox.path("store")), bytes);
    }
    void explainsADamagedOrNewerStore() {
        const Sandbox sandbox;
        OpenNotifications newer(sandbox.write("newer", R"({"version": 2})"));
        newer.click("saveSettings");
        QVERIFY(newer.dialog.isVisible());
        QVERIFY(newer.find<Banner>()->text().contains("newer Trainwatch"));
        OpenNotifications damaged(sandbox.write("damaged", "{"));
        QSignalSpy problems(damaged.dialog.notifications, &NotificationsPage::problemArose);
        QVERIFY(damaged.find<Banner>()->text().contains("cannot be parsed"));
        damaged.click("saveSettings");
        QVERIFY(problems.value(0).value(0).value<Problem>().detail.contains("damaged.damaged-"));
    }
};

REGISTER_TEST(SettingsTest);

} // namespace
} // namespace tw::test

#include "settings_test.moc"
