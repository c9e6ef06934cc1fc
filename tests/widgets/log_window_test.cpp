#include "support/registry.h"
#include "widgets/driver.h"

#include <QClipboard>
#include <QScrollBar>

namespace tw::test {
namespace {

QString lastRow(const LogView* view) { return view->rowCount() > 0 ? view->rowText(view->rowCount() - 1) : QString(); }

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
        QTRY_COMPARE(lastRow(view), "news");
        QVERIFY(!view->isFollowing() && bar->value() == top);
        QTest::keyClick(view, Qt::Key_End);
        QCOMPARE(bar->value(), bar->maximum());
        sandbox.write("a.log", "anew\n");
        QTRY_COMPARE(view->rowCount(), 1);
    }
    void selectsAndCopies() {
        const Sandbox sandbox;
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", "first <s>\n第二\nthird\n")));
        auto* view = user.find<LogView>();
        const int row = view->fontMetrics().height() + 4;
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {1, row});
        QTest::mouseClick(view->viewport(), Qt::LeftButton, Qt::ShiftModifier, {500, 2 * row});
        QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), u"first <s>\n第二");
    }
    void honoursMaxLogLines() {
        const Sandbox sandbox;
        const auto restore = qScopeGuard([] { qunsetenv("MAX_LOG_LINES"); });
        qputenv("MAX_LOG_LINES", "2");
        Driver user(sandbox);
        QVERIFY(user.open(sandbox.write("a.log", "1\n2\n3\n")));
        QCOMPARE(user.find<LogView>()->rowText(0), "2");
        QCOMPARE(user.text("logNote"), "Showing the last 2 lines.");
    }
};

REGISTER_TEST(LogWindowTest);

} // namespace
} // namespace tw::test

#include "log_window_test.moc"
