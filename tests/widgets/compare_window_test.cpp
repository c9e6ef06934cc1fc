#include "support/job.h"
#include "support/registry.h"
#include "widgets/driver.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QListView>
#include <QSvgRenderer>
#include <QTableView>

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
    [[nodiscard]] QTableView* table() const { return find<QTableView>("sheet"); }
    [[nodiscard]] QModelIndex row(const QString& name) const {
        return table()->model()->match(table()->model()->index(0, 0), Qt::EditRole, name, 1, Qt::MatchExactly).value(0);
    }
    void clickRow(const QString& name, int x = 60) const {
        QTest::mouseClick(table()->viewport(), Qt::LeftButton, {}, {x, table()->visualRect(row(name)).center().y()});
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
        const QAbstractItemModelTester tester(user.window.page()->sheet()->model());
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
        user.click("highlight");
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
            user.click("baseline");
            user.click("rename");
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
        QCOMPARE(user.row("<b>slow").data(), "<b>slow (baseline)");
    }

    void twoWindowsKeepEachOthersChoices() {
        const Sandbox sandbox;
        const QString path = sandbox.write("settings.ini", {});
        const Preferences start;
        Preferences one = start;
        one.plots.pins["sft"] = {"a"};
        one.comparison.ids = {localId("/a, b"), localId("/c")};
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
        QHeaderView* header = user.table()->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(2) + header->sectionSize(2) / 2, 10});
        QCOMPARE(user.row("lr=1e-4").row(), 0);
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
        QVERIFY(user.find<Banner>("problemsBanner")->text().contains(sandbox.host->deniedPath));
    }

    void aRunCanBeStoppedFromTheTable() {
        const Sandbox sandbox;
        const Job winner(sandbox, {.arguments = {"sft", "--output_dir", "out/a", "--seed", "1"}});
        const Job loser(sandbox, {.arguments = {"sft", "--output_dir", "out/b", "--seed", "2"}});
        Comparer user(sandbox);
        QVERIFY(user.compareAll(sandbox.path("out")));
        user.clickRow("seed=1");
        auto* list = user.find<QListView>("runList");
        const QModelIndex listed = list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, "b ").value(0);
        QTest::mousePress(list->viewport(), Qt::RightButton, {}, list->visualRect(listed).center());
        QCOMPARE(user.table()->currentIndex().row(), user.row("seed=2").row());
        user.clickRow("seed=1");
        user.find<QLineEdit>("sheetFilter")->setText("nothing");
        QTRY_VERIFY(!user.find<QAbstractButton>("stop")->isEnabled());
        user.find<QLineEdit>("sheetFilter")->setText("seed=2");
        user.click("stop");
        user.click("confirmStop");
        QTRY_COMPARE(user.row("seed=2").siblingAtColumn(1).data(), "Stopped");
        QVERIFY(loser.pids().isEmpty());
        QVERIFY(winner.pids().size() == 3);
    }
};

REGISTER_TEST(CompareWindowTest);

} // namespace
} // namespace tw::test

#include "compare_window_test.moc"
