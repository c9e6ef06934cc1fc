#include "plots/value_text.h"
#include "run/check_list.h"
#include "run/figure_row.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "widgets/driver.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QTreeView>

namespace tw::test {
namespace {

/// The run in the sandbox's folder `run`, as if its job were training now.
std::shared_ptr<RunDetail> runningRunOf(const Sandbox& sandbox) {
    auto run = std::make_shared<RunDetail>(*sandbox.load("run"));
    run->task = Task{.id = {7, 7}, .startedMs = QDateTime::currentMSecsSinceEpoch(), .isOwn = true};
    run->status = {State::Running, RunStatus::Task};
    return run;
}

void showOnPage(FakeDriver& user, const SummaryPtr& run) {
    user.engine.publishRun(localId(run->runDir), run);
    emit user.engine.opened({localId(run->runDir)});
    settleLayouts();
}

/// The titles of a tree's groups, with `+` after a folded one.
QStringList groupsOf(const QTreeView* tree) {
    QStringList titles;
    for (int row = 0; row < tree->model()->rowCount(); ++row) {
        const QModelIndex group = tree->model()->index(row, 0);
        titles += group.data().toString().section(" (", 0, 0) + (tree->isExpanded(group) ? "" : "+");
    }
    return titles;
}

class RunPageTest : public QObject {
    Q_OBJECT
private slots:
    void onlyAHealthyRunSaysThatYouCanWalkAway_data() {
        QTest::addColumn<QByteArray>("records");
        QTest::addColumn<QString>("word");
        QTest::newRow("healthy") << QByteArray(lossRecords(1, 25, 1.1F) + lossRecords(26, 50))
                                 << "Healthy. You can walk away.";
        QTest::newRow("few points") << lossRecords(1, 2) << "Too early to tell";
        QTest::newRow("NaN") << QByteArray(lossRecords(1, 50) + lossRecords(51, 60, NAN)) << "Ruined";
    }
    void onlyAHealthyRunSaysThatYouCanWalkAway() {
        QFETCH(const QByteArray, records);
        QFETCH(const QString, word);
        const Sandbox sandbox;
        sandbox.write(kEventFile, records);
        FakeDriver user(sandbox);
        showOnPage(user, runningRunOf(sandbox));
        QCOMPARE(user.text("verdictWord"), word);
        QCOMPARE(user.find<RunHeader>()->findChild<QPushButton*>("stop")->property("urgent").toBool(),
                 word == "Ruined");
        user.click("seeWhy");
        QVERIFY(user.find<CheckList>()->isVisible());
        QCOMPARE(std::ranges::count(user.find<CheckList>()->findChildren<QLabel*>(), "Numbers", &QLabel::text), 1);
    }

    void theFiguresSuitTheTask() {
        constexpr qint64 kNowMs = 1'750'000'600'000;
        const Sandbox sandbox;
        QByteArray records = lossRecords(1, 3, 0.5F);
        for (const auto& [step, loss] : {std::pair(1, 0.25F), std::pair(2, 0.75F)})
            records += encode::scalarRecord(1750000003, step, "eval/loss", loss) +
                       encode::scalarRecord(1750000003, step, "eval/rewards/accuracies", 0.776F);
        sandbox.write(kEventFile, records);
        const auto run = runningRunOf(sandbox);
        run->step = 1860;
        run->maxSteps = 3000;
        run->secondsPerStep = 6;
        run->checkpoints = {{.step = 1750, .condition = Checkpoint::Resumable, .modifiedMs = kNowMs - 660'000}};
        const QList<DeviceUser> own{{.task = run->task->id}};
        const QList<Device> devices{{.number = 0, .loadPercent = 100, .users = own},
                                    {.number = 1, .loadPercent = 90, .users = own},
                                    {.number = 2, .loadPercent = 0}};
        QStringList texts;
        for (const KeyFigure& figure : keyFiguresOf(*run, devices, kNowMs))
            texts +=
                figure.caption + '|' + (figure.name == KeyFigure::Finish ? "" : figure.value) + '|' + figure.remark;
        QCOMPARE(texts, (QStringList{"Step|1,860|of 3,000", "Finishes||in 1 h 54 min", "Eval loss|0.750|best 0.250",
                                     "Last checkpoint|1,750|11 min ago", "Speed|6.00|s per step", "GPUs 0-1|95%|busy",
                                     "Eval accuracy|77.6%|", "Loss|0.500|"}));
        run->status.state = State::Stalled;
        const QList<DeviceUser> assumed{{DeviceUser::Assumed, run->task->id}};
        const QList<KeyFigure> hung = keyFiguresOf(
            *run,
            {{.number = 0, .loadPercent = 100, .users = assumed}, {.number = 1, .loadPercent = 0, .users = assumed}},
            kNowMs);
        QCOMPARE(hung[5].caption + '|' + hung[5].remark, "Probably GPUs 0-1|busy, but GPU 1 idle");
        QCOMPARE(steadyValueText(-12480), u"−12,480");
    }

    void aSmallWindowHasFourFiguresSixChartsAndAFoldedLog() {
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        {
            FakeDriver user(sandbox);
            user.window.resize(1024, 640);
            QVERIFY(user.open(folder));
            QTRY_COMPARE(user.window.page()->log()->height(), 32);
            QTRY_VERIFY(user.text("lastLogLine").startsWith("{\"train_dataset\": \"44.8"));
            QCOMPARE(user.find<FigureRow>()->texts().size(), 4);
            QVERIFY(user.find<QToolButton>("chartOptions")->isVisible());
            QTRY_COMPARE(user.cards().size(), 6);
            for (const PlotCard* card : user.cards())
                QVERIFY(card->height() >= 160 && card->parentWidget()->rect().contains(card->geometry()));
            const QString fourth = user.cards().at(3)->accessibleName();
            user.find<PlotGrid>("overview")->verticalScrollBar()->triggerAction(QScrollBar::SliderSingleStepAdd);
            QCOMPARE(user.cards().at(0)->accessibleName(), fourth);
            QCOMPARE(user.cards().at(0)->pos(), QPoint());

            user.click("foldLog");
            QTRY_VERIFY(user.find<LogView>()->isVisible());
            user.window.savePreferences();
            QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).isLogFolded, false);
        }
        FakeDriver user(sandbox);
        user.window.resize(1024, 640);
        QVERIFY(user.open(folder));
        QVERIFY(user.find<LogView>()->isVisible());
        QTest::keyClick(&user.window, Qt::Key_J, Qt::ControlModifier);
        QVERIFY(!user.find<LogView>()->isVisible());
        QTest::keyClick(&user.window, Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(user.find<QLineEdit>("logSearch")->hasFocus());
        QCOMPARE(user.window.page()->foldChoice(), true);
    }

    void keyChartsLeaveNoCellEmpty_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<int>("count");
        QTest::addColumn<QString>("spans");
        QTest::newRow("one") << QSize(1150, 500) << 1 << "1";
        QTest::newRow("three") << QSize(1150, 500) << 3 << "2 11";
        QTest::newRow("seven") << QSize(1150, 500) << 7 << "211 1111";
        QTest::newRow("nine scroll") << QSize(1150, 500) << 9 << "211 1111 11";
        QTest::newRow("nine fit") << QSize(1150, 700) << 9 << "111 111 111";
        QTest::newRow("small window") << QSize(928, 380) << 7 << "111 111 1";
    }
    void keyChartsLeaveNoCellEmpty() {
        QFETCH(const QSize, size);
        QFETCH(const int, count);
        const GridLayout layout = GridLayout::ofKeyCharts(size, count);
        QString spans;
        for (const GridRow& row : layout.rows()) {
            for (const int span : row.spans)
                spans += QString::number(span);
            spans += ' ';
        }
        QTEST(spans.trimmed(), "spans");
        QCOMPARE(layout.placesFrom(layout.lastTop(), size.width()).last().box.right(), size.width() - 1);
    }

    void aLegendKeepsItsNamesAtAnyWidth() {
        const QList<LegendEntry> entries{{LegendEntry::Line, {}, "chosen", "1"},
                                         {LegendEntry::Line, {}, "rejected", "2"},
                                         {LegendEntry::Ring, {}, "eval", "3"},
                                         {LegendEntry::Diamond, {}, "best"}};
        Legend legend;
        legend.layOut(entries, 1000);
        QCOMPARE(legend.texts(), (QStringList{"chosen 1", "rejected 2", "eval 3", "best"}));
        const int row = legend.height();
        legend.layOut(entries, 20);
        QCOMPARE(legend.texts(), (QStringList{"chosen", "rejected", "eval"}));
        QCOMPARE(legend.height(), 3 * row);
    }

    void everyNameOfATabShowsItsContent() {
        QCOMPARE(tabNames().mid(0, 3), (QStringList{"overview", "metrics", "arguments"})); // As settings store them.
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-dpo")));
        RunTabs* tabs = user.window.page()->tabs();
        for (const QString& entry :
             QString("metrics:0 checkpoints:1 efficiency:2 arguments:3 results:4 health:1 texts:4 "
                     "overview:0 system:2 media:4")
                 .split(' ')) {
            const QString name = entry.section(':', 0, 0);
            tabs->showTab(name);
            QCOMPARE(tabs->currentTab(), name == "checkpoints" ? "health" : name);
            QCOMPARE(user.find<QTabBar>("tabBar")->currentIndex(), entry.section(':', 1).toInt());
        }
        for (int index = 4; index >= 0; --index) {
            QTest::keyClick(&user.window, Qt::Key(Qt::Key_1 + index), Qt::ControlModifier);
            QCOMPARE(user.find<QTabBar>("tabBar")->currentIndex(), index);
        }
        auto* all = user.find<SegmentedControl>("viewSwitch")->findChildren<QPushButton*>().last();
        QCOMPARE(all->text(), "All " + QString::number(user.window.page()->plotted().tags().size()));
        all->click();
        QCOMPARE(tabs->currentTab(), "metrics");
    }

    void argumentsOpenOnWhatMatters() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-traceback")));
        user.window.page()->tabs()->showTab("arguments");
        const auto* tree = user.find<QTreeView>("argumentsTable");
        const QAbstractItemModel* model = tree->model();
        QCOMPARE(groupsOf(tree), (QStringList{"Key settings", "What you set", "Saved with the run+"}));
        for (int row = 0; const char* label : {"Model", "Data", "Learning rate", "Batch size"})
            QCOMPARE(model->index(row++, 0, model->index(0, 0)).data(), label);
        QCOMPARE(model->index(2, 1, model->index(0, 0)).data(), "0.003");
        auto* filter = user.find<QLineEdit>("argumentFilter");
        QTest::keyClicks(filter, "swift_version");
        QCOMPARE(groupsOf(tree), QStringList{"Saved with the run"});
        filter->clear();
        QCOMPARE(groupsOf(tree).last(), "Saved with the run+");
    }

    void anEmptyPageGivesOneSentenceAndOneAction() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        user.window.resize(1024, 640);
        RunDetail run;
        run.runDir = sandbox.path("run");
        run.task = Task{.id = {7, 7}, .isOwn = true};
        run.status = {State::Starting, RunStatus::Task};
        const auto sentence = [&] {
            showOnPage(user, std::make_shared<RunDetail>(run));
            return QString(user.text("whyNoCurves") + '|' + user.find<QPushButton>("noCurvesAction")->text());
        };
        run.problems = {{Problem::Denied, run.runDir}};
        QCOMPARE(sentence(), "This job's folder cannot be read.|Choose a folder");
        QVERIFY(user.find<QToolButton>("chooseLog")->isVisible());

        run.problems.clear();
        run.phase = {Phase::Loading};
        run.logFile = run.shownLog = sandbox.write("train.log", "Loading\n");
        QCOMPARE(sentence(), "No steps yet: loading the model.|Show the log");
        QVERIFY(!user.find<LogView>()->isVisible());
        user.click("noCurvesAction");
        QVERIFY(user.find<LogView>()->isVisible());
        QTRY_COMPARE(user.text("logNote"), "No errors or warnings");
        sandbox.append("train.log", "UserWarning: slow\nmore\nValueError: bad\n");
        showOnPage(user, std::make_shared<RunDetail>(run));
        QTRY_COMPARE(user.text("logNote"), "Lines with errors or warnings: 2");

        run.hostName = "box";
        run.outage = Outage{.sinceMs = 1};
        QVERIFY(sentence().startsWith("Unreachable since"));
        user.click("noCurvesAction");
        QCOMPARE(user.engine.sent<command::Reconnect>().size(), 1);
    }
};

REGISTER_TEST(RunPageTest);

} // namespace
} // namespace tw::test

#include "run_page_test.moc"
