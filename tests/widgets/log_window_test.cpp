#include "base/secrets.h"
#include "support/registry.h"
#include "support/secrets.h"
#include "theme/theme.h"
#include "widgets/driver.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScrollBar>

namespace tw::test {
namespace {

QString lastRow(const LogView* view) { return view->shownRows().value(view->shownRows().size() - 1); }

/// About 5 MB: a bar redrawn on each line, then the line's report. Line 30,001 is an error, and each 1,000th a warning.
QByteArray longLog() {
    QString log;
    for (int step = 1; step <= 40'000; ++step) {
        log += '\r' + drawing("Train", step, 50'000);
        log += step == 30'001     ? u"[rank1]: ValueError: 坏 needle\n"_s
               : step % 1000 == 0 ? u"[rank%1]: UserWarning: number %2\n"_s.arg(step / 1000 % 2).arg(step)
                                  : u"{'loss': 1.5, 'global_step/max_steps': '%1/50000'}\n"_s.arg(step);
    }
    return log.toUtf8();
}

class LogWindowTest : public QObject {
    Q_OBJECT
private slots:
    void followsUntilTheUserScrollsUp() {
        const Sandbox sandbox;
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", QByteArray("line\n").repeated(200))));
        auto* view = user.find<LogView>();
        const QScrollBar* bar = view->verticalScrollBar();
        sandbox.append("a.log", "\rTrain: 10%|#| 1/10 [00:01<00:09, 1.00it/s]");
        QTRY_VERIFY(lastRow(view).contains("1/10"));
        sandbox.append("a.log", "\rTrain: 20%|#| 2/10 [00:02<00:08, 1.00it/s]");
        QTRY_VERIFY(lastRow(view).contains("2/10"));
        QCOMPARE(view->rowCount(), 201);
        QCOMPARE(bar->value(), bar->maximum());

        QTest::keyClick(view, Qt::Key_PageUp);
        const int top = bar->value();
        sandbox.append("a.log", "news\n");
        QTRY_COMPARE(view->rowCount(), 202);
        QVERIFY(!view->isFollowing());
        QVERIFY(bar->value() == top);
        QTest::keyClick(view, Qt::Key_End);
        QTRY_COMPARE(lastRow(view), "news");
        sandbox.write("a.log", "anew\n");
        QTRY_COMPARE(view->shownRows(), QStringList{"anew"});
    }
    void selectsAndCopies() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", "first <s>\n第二\nthird\n")));
        auto* view = user.find<LogView>();
        const int row = view->fontMetrics().height() + 4;
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {1, row});
        QTest::mouseClick(view->viewport(), Qt::LeftButton, Qt::ShiftModifier, {500, 2 * row});
        QCOMPARE(user.copyFromLog(), u"first <s>\n第二");
    }
    void scrollsAnywhereWithoutSkippingARow_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("plain") << longLog();
        QTest::newRow("gzip") << gzipped(longLog());
    }
    void scrollsAnywhereWithoutSkippingARow() {
        QFETCH(QByteArray, bytes);
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", bytes)));
        auto* view = user.find<LogView>();
        QCOMPARE(lastRow(view), "[rank0]: UserWarning: number 40000");
        const QRegularExpression number("(?:number |: ')(\\d+)");
        const auto topStep = [&] { return number.match(view->shownRows().value(0)).captured(1).toInt(); };
        view->verticalScrollBar()->setValue(view->verticalScrollBar()->maximum() / 2);
        QTRY_VERIFY(qAbs(topStep() - 20'000) < 1000);
        for (int page = 0, step = topStep(); page < 400; ++page) {
            QTest::keyClick(view, Qt::Key_PageUp);
            step -= view->verticalScrollBar()->pageStep();
            QTRY_COMPARE(topStep(), step);
        }
        QTest::keyClick(view, Qt::Key_Home);
        QTRY_COMPARE(topStep(), 1);
    }
    void goesToALine() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", longLog())));
        QTest::keyClick(&user.window, Qt::Key_G, Qt::ControlModifier);
        QWidget* field = user.find<QInputDialog>()->focusWidget();
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, "12000");
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(user.copyFromLog(), "[rank0]: UserWarning: number 12000");
    }
    void searchesTheWholeFile() {
        const Sandbox sandbox;
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", longLog())));
        auto* field = user.find<QLineEdit>("logSearch");
        QTest::keyClick(&user.window, Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(field->hasFocus());
        QTest::keyClicks(field, "NEEDLE");
        QTRY_COMPARE(user.text("matchCount"), "1 of 1");
        QCOMPARE(user.copyFromLog(), u"[rank1]: ValueError: 坏 needle");
        QVERIFY(pixelsOf(user.find<LogView>(), Theme::current().matchMark) >= 6);
        QVERIFY(qAbs(user.find<LogView>()->marks().value(0) - 0.75) < 0.02);
        user.click("matchCase");
        QTRY_COMPARE(user.text("matchCount"), "No match");
        user.click("regex");
        field->setText("number (");
        QTRY_COMPARE(user.text("matchCount"), "Not a valid expression");
        field->setText("number \\d+$");
        QTRY_COMPARE(user.text("matchCount"), "31 of 40");
        QTest::keyClick(field, Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(user.copyFromLog(), "[rank0]: UserWarning: number 30000");
        sandbox.append("a.log", "number 7\n");
        QTRY_COMPARE(user.text("matchCount"), "30 of 41");
        QTest::keyClick(user.find<LogView>(), Qt::Key_End);
        for (const char* next : {"40 of 41", "41 of 41", "1 of 41"}) {
            QTRY_VERIFY(user.window.page()->log()->document()->isIdle());
            QTest::keyClick(&user.window, Qt::Key_F3);
            QTRY_COMPARE(user.text("matchCount"), next);
        }
    }
    void aSecretIsMaskedInRowsThatAreAlreadyShownAndFound() {
        const Sandbox sandbox;
        Driver user(sandbox);
        const QString secret = newSecret();
        QVERIFY(user.open(sandbox.write("a.log", "bad " + secret.toUtf8() + '\n')));
        auto* view = user.find<LogView>();
        user.find<QLineEdit>("logSearch")->setText(secret.left(9));
        QTRY_COMPARE(user.text("matchCount"), "1 of 1");
        sandbox.append("a.log", "+ wandb login " + secret.toUtf8() + '\n');
        QTRY_COMPARE(view->shownRows(), (QStringList{"bad ***", "+ wandb login ***"}));
        QTRY_COMPARE(user.text("matchCount"), "No match");
        QCOMPARE(view->marks().size(), 0);
        view->selectAll();
        QCOMPARE(user.copyFromLog(), "bad ***\n+ wandb login ***");
    }
    void aSecretThatIsNamedFarAboveIsMasked() {
        const Sandbox sandbox;
        Driver user(sandbox);
        const QByteArray secret = newSecret().toUtf8();
        QVERIFY(user.open(sandbox.write("a.log", longLog() + "hub_token ..... " + secret + '\n' + longLog() + "bad " +
                                                     secret + '\n')));
        QTRY_COMPARE(lastRow(user.find<LogView>()), "bad ***");
    }
    void aTextIsMaskedByWhatWasLearnedAfterItWasRead() {
        const QString secret = newSecret();
        const auto run = std::make_shared<RunDetail>();
        run->texts = {{"note", {{0, "uses " + secret}}}};
        RunTabs tabs({});
        tabs.showTab("texts");
        tabs.setRuns(PlottedRuns(run));
        learnSecrets("hub_token", secret);
        tabs.setRuns(PlottedRuns(run));
        QCOMPARE(tabs.findChild<QPlainTextEdit*>("textBody")->toPlainText(), "uses ***");
    }
    void aSearchThatCannotReadSaysSoAndRecovers() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        const QString log = sandbox.write("a.log", "word\n");
        QVERIFY(user.open(log));
        QVERIFY(QFile::rename(log, log + ".away"));
        user.find<QLineEdit>("logSearch")->setText("word");
        QTRY_COMPARE(user.text("matchCount"), "Could not be read");
        QCOMPARE(user.find<LogView>()->shownRows(), QStringList{"word"});
        QVERIFY(QFile::rename(log + ".away", log));
        QTRY_COMPARE(user.text("matchCount"), "1 found");
    }
    void filtersToProblemsAndToOneRank() {
        const Sandbox sandbox;
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", longLog())));
        QTest::keyClick(&user.window, Qt::Key_E, Qt::ControlModifier);
        QTRY_COMPARE(user.text("logNote"), "Lines shown: 41");
        QMenu* ranks = user.find<QToolButton>("ranks")->menu();
        QTRY_VERIFY(user.window.page()->log()->document()->isIdle());
        emit ranks->aboutToShow();
        ranks->actions().at(2)->trigger();
        QTRY_COMPARE(user.text("logNote"), "Lines shown: 21");
        sandbox.append("a.log", "[rank0]: OSError: no\n[rank1]: fine\n[rank1]: OSError: yes\n");
        QTRY_COMPARE(lastRow(user.find<LogView>()), "[rank1]: OSError: yes");
        QCOMPARE(user.text("logNote"), "Lines shown: 22");
    }
    void aClickOnACurveShowsThatStep() {
        const Sandbox sandbox;
        sandbox.write("run/run.log", longLog());
        sandbox.write(kEventFile, lossRecords(1, 1) + lossRecords(12'345, 12'345) + lossRecords(40'000, 40'000));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QTest::keyClick(&user.window, Qt::Key_E, Qt::ControlModifier);
        QTest::mouseClick(user.chart()->viewport(), Qt::LeftButton, {},
                          user.chart()->frame().toPixel({12'000, 1}).toPoint());
        QTRY_COMPARE(user.copyFromLog(), "{'loss': 1.5, 'global_step/max_steps': '12345/50000'}");
    }
    void aLineWithNoEndIsCutForDisplay() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(
            sandbox.write("a.log", QByteArray(20 * kMiB + 70'000, 'x') + "needle" + QByteArray(80 * kMiB, 'y'))));
        auto* view = user.find<LogView>();
        QCOMPARE(lastRow(view), QString(RowText::kLongestShown, 'y') + u'…');
        user.find<QLineEdit>("logSearch")->setText("needle");
        QTRY_COMPARE_WITH_TIMEOUT(view->shownRows().filter("xneedley").size(), 1, 30'000);
        QTRY_VERIFY_WITH_TIMEOUT(user.window.page()->log()->document()->isIdle(), 30'000);
        QTest::keyClick(view, Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(user.copyFromLog(), "");
        QCOMPARE(user.text("logNote"), "Not copied: the selection is over 64 MiB.");
    }
    void honoursMaxLogLines() {
        const Sandbox sandbox;
        const auto restore = qScopeGuard([] { qunsetenv("MAX_LOG_LINES"); });
        qputenv("MAX_LOG_LINES", "2");
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", "1\n2\n3\n")));
        QCOMPARE(user.find<LogView>()->shownRows(), (QStringList{"2", "3"}));
        QCOMPARE(user.text("logNote"), "Showing the last 2 lines.");
    }
};

REGISTER_TEST(LogWindowTest);

} // namespace
} // namespace tw::test

#include "log_window_test.moc"
