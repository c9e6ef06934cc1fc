#include "compare/result_chart.h"
#include "support/job.h"
#include "support/registry.h"
#include "widgets/driver.h"

#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QSvgRenderer>

namespace tw::test {
namespace {

/// Three runs whose loss is the number of their folder.
void writeSweep(const Sandbox& sandbox) {
    for (int number = 1; number <= 3; ++number) {
        sandbox.write(u"sweep/v%1/args.json"_s.arg(number),
                      u"{\"swift_version\": \"4\", \"learning_rate\": %1e-4}"_s.arg(number).toUtf8());
        sandbox.write(u"sweep/v%1/runs/events.out.tfevents.1750000000.n.1.0"_s.arg(number),
                      lossRecords(1, qint64(10) * number, float(number)));
    }
}

/// Two learning rates, two ranks and two seeds, with constant losses. One of the worst group diverges.
void writeSeeds(const Sandbox& sandbox, qint64 steps) {
    for (int number = 0; number < 8; ++number) {
        const QString folder = u"sweep/v%1/"_s.arg(number);
        sandbox.write(
            folder + "args.json",
            uR"({"swift_version": "4", "learning_rate": %1e-4, "lora_rank": %2, "seed": %3})"_s.arg(1 + number / 4)
                .arg(number / 2 % 2 == 0 ? 8 : 16)
                .arg(number % 2)
                .toUtf8());
        sandbox.write(folder + "runs/events.out.tfevents.1750000000.n.1.0",
                      lossRecords(1, steps, number == 7 ? std::nanf("") : float(1 + number)));
    }
}

class Comparer : public Driver {
public:
    using Driver::Driver;

    [[nodiscard]] bool compareAll(const QString& folder) {
        if (!open(folder))
            return false;
        find<Actions>()->compareAll->trigger();
        return QTest::qWaitFor([this] { return window.hasLoaded() && table()->isVisible() && !cards().isEmpty(); },
                               30'000);
    }
    [[nodiscard]] ResultsTree* table() const { return find<ResultsTree>(); }
    [[nodiscard]] QModelIndex row(const QString& name) const { return rowNamed(name, "sheet"); }
    /// The texts of a row's cells, with their notes.
    [[nodiscard]] static QString cells(const QTreeWidgetItem* item) {
        QStringList texts;
        for (int column = 0; item && column < item->treeWidget()->columnCount(); ++column)
            texts += item->data(column, Qt::AccessibleTextRole).toString();
        return texts.join('|');
    }
    void clickRow(const QString& name, int x = 60) const {
        QTest::mouseClick(table()->viewport(), Qt::LeftButton, {}, {x, table()->visualRect(row(name)).center().y()});
    }
    void trigger(const char* action) const { find<QAction>(action)->trigger(); }
    void choose(const char* button, const QString& text) const {
        QMenu* menu = find<QToolButton>(button)->menu();
        emit menu->aboutToShow();
        for (QAction* action : menu->actions()) {
            if (action->text() == text)
                action->trigger();
        }
    }
    [[nodiscard]] QMap<QString, QRgb> lines() const {
        QMap<QString, QRgb> colours;
        for (const ChartLine& line : cards().isEmpty() ? QList<ChartLine>() : chart()->lines())
            colours[line.label] = line.colour.rgba();
        return colours;
    }
    void exportTo(const QString& path) const {
        auto* dialog = find<QFileDialog>();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog*>(dialog)->accept();
        (void)QTest::qWaitFor(
            [&] { return find<Banner>("notice")->text().contains(path) && !window.findChild<QFileDialog*>(); });
    }
};

class CompareWindowTest : public QObject {
    Q_OBJECT
private slots:
    void unknownSettingsAreNeverCalledEqual() {
        const Sandbox sandbox;
        for (const char* run : {"sweep/a/", "sweep/b/"})
            sandbox.write(run + baseName(kEventFile), lossRecords(1, 10));
        Comparer user(sandbox);
        QVERIFY(user.compareAll(sandbox.path("sweep")));
        user.window.page()->tabs()->showTab("arguments");
        QCOMPARE(user.text("differenceSummary"),
                 "The settings of these runs are not known, so they may differ in any of them.");
    }
    void overlaysTheSelectedRuns() {
        const Sandbox sandbox;
        writeSweep(sandbox);
        Comparer user(sandbox);
        QVERIFY(user.open(sandbox.path("sweep")));
        user.clickRun("v3");
        user.clickRun("v2", Qt::ControlModifier);
        QTRY_COMPARE(user.lines().keys(), (QStringList{"lr=2e-4", "lr=3e-4"}));
        const QMap<QString, QRgb> two = user.lines();
        user.clickRun("v1", Qt::ControlModifier);
        QTRY_COMPARE(user.lines().size(), 3);
        QVERIFY(user.lines()["lr=2e-4"] == two["lr=2e-4"]);
        QVERIFY(user.lines()["lr=3e-4"] == two["lr=3e-4"]);
        QVERIFY(pixelsOf(user.chart(), user.lines()["lr=1e-4"]) > 100);

        user.window.page()->tabs()->viewState()->setCursor(15);
        QCOMPARE(readOutOf(user.chart()),
                 (QStringList{"Step 15", "lr=3e-4  3 (raw 3)", "lr=2e-4  2 (raw 2)", "lr=1e-4, step 10  1 (raw 1)"}));
        user.clickRow("lr=1e-4");
        user.trigger("highlight");
        QTRY_VERIFY(qAlpha(user.lines()["lr=2e-4"]) < 255);
        QTRY_COMPARE(qAlpha(user.lines()["lr=1e-4"]), 255);
        user.clickRow("lr=2e-4", 9);
        QTRY_COMPARE(user.lines().keys(), (QStringList{"lr=1e-4", "lr=3e-4"}));

        user.window.page()->tabs()->showTab("arguments");
        QCOMPARE(user.find<Table>("differences")->topLevelItemCount(), 1);
        QCOMPARE(user.find<Table>("differences")->topLevelItem(0)->text(2).trimmed(), "2e-4");
        user.clickRun("v3");
        QTRY_VERIFY(!user.table()->isVisible());
        QTRY_COMPARE(user.text("runName"), "v3");
    }

    void aSweepIsGroupedFilteredAndRestored() {
        const Sandbox sandbox;
        writeSeeds(sandbox, 4000); // Enough to be averaged on another thread.
        {
            Comparer user(sandbox);
            QVERIFY(user.compareAll(sandbox.path("sweep")));
            QCOMPARE(user.text("comparisonTitle"), "Learning rate 1e-4 with LoRA rank 8 wins.");
            QCOMPARE(user.text("comparisonDivergence"), "1 run diverged, and is left out of the means.");
            QCOMPARE(user.lines().keys(), (QStringList{"1e-4", "2e-4"}));
            const ChartLine mean = user.chart()->lines().first();
            QVERIFY(mean.band);
            QCOMPARE(mean.curve.line.size(), 4000);
            QCOMPARE(mean.band->highest.last().value - mean.curve.line.last().value, 0.5);
            QCOMPARE(user.chart(1)->lines().last().endLabel, "2e-4, seed 1 diverged");
            QTRY_COMPARE(user.chart(0)->frame().y.range(), user.chart(1)->frame().y.range());
            QVERIFY(Comparer::cells(user.table()->topLevelItem(0)).startsWith(u"1e-4 Winner|8|2|1.500 ±0.500|–"_s));
            QVERIFY(Comparer::cells(user.table()->topLevelItem(3)).startsWith("2e-4|16|1 of 2|7.000|+5.500"));
            QCOMPARE(user.find<ResultChart>()->dots().size(), 8);
            QVERIFY(user.table()->topLevelItem(0)->isExpanded());

            auto* parallel = user.find<ParallelChart>();
            const QPoint rate(int(parallel->axes().x(2)), int(parallel->axes().yOfValue(2, 1)));
            QTest::mousePress(parallel, Qt::LeftButton, {}, rate - QPoint(0, 20));
            QTest::mouseMove(parallel, rate + QPoint(0, 20));
            QTest::mouseRelease(parallel, Qt::LeftButton, {}, rate + QPoint(0, 20));
            QTRY_COMPARE(user.text("sweepFilter"), "Showing 4 of 8 runs: learning rate 2e-4");
            QCOMPARE(user.table()->topLevelItemCount(), 2);
            QCOMPARE(user.find<ResultChart>()->dots().size(), 4);
            user.choose("splitBy", "nothing");
            QTRY_COMPARE(user.lines().size(), 3);
            user.choose("groupBy", "nothing");
            QTRY_COMPARE(user.lines().size(), 4);
            user.window.savePreferences();
            QTRY_VERIFY(Preferences::load(sandbox.path("state/settings.ini")).comparison.choices.groupBy);
        }
        Comparer user(sandbox);
        user.window.comparison()->restore();
        QTRY_COMPARE(user.lines().size(), 4);
        QTRY_VERIFY(user.window.hasLoaded());
        user.click("clearSweepFilter");
        QTRY_COMPARE(user.lines().size(), 8);
        user.click("openBestRun");
        QTRY_COMPARE(user.text("runName"), "v0");
    }

    void oneClickShowsWhatChangedSinceThePreviousRun() {
        const Sandbox sandbox;
        writeSweep(sandbox);
        Comparer user(sandbox);
        QVERIFY(user.open(sandbox.path("sweep/v1")));
        user.window.page()->tabs()->showTab("arguments");
        user.click("comparePrevious");
        QVERIFY(user.find<Banner>("notice")->text().startsWith("No earlier run"));

        QVERIFY(user.open(sandbox.path("sweep")));
        QVERIFY(user.open(sandbox.path("sweep/v3")));
        user.click("comparePrevious");
        const auto* differences = user.find<Table>("differences");
        QTRY_COMPARE(differences->topLevelItemCount(), 1);
        QCOMPARE(differences->topLevelItem(0)->text(1).trimmed(), "3e-4");
        QCOMPARE(differences->topLevelItem(0)->text(2).trimmed(), "2e-4");
        QVERIFY(!user.find<QToolButton>("comparePrevious")->isVisible());
    }

    void theComparisonComesBackAfterARestart() {
        const Sandbox sandbox;
        writeSweep(sandbox);
        QMap<QString, QRgb> colours;
        {
            Comparer user(sandbox);
            QVERIFY(user.compareAll(sandbox.path("sweep")));
            user.clickRow("lr=1e-4");
            user.trigger("baseline");
            user.trigger("rename");
            QTest::keyClicks(user.table()->findChild<QLineEdit*>(), "<b>slow");
            QTest::keyClick(user.table()->findChild<QLineEdit*>(), Qt::Key_Return);
            QTRY_VERIFY(user.lines().contains("<b>slow"));
            user.clickRow("lr=2e-4", 9);
            QTRY_COMPARE(user.lines().size(), 2);
            colours = user.lines();
            user.window.page()->tabs()->viewState()->setZoom(Range{5, 15});
            user.window.savePreferences();
            QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).comparison.zoom, (Range{5, 15}));
            QTRY_VERIFY(readFile(sandbox.path("state/runs.json")).contains("<b>slow"));
        }
        {
            Driver other(sandbox);
            QVERIFY(other.open(sandbox.path("sweep/v1")));
            other.window.savePreferences();
        }
        Comparer user(sandbox);
        user.window.comparison()->restore();
        QTRY_COMPARE(user.lines(), colours);
        QTRY_COMPARE(user.chart()->frame().x.high, 15);
        QCOMPARE(user.row("<b>slow").data(Qt::AccessibleTextRole), "<b>slow baseline");
    }

    void twoWindowsKeepEachOthersChoices() {
        const Sandbox sandbox;
        const QString path = sandbox.write("settings.ini", {});
        const Preferences start;
        Preferences one = start;
        one.plots.pins["sft"] = {"a"};
        one.comparison.ids = {localId("/a, b"), localId("/c")};
        one.comparison.choices = {"", "rank", "a", "loss", true, {{{"a/b", {"x,y", "z"}}}, Range{0.1, qInf()}}};
        one.theme = ThemeChoice::Dark;
        Preferences other = start;
        other.plots.pins["dpo"] = {"b"};
        other.plots.isLogY = true;
        QVERIFY(one.save(path, start).isSaved);
        QVERIFY(other.save(path, start).isSaved);
        const Preferences both = Preferences::load(path);
        QVERIFY(both.plots.pins.size() == 2);
        QVERIFY(both.plots.isLogY);
        QVERIFY(both.theme == ThemeChoice::Dark);
        QVERIFY(both.comparison == one.comparison);
    }

    void sortsFiltersAndExports() {
        const Sandbox sandbox;
        writeSweep(sandbox);
        Comparer user(sandbox);
        QVERIFY(user.compareAll(sandbox.path("sweep")));
        QHeaderView* header = user.table()->header();
        QCOMPARE(user.row("lr=1e-4").row(), 0);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(2) + header->sectionSize(2) / 2, 10});
        QCOMPARE(user.row("lr=1e-4").row(), 2);
        QTest::keyClicks(user.find<QLineEdit>("sheetFilter"), "3e-4");
        const Actions* actions = user.find<Actions>();
        actions->exportTable->trigger();
        user.exportTo(sandbox.path("table.csv"));
        QCOMPARE(readFile(sandbox.path("table.csv")).count('\n'), 2);
        actions->exportData->trigger();
        user.exportTo(sandbox.path("points.csv"));
        QCOMPARE(readFile(sandbox.path("points.csv")).count('\n'), 61);
        actions->exportCharts->trigger();
        user.exportTo(sandbox.path("charts.svg"));
        QVERIFY(QSvgRenderer(sandbox.path("charts.svg")).isValid());
        QVERIFY(readFile(sandbox.path("charts.svg")).contains("lr=2e-4"));
        actions->exportCharts->trigger();
        user.exportTo(sandbox.path("charts.png"));
        actions->copyCharts->trigger();
        QVERIFY(!QApplication::clipboard()->image().isNull());
        QCOMPARE(QImage(sandbox.path("charts.png")), QApplication::clipboard()->image());
    }

    void aRunThatCannotBeReadIsReportedAndTheOthersCompare() {
        const Sandbox sandbox;
        writeSweep(sandbox);
        sandbox.host->deniedPath = sandbox.path("sweep/v2/runs/events.out.tfevents.1750000000.n.1.0");
        Comparer user(sandbox);
        QVERIFY(user.compareAll(sandbox.path("sweep")));
        QCOMPARE(user.lines().size(), 2);
        QVERIFY(user.find<Banner>("comparisonWarnings")->text().contains(shownPath(sandbox.host->deniedPath)));
    }

    void aRunCanBeStoppedFromTheTable() {
        const Sandbox sandbox;
        const Job winner(sandbox, {.arguments = {"sft", "--output_dir", "out/a", "--beta", "1"}});
        const Job loser(sandbox, {.arguments = {"sft", "--output_dir", "out/b", "--beta", "2"}});
        Comparer user(sandbox);
        QVERIFY(user.compareAll(sandbox.path("out")));
        user.clickRow("beta=1");
        auto* list = user.find<QListView>("runList");
        const QModelIndex listed = list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, "b ").value(0);
        QTest::mousePress(list->viewport(), Qt::RightButton, {}, list->visualRect(listed).center());
        QCOMPARE(user.table()->currentIndex().row(), user.row("beta=2").row());
        user.clickRow("beta=1");
        user.find<QLineEdit>("sheetFilter")->setText("nothing");
        QTRY_VERIFY(!user.find<QAbstractButton>("stopCompared")->isEnabled());
        user.find<QLineEdit>("sheetFilter")->setText("beta=2");
        user.click("stopCompared");
        user.click("confirmStop");
        QTRY_VERIFY(Comparer::cells(user.table()->currentItem()).contains("|Stopped"));
        QVERIFY(loser.pids().isEmpty());
        QVERIFY(winner.pids().size() == 3);
    }
};

REGISTER_TEST(CompareWindowTest);

} // namespace
} // namespace tw::test

#include "compare_window_test.moc"
