#include "support/event_encoding.h"
#include "support/registry.h"
#include "theme/theme.h"
#include "widgets/driver.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QLibraryInfo>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>

namespace tw::test {
namespace {

class RunsWindowTest : public QObject {
    Q_OBJECT
private slots:
    void switchesLanguageAtOnceAndKeepsIt() {
        const Sandbox sandbox;
        {
            Driver user(sandbox);
            QVERIFY(user.open(sandbox.copyRun("swift-dpo")));
            QCOMPARE(user.cards().at(0)->accessibleName(), "Loss");
            user.click("language");
            QTRY_COMPARE(user.text("verdictWord"), u"已完成");
            QCOMPARE(user.cards().at(0)->accessibleName(), u"损失");
            QCOMPARE(user.find<QToolButton>("watching")->text(), u"仅在窗口打开时监控");
            // The cross-built Qt for Windows has no translations of its own. They are added when it is packaged.
            if (!kIsWindows || QFile::exists(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN.qm"))
                QVERIFY(QDialogButtonBox(QDialogButtonBox::Cancel).buttons()[0]->text().startsWith(u"取消"));
        }
        setLanguage(Language::English);
        const Driver again(sandbox);
        again.clickRun(u"swift-dpo · v0"_s);
        QTRY_COMPARE(again.text("verdictWord"), u"已完成");
        again.click("language");
        QTRY_COMPARE(again.text("verdictWord"), "Finished");
    }
    void readsVersionOneOfTheSettings() {
        const Preferences stored = Preferences::load(dataPath("stored/settings-1.ini"));
        QVERIFY(stored.language == Language::Chinese);
        QVERIFY(stored.theme == ThemeChoice::Dark);
        QVERIFY(stored.showsOtherUsers);
        QCOMPARE(stored.plots, PlotStyle{.smoothing = 0.5});
        QCOMPARE(stored.tensorBoardProgram, "/opt/tb");
    }
    void chartsFollowTheTheme() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-dpo")));
        for (const ThemeChoice choice : {ThemeChoice::Dark, ThemeChoice::Light}) {
            user.find<Actions>()->themes[size_t(choice)]->trigger();
            QCOMPARE(Theme::current().page.lightness() < 128, choice == ThemeChoice::Dark);
            QTRY_VERIFY(pixelsOf(user.cards().at(0)->chart(), Theme::current().firstCurve) > 50);
        }
    }
    void opensListsAndForgetsRuns() {
        const Sandbox sandbox;
        const QString failed = sandbox.copyRun("swift-traceback");
        const QString finished = sandbox.copyRun("swift-dpo");
        Driver user(sandbox);
        const QAbstractItemModelTester tester(user.find<RunListModel>());
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(sandbox.path())});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, Qt::ShiftModifier);
        QDropEvent drop({5, 5}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, Qt::ShiftModifier);
        QApplication::sendEvent(&user.window, &enter);
        QApplication::sendEvent(&user.window, &drop);
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
        QVERIFY(user.waitUntilShown());
        user.clickRun(u"swift-traceback · v0"_s);
        QTRY_VERIFY(user.text("verdictReason").startsWith("Out of host memory"));

        user.click("runPath");
        auto* field = user.find<QLineEdit>("loggingDir");
        QCOMPARE(field->text(), shownPath(failed + "/runs"));
        field->setText(sandbox.path("<b>none"));
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_COMPARE(user.find<Banner>("notice")->text(), shownPath(sandbox.path("<b>none")) + " does not exist.");
        user.click("runPath");
        field->setText(finished + "/runs");
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_COMPARE(user.text("runName"), u"swift-dpo · v0");
        QTest::keyClick(&user.window, Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(user.find<RunListModel>()->listedIds(), RunIds{localId(failed)});
        QCOMPARE(user.text("runName"), "All jobs");
        for (const QLabel* label : user.window.findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }
    void showsTextSummaries() {
        const Sandbox sandbox;
        const auto text = [](qint64 step, const QByteArray& words) {
            using namespace encode;
            const QByteArray value = field(1, "sample/text_summary") + field(8, "\x08\x07" + field(8, words)) +
                                     field(9, field(1, field(1, "text")));
            return record(encode::event(1, step, field(5, field(1, value))));
        };
        sandbox.write(kEventFile, text(1, "first") + text(2, "<b>第二</b>"));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QTest::keyClick(&user.window, Qt::Key_5, Qt::ControlModifier);
        const auto* body = user.find<QPlainTextEdit>("textBody");
        QCOMPARE(body->toPlainText(), u"<b>第二</b>");
        sandbox.append(kEventFile, text(3, "third"));
        user.publish(sandbox.path("run"));
        QCOMPARE(body->toPlainText(), "third");
        auto* steps = user.find<QComboBox>("textSteps");
        QTest::keyClick(steps, Qt::Key_Home);
        sandbox.append(kEventFile, text(4, "fourth"));
        user.publish(sandbox.path("run"));
        QCOMPARE(steps->count(), 4);
        QCOMPARE(body->toPlainText(), "first");
    }
    void fitsASmallScreenInBothLanguages() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-traceback")));
        QTest::keyClicks(user.find<QLineEdit>("logSearch"), "loss\r");
        user.window.page()->tabs()->showTab("metrics");
        user.window.page()->tabs()->viewState()->setStyle(
            {.xMode = XMode::RelativeTime, .isLogY = true, .clipsOutliers = true});
        for (const Language language : {Language::Chinese, Language::English}) {
            setLanguage(language);
            settleLayouts();
            QCOMPARE(user.window.minimumSizeHint().expandedTo({1024, 640}), QSize(1024, 640));
        }
    }
};

REGISTER_TEST(RunsWindowTest);

} // namespace
} // namespace tw::test

#include "runs_window_test.moc"
