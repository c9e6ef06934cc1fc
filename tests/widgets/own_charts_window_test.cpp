#include "formulas/chart_editor.h"
#include "plots/chart_export.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "widgets/driver.h"

#include <QFileDialog>

namespace tw::test {
namespace {

/// The reward is the step, and the KL goes round from 0 to 4.
QByteArray rewardRecords(int first, int last) {
    QByteArray bytes;
    for (int step = first; step <= last; ++step)
        bytes += encode::scalarRecord(1750000000.0 + step, step, "train/reward", float(step)) +
                 encode::scalarRecord(1750000000.0 + step, step, "train/kl", float(step % 5));
    return bytes;
}

void closeChartEditor(const FakeDriver& user, const QString& button) {
    user.click(button);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    settleLayouts();
}

class OwnChartsWindowTest : public QObject {
    Q_OBJECT
private slots:
    void aChartIsAddedFollowedRenamedAndRemoved() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, rewardRecords(1, 10));
        {
            FakeDriver user(sandbox);
            QVERIFY(user.open(sandbox.path("run")));
            user.click("addChart");
            auto* field = user.find<FormulaField>("chartLine");
            field->setText("reward * (2");
            QCOMPARE(field->note()->text(), "Character 10: This bracket is never closed.");
            user.click("saveChart");
            QCOMPARE(field->selectedText(), "(");
            field->clear();
            QTest::keyClicks(field, "2 * train/rew");
            QAbstractItemView* names = field->findChild<QCompleter*>()->popup();
            QTest::keyClick(names, Qt::Key_Down);
            QTest::keyClick(names, Qt::Key_Return);
            QCOMPARE(field->text(), "2 * \"train/reward\"");
            QCOMPARE(user.find<PlotCard>("chartPreview")->lines().at(0).curve.line.last().value, 20);
            closeChartEditor(user, "saveChart");
            QCOMPARE(user.cards().at(0)->plot().displayTitle(), "2 * \"train/reward\"");

            sandbox.write(kEventFile, rewardRecords(1, 25'000)); // Enough to need the worker.
            user.publish(sandbox.path("run"));
            QTRY_COMPARE(user.cards().at(0)->lines().at(0).curve.line.last().value, 50'000);
            QTest::keyClick(user.chart(), Qt::Key_E);
            user.find<QLineEdit>("chartTitle")->setText("<b>Twice</b>, @x");
            user.find<QComboBox>("chartScope")->setCurrentIndex(1);
            closeChartEditor(user, "saveChart");
            QTRY_VERIFY(executor().isIdle());
        }
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QCOMPARE(user.cards().at(0)->plot().displayTitle(), "<b>Twice</b>, @x");
        const auto stored = [&] { return Preferences::load(sandbox.path("state/settings.ini")).plots.charts; };
        QCOMPARE(stored().value(0).scope, OwnChart::TaskType);
        QTest::keyClick(user.cards().at(0), Qt::Key_Delete);
        closeChartEditor(user, "confirmRemoval");
        QVERIFY(user.cards().at(0)->plot().ownId.isEmpty());
        QTRY_VERIFY(stored().isEmpty());
    }

    void aTagThatGoesBackAndForthServesAsX() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, rewardRecords(1, 12));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        PlotViewState* viewState = user.window.page()->tabs()->viewState();
        const QString project = user.window.page()->shown()->project;
        viewState->set(&PlotStyle::charts, {{"1", {}, {"entropy"}, {}, OwnChart::Project, project},
                                            {"2", {}, {"reward"}, "kl", OwnChart::Project, project},
                                            {"3", {}, {"kl"}, {}, OwnChart::Project, "another"}});
        QCOMPARE(user.cards().at(1)->absence(), "No tag or role “entropy” has been logged.");
        QVERIFY(user.cards().at(2)->plot().ownId.isEmpty());
        auto* chart = user.cards().at(0)->findChild<XyChart*>();
        (void)chart->grab();
        QCOMPARE(chart->picture().dots.size(), 12);
        QTest::mouseMove(chart, chart->picture().frame.toPixel({2, 7}).toPoint());
        QTRY_COMPARE(viewState->cursor(), 7);
        QTest::keyClick(chart, Qt::Key_Right);
        QCOMPARE(viewState->cursor(), 8);
        viewState->setZoom(Range{3, 6});
        (void)chart->grab();
        QCOMPARE(chart->picture().dots.size(), 4);
        const RunTabs* tabs = user.window.page()->tabs();
        QVERIFY(ChartExport(tabs->pagePlots(), tabs->pageRuns(), *viewState).svg().contains("reward · X: kl"));

        user.find<Actions>()->exportPage->trigger();
        user.find<QLineEdit>("fileNameEdit")->setText(sandbox.path("page"));
        static_cast<QDialog*>(user.find<QFileDialog>())->accept();
        QTRY_VERIFY(readFile(sandbox.path("page.html")).contains("<h3>reward · X: kl</h3>"));
    }

    void twoWindowsKeepEachOthersCharts() {
        const Sandbox sandbox;
        const QString path = sandbox.path("settings.ini");
        Preferences first;
        Preferences second;
        first.plots.charts = {{"1", "甲", {"max(a, \"b,\"\"c\")", "@x"}, "d", OwnChart::TaskType, ""}};
        second.plots.charts = {{"2", {}, {"a"}, {}, OwnChart::Project, "p/q"}};
        QVERIFY(second.save(path, {}).isSaved && first.save(path, {}).isSaved);
        QVERIFY(Preferences::load(path).plots.charts == first.plots.charts + second.plots.charts);
    }
};

REGISTER_TEST(OwnChartsWindowTest);

} // namespace
} // namespace tw::test

#include "own_charts_window_test.moc"
