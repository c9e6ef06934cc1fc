#include "events/event_encoding.h"
#include "support/registry.h"
#include "theme/theme.h"
#include "widgets/driver.h"

#include <QAbstractItemModelTester>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTreeView>

namespace tw::test {
namespace {

/// How many pixels of a widget have very nearly this colour.
int pixelsOf(QWidget* widget, const QColor& colour) {
    const QImage image = widget->grab().toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QColor pixel = image.pixelColor(x, y);
            count += qAbs(pixel.red() - colour.red()) + qAbs(pixel.green() - colour.green()) +
                                 qAbs(pixel.blue() - colour.blue()) <
                             60
                         ? 1
                         : 0;
        }
    }
    return count;
}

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
            QTRY_COMPARE(user.text("runState"), u"已完成");
            QCOMPARE(user.cards().at(0)->accessibleName(), u"损失");
            QCOMPARE(user.find<QPushButton>("refresh")->text(), u"刷新");
            QVERIFY(QDialogButtonBox(QDialogButtonBox::Cancel).buttons()[0]->text().startsWith(u"取消"));
        }
        setLanguage(Language::English);
        const Driver again(sandbox);
        QTRY_COMPARE(again.text("runState"), u"已完成");
        again.click("language");
        QTRY_COMPARE(again.text("runState"), "Finished");
    }
    void readsVersionOneOfTheSettings() {
        const Preferences stored = Preferences::load(dataPath("stored/settings-1.ini"));
        QVERIFY(stored.language == Language::Chinese && stored.theme == ThemeChoice::Dark && stored.showsOtherUsers);
        QCOMPARE(stored.smoothing, 0.5);
        QCOMPARE(stored.tensorBoardProgram, "/opt/tb");
    }
    void chartsFollowTheTheme() {
        const Sandbox sandbox;
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-dpo")));
        for (const ThemeChoice choice : {ThemeChoice::Dark, ThemeChoice::Light}) {
            user.find<Actions>()->themes[size_t(choice)]->trigger();
            QCOMPARE(Theme::current().page.lightness() < 128, choice == ThemeChoice::Dark);
            QTRY_VERIFY(pixelsOf(user.cards().at(0)->chart(), Theme::current().evalCurve) > 50);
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
        auto* list = user.find<QAbstractItemView>("runList");
        QTRY_COMPARE(list->model()->rowCount(), 2);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 0)).center());
        QTRY_VERIFY(user.find<Banner>("verdictBanner")->text().startsWith("Log line 513: RuntimeError"));
        emit user.find<Banner>("verdictBanner")->actionClicked();
        QVERIFY(user.find<LogView>()->selectedText().startsWith("RuntimeError"));

        auto* field = user.find<QLineEdit>("loggingDir");
        QCOMPARE(field->text(), failed + "/runs");
        field->setText(sandbox.path("<b>none"));
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_COMPARE(user.find<Banner>("notice")->text(), sandbox.path("<b>none") + " does not exist.");
        field->setText(finished + "/runs");
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_COMPARE(user.text("runName"), u"swift-dpo · v0");
        QTest::keyClick(&user.window, Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(list->model()->rowCount(), 1);
        QTRY_COMPARE(user.text("runName"), u"swift-traceback · v0");
        for (const QLabel* label : user.window.findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }
    void readsOutTheValueUnderThePointer() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 1, 1) + lossRecords(2, 2, 2.9F));
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        ChartView* chart = user.cards().at(0)->chart();
        QTest::mouseMove(user.window.windowHandle(), chart->mapTo(&user.window, QPoint(chart->width() - 12, 40)));
        QTRY_COMPARE(chart->readOut().value(1), "train  2.9 (smoothed 2)");
        QVERIFY(chart->readOut()[0].startsWith("Step 2"));
        user.window.page()->tabs()->setSmoothing(0);
        QCOMPARE(chart->readOut().value(1), "train  2.9");
    }
    void drawsOnePointAndMarksNaN() {
        const Sandbox sandbox;
        sandbox.write(kEventFile,
                      encode::scalarRecord(1, 1, "grad_norm", 3) + encode::scalarRecord(1, 1, "lr", float(qQNaN())));
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QVERIFY(pixelsOf(user.cards().at(0)->chart(), Theme::current().firstCurve) > 8);
        QVERIFY(pixelsOf(user.cards().at(1)->chart(), Theme::current().danger) > 8);
        QCOMPARE(pixelsOf(user.cards().at(0)->chart(), Theme::current().danger), 0);
    }
    void filtersMetricsAndDrawsOnlyThoseInView() {
        const Sandbox sandbox;
        QByteArray records;
        for (int tag = 0; tag < 500; ++tag)
            records += encode::scalarRecord(1, 1, "layer/" + QByteArray::number(tag), 1);
        sandbox.write(kEventFile, records);
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QTest::keyClick(&user.window, Qt::Key_F, Qt::ControlModifier);
        QCOMPARE(user.find<PlotGrid>("metrics")->plots().size(), 500);
        QVERIFY(user.cards("metrics").size() < 20);
        QTest::keyClicks(QApplication::focusWidget(), "LAYER 499");
        QCOMPARE(user.cards("metrics").size(), 1);
        QCOMPARE(user.cards("metrics")[0]->plot().title, "layer/499");
    }
    void searchesArguments() {
        const Sandbox sandbox;
        Driver user(sandbox);
        const QAbstractItemModelTester tester(user.find<ArgumentsModel>());
        QVERIFY(user.open(sandbox.copyRun("swift-traceback")));
        QTest::keyClick(&user.window, Qt::Key_3, Qt::ControlModifier);
        const QAbstractItemModel* table = user.find<QTreeView>("argumentsTable")->model();
        QCOMPARE(table->index(0, ArgumentsModel::Origin).data(), "Command line");
        QTest::keyClicks(user.find<QLineEdit>("argumentFilter"), "learning_r");
        QCOMPARE(table->rowCount(), 1);
        QCOMPARE(table->index(0, ArgumentsModel::Value).data(), "0.003");
    }
    void fitsASmallScreenInBothLanguages() {
        const Sandbox sandbox;
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-traceback")));
        for (const Language language : {Language::Chinese, Language::English}) {
            setLanguage(language);
            QCoreApplication::processEvents();
            QCOMPARE(user.window.minimumSizeHint().expandedTo({1024, 640}), QSize(1024, 640));
        }
    }
};

REGISTER_TEST(RunsWindowTest);

} // namespace
} // namespace tw::test

#include "runs_window_test.moc"
