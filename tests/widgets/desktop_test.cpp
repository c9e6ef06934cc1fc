#include "base/lists.h"
#include "driver.h"
#include "engine/notices/desktop_notices.h"
#include "support/registry.h"

#include <QFileOpenEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSignalSpy>

namespace tw::test {
namespace {

/// The window as it is on macOS. Elsewhere its menu bar is inside it.
struct MacWindow {
    MacWindow() {
        window.show();
        (void)QTest::qWaitForWindowActive(&window);
    }

    Sandbox sandbox;
    FakeEngine engine{sandbox.host};
    MainWindow window{{.engine = &engine, .language = Language::English, .desktop = Desktop::MacOs}};
    const Actions* actions = window.findChild<Actions*>();
};

QList<QAction*> menuItemsBelow(const QWidget& menu) {
    QList<QAction*> items;
    for (QAction* action : menu.actions())
        items += action->menu() ? menuItemsBelow(*action->menu()) : QList<QAction*>{action};
    return items;
}

class DesktopTest : public QObject {
    Q_OBJECT
private slots:
    void aMacHasItsMenusInTheBar() {
        const MacWindow mac;
        const auto titles = [&] { return mapped(mac.window.menuBar()->actions(), &QAction::iconText).join(' '); };
        QCOMPARE(titles(), "File View Plots Log Run Window Help");
        QStringList roles;
        QSet<QKeySequence> keys;
        for (QAction* item : menuItemsBelow(*mac.window.menuBar())) {
            if (item->menuRole() != QAction::NoRole)
                roles += item->iconText();
            QVERIFY2(item->shortcut().isEmpty() || !keys.contains(item->shortcut()), qPrintable(item->text()));
            keys += item->shortcut();
        }
        QCOMPARE(roles.join(' '), "Settings… Quit About Trainwatch");
        QCOMPARE(mac.actions->settings->menuRole(), QAction::PreferencesRole);
        QCOMPARE(mac.actions->quit->menuRole(), QAction::QuitRole);
        QCOMPARE(mac.actions->about->menuRole(), QAction::AboutRole);
        setLanguage(Language::Chinese);
        const auto restore = qScopeGuard([] { setLanguage(Language::English); });
        QTRY_VERIFY2(titles().startsWith("文件") && titles().contains("窗口"), qPrintable(titles()));
    }
    void aMacHidesItsWindowUntilItQuits() {
        MacWindow mac;
        const QSignalSpy closed(&mac.window, &MainWindow::closed);
        QTest::keyClick(&mac.window, Qt::Key_W, Qt::ControlModifier);
        QVERIFY(mac.window.isHidden());
        emit qApp->applicationStateChanged(Qt::ApplicationActive);
        QVERIFY(mac.window.isVisible());
        QCloseEvent button;
        QSpontaneKeyEvent::setSpontaneous(&button);
        qApp->notify(&mac.window, &button);
        QVERIFY(mac.window.isHidden());
        QCOMPARE(closed.size(), 0);
        mac.actions->quit->trigger();
        QCOMPARE(closed.size(), 1);
    }
    void aMacOpensWhatIsDroppedOnTheDock() {
        MacWindow mac;
        QFileOpenEvent dropped(mac.sandbox.path("我的 实验"));
        QCoreApplication::sendEvent(qApp, &dropped);
        QCOMPARE(mac.engine.sent<command::Open>().size(), 1);
        QCOMPARE(mac.engine.sent<command::Open>().first().address, mac.sandbox.path("我的 实验"));
    }
    void opensWhatExplorerDrops() {
        if (!kIsWindows)
            QSKIP("Only Windows has drive letters");
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const QStringList paths{"C:/我的 实验/a#1", "//localhost/share/run"};
        QMimeData data;
        data.setUrls(mapped(paths, [](const QString& path) { return QUrl::fromLocalFile(path); }));
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&user.window, &enter);
        QCoreApplication::sendEvent(&user.window, &drop);
        QCOMPARE(mapped(user.engine.sent<command::Open>(), &command::Open::address), paths);
    }
    void divertsNoticesUnlessTheDesktopIsOff() {
        const auto restore = qScopeGuard([] { qputenv("TRAINWATCH_NO_DESKTOP", "1"); });
        DesktopNotices notices;
        QSignalSpy finished(&notices, &DesktopNotices::finished);
        QObject taker;
        QStringList bodies;
        DesktopNotices::divertTo(&taker, [&](const Notice& notice) { bodies += notice.body; });
        notices.show({.title = "switched off"}, true);
        qunsetenv("TRAINWATCH_NO_DESKTOP");
        notices.show({.title = "a", .body = "--hub_token abc"}, true);
        QVERIFY(finished.isEmpty());
        QTRY_COMPARE(finished.size(), 2);
        QCOMPARE((QVariantList{finished[0][0], finished[1][0]}), (QVariantList{false, true}));
        QCOMPARE(bodies, QStringList{"--hub_token ***"});
    }
};

REGISTER_TEST(DesktopTest);

} // namespace
} // namespace tw::test

#include "desktop_test.moc"
