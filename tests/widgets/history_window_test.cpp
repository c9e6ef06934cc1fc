#include "base/executor.h"
#include "plots/plot_grid.h"
#include "run/tab.h"
#include "settings/history_page.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

class HistoryWindowTest : public QObject {
    Q_OBJECT
private slots:
    void chartsAnEndedRunWithItsGapsUntilItIsCleared() {
        const Sandbox sandbox;
        const DetailPtr run = sandbox.load(parentOf(sandbox.write(kEventFile, lossRecords(1, 100))));
        Recordings recordings;
        for (const qint64 first : {1, 71}) {
            Recording& recording = recordings.emplaceBack(Recording{first, "", "task", run->runDir});
            for (qint64 step = first; step < first + 30; ++step)
                recording.samples += UsageSample{1'750'000'000'000 + 1000 * step, step, {{{}, {}, 512 * step}}};
        }
        QVERIFY(!HistoryStore().add(recordings));
        Theme::apply(false);
        PlotViewState view;
        TabRequests requests;
        const std::unique_ptr<Tab> tab(
            tabTypes().at(tabNames().indexOf("history")).make({.viewState = &view, .requests = &requests}));
        view.setRuns(PlottedRuns(run));
        tab->setRuns(PlottedRuns(run));
        tab->resize(900, 400);
        tab->show();
        QTRY_VERIFY(tab->charts() && tab->charts()->visibleCards().size() == 2);
        QCOMPARE(tab->charts()->visibleCards()[0]->plot().title, "Loss");
        const QList<ChartLine> lines = tab->charts()->visibleCards()[1]->chart()->lines();
        QCOMPARE(lines.value(0).pointNear(100).value, 50);
        const ChartPicture picture = pictureOf(lines, view, {.size = {900, 300}});
        const QList<QPointF> drawn = picture.strokes.last().shares;
        QCOMPARE(drawn.size(), 61);
        QVERIFY(std::isnan(drawn[30].y()) && picture.nonFinite.isEmpty());

        HistoryPage page;
        page.show();
        auto* clear = page.findChild<QPushButton*>("clearHistory");
        QTRY_VERIFY(clear->isEnabled() && page.findChild<QSpinBox*>()->value() == 256);
        page.findChild<QSpinBox*>()->setValue(64);
        page.save(this, [](const Problem& problem) { QFAIL(qPrintable(describe(problem))); });
        QTRY_VERIFY(HistoryStore().limitBytes() == 64 * kMiB && executor().isIdle());
        clear->click();
        page.findChild<QPushButton*>("confirmClear")->click();
        QTRY_COMPARE(page.findChild<QLabel*>("historySize")->text(), "The history is empty.");
        QTRY_VERIFY(tab->findChild<QLabel*>("historyNote")->text().startsWith("Nothing was recorded"));
    }
};

REGISTER_TEST(HistoryWindowTest);

} // namespace
} // namespace tw::test

#include "history_window_test.moc"
