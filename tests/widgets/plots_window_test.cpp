#include "support/event_encoding.h"
#include "support/registry.h"
#include "theme/theme.h"
#include "widgets/driver.h"

#include <QMenu>
#include <QScrollBar>
#include <QSlider>

namespace tw::test {
namespace {

QByteArray recordsOf(const QByteArray& tag, const std::vector<float>& values) {
    QByteArray bytes;
    for (qint64 step = 1; step <= std::ssize(values); ++step)
        bytes += encode::scalarRecord(1750000000 + double(step), step, tag, values[size_t(step - 1)]);
    return bytes;
}

QByteArray twoCurves(int steps) {
    std::vector<float> epochs;
    for (int step = 1; step <= steps; ++step)
        epochs.push_back(float(step) / 512);
    return lossRecords(1, steps) + recordsOf("train/epoch", epochs);
}

QPoint pixelAt(const ChartView* chart, double x, double heightShare = 0.5) {
    return chart->frame().toPixel({x, chart->frame().y.valueAt(heightShare)}).toPoint();
}

void turnWheel(const FakeDriver& user, const ChartView* chart, const QPoint& at, int notches,
               Qt::KeyboardModifiers keys = {}) {
    const QPoint inWindow = chart->mapTo(&user.window, at);
    QWheelEvent event(inWindow, user.window.mapToGlobal(inWindow), {}, {0, 120 * notches}, {}, keys, Qt::NoScrollPhase,
                      false);
    QSpontaneKeyEvent::setSpontaneous(&event);
    qApp->notify(user.window.windowHandle(), &event);
}

void drag(ChartView* chart, const QPoint& from, const QPoint& to, Qt::KeyboardModifiers keys = {}) {
    QTest::mousePress(chart->viewport(), Qt::LeftButton, keys, from);
    QTest::mouseMove(chart->viewport(), to);
    QTest::mouseRelease(chart->viewport(), Qt::LeftButton, keys, to);
}

void press(Qt::Key key, Qt::KeyboardModifiers keys = {}) { QTest::keyClick(QApplication::focusWidget(), key, keys); }

bool isNear(const Range& range, double low, double high) {
    return qAbs(range.low - low) < 5 && qAbs(range.high - high) < 5;
}

double highestShare(const ChartView* chart) {
    double highest = 0;
    for (const ChartPicture::Stroke& stroke : chart->picture().strokes) {
        for (const QPointF& share : stroke.shares)
            highest = qMax(highest, share.y());
    }
    return highest;
}

class PlotsWindowTest : public QObject {
    Q_OBJECT
private slots:
    void theMouseZoomsAndPansAllChartsAndUpdatesKeepIt() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, twoCurves(1000));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        ChartView* chart = user.chart();
        const ChartView* other = user.cards().last()->chart();
        turnWheel(user, chart, pixelAt(chart, 800), 1);
        QVERIFY(isNear(other->frame().x, 200, 950));
        drag(chart, pixelAt(chart, 400), pixelAt(chart, 600));
        QVERIFY(isNear(other->frame().x, 400, 600));
        drag(chart, pixelAt(chart, 550), pixelAt(chart, 450), Qt::ShiftModifier);
        QVERIFY(isNear(other->frame().x, 500, 700));
        const Range values = chart->frame().y.range();
        drag(chart, pixelAt(chart, 520, 0.25), pixelAt(chart, 680, 0.75));
        QVERIFY(chart->frame().y.width() < 0.6 * values.width());

        const QStringList readOut = readOutOf(chart);
        sandbox.append(kEventFile, lossRecords(1001, 2000));
        user.publish(sandbox.path("run"));
        QCOMPARE(chart->frame().whole.high, 2000.0);
        QVERIFY(isNear(other->frame().x, 520, 680));
        QVERIFY(readOutOf(chart) == readOut);
        QVERIFY(!readOutOf(other).isEmpty());
        QTest::mouseDClick(chart->viewport(), Qt::LeftButton, {}, pixelAt(chart, 600));
        QVERIFY(isNear(chart->frame().x, 0, 2000));
        QVERIFY(chart->frame().y.range() == values);
    }
    void theKeyboardReachesASpikeAmongManyPoints() {
        const Sandbox sandbox;
        sandbox.write(kEventFile,
                      lossRecords(1, 123'456) + lossRecords(123'457, 123'457, 50) + lossRecords(123'458, 200'000));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        ChartView* chart = user.chart();
        QVERIFY(chart->frame().y.high > 50);
        QVERIFY(highestShare(chart) > 0.9);
        QTest::keyClick(&user.window, Qt::Key_I, Qt::ControlModifier);
        QVERIFY(chart->frame().y.high < 2);
        QVERIFY(chart->picture().offChart.size() == 1);
        QTest::keyClick(&user.window, Qt::Key_I, Qt::ControlModifier);

        QTest::keyClick(&user.window, Qt::Key_F6);
        press(Qt::Key_Home);
        for (int round = 0; round < 40 && !readOutOf(chart).value(0).startsWith("Step 123,457"); ++round) {
            const PlotViewState* viewState = user.window.page()->tabs()->viewState();
            const bool isBefore = viewState->cursor() < 123'457;
            while (isBefore ? viewState->cursor() < 123'457 : viewState->cursor() > 123'457)
                press(isBefore ? Qt::Key_Right : Qt::Key_Left, Qt::ControlModifier);
            press(Qt::Key_Plus);
        }
        QCOMPARE(readOutOf(chart).filter("train"), (QStringList{"train, raw  50", "train, smoothed  1"}));
        press(Qt::Key_Right);
        QVERIFY(readOutOf(chart).value(0).startsWith("Step 123,458"));
        press(Qt::Key_0);
        QVERIFY(isNear(chart->frame().x, 0, 200'000));
    }
    void enlargesOneChartAndGoesOnToTheNext() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-dpo")));
        const qsizetype count = user.cards().size();
        const int width = user.chart()->width();
        QTest::keyClick(&user.window, Qt::Key_F6);
        press(Qt::Key_Space);
        QVERIFY(user.cards().size() == 1);
        QVERIFY(user.chart()->width() > 3 * width / 2);
        press(Qt::Key_Down);
        QCOMPARE(user.cards().at(0)->accessibleName(), "Reward accuracy");
        press(Qt::Key_Escape);
        QVERIFY(user.cards().size() == count);
        QVERIFY(user.chart(1)->hasFocus());
    }
    void aRightClickOnAChartOpensItsMenu() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QTest::mouseClick(user.window.windowHandle(), Qt::RightButton, {},
                          user.chart()->mapTo(&user.window, QPoint(99, 50)));
        QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu);
        QVERIFY(user.chart()->lines().first().smoothed);
        menu->actions().last()->trigger();
        menu->close();
        QVERIFY(!user.chart()->lines().first().smoothed);
    }
    void otherAxesKeepTheZoomOnTheSamePoints() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, twoCurves(1024));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        user.window.page()->tabs()->viewState()->setZoom(Range{256, 512});
        for (const auto& [key, range] :
             {std::pair(Qt::Key_2, Range{0.5, 1}), std::pair(Qt::Key_3, Range{255, 511}),
              std::pair(Qt::Key_4, Range{1750000256, 1750000512}), std::pair(Qt::Key_1, Range{256, 512})}) {
            QTest::keyClick(&user.window, key, Qt::AltModifier);
            QCOMPARE(user.chart()->frame().x.range(), range);
        }
    }
    void aLogScaleMarksZerosAndLeavesNegativeChartsAlone() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, recordsOf("a", {0, 0.001F, 0.1F, 10}) + recordsOf("b", {-1, -2, -3, -4}));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QTest::keyClick(&user.window, Qt::Key_L, Qt::ControlModifier);
        QVERIFY(qAbs(user.chart(0)->frame().y.fraction(0.1) - 0.5) < 0.001);
        QCOMPARE(user.chart(0)->picture().offChart.size(), 1);
        QVERIFY(!user.chart(1)->frame().y.isLog);
        QVERIFY(pixelsOf(user.chart(1), Theme::current().firstCurve) > 50);
    }
    void aResumeIsMarkedAndNeverRunsLeftward() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 150, 2));
        sandbox.write("run/events.out.tfevents.1750000500.far-node.42.0", lossRecords(101, 130, 1, 1750000500));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        for (const auto& [key, restart] : {std::pair(Qt::Key_1, 101), std::pair(Qt::Key_3, 600)}) {
            QTest::keyClick(&user.window, key, Qt::AltModifier);
            const ChartPicture& picture = user.chart()->picture();
            QCOMPARE(picture.restarts, QList<double>{picture.frame.toPixel({double(restart), 1}).x()});
            QVERIFY(picture.strokes.first().shares.size() >= 50);
            QVERIFY(picture.strokes.first().colour.alphaF() < 0.5F);
            for (const ChartPicture::Stroke& stroke : picture.strokes)
                QVERIFY(std::ranges::is_sorted(stroke.shares, {}, &QPointF::x));
        }
    }
    void aResumeThatAbandonsNothingIsMarkedButANewFileAloneIsNot() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 100));
        sandbox.write("run/events.out.tfevents.1750000100.far-node.41.1", lossRecords(101, 200));
        sandbox.write("run/events.out.tfevents.1750000900.far-node.42.0", lossRecords(201, 300, 1, 1750000900));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QCOMPARE(user.chart()->picture().restarts, QList<double>{user.chart()->frame().toPixel({201, 1}).x()});
        user.window.page()->tabs()->viewState()->setZoom(Range{400, 500});
        QVERIFY(user.chart()->picture().isBlank);
    }
    void aValueBetweenNaNsIsADotAndEachNaNIsMarked() {
        const Sandbox sandbox;
        const auto nan = float(qQNaN());
        sandbox.write(kEventFile,
                      recordsOf("a", {nan, nan, nan, 3, nan}) + recordsOf("b", {nan, nan}) + recordsOf("c", {1}));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QCOMPARE(user.chart(0)->picture().nonFinite.size(), 4);
        QVERIFY(pixelsOf(user.chart(0), Theme::current().firstCurve) > 8);
        QVERIFY(pixelsOf(user.chart(1), Theme::current().danger) > 8);
        QVERIFY(pixelsOf(user.chart(2), Theme::current().firstCurve) > 8);
        QVERIFY(pixelsOf(user.chart(2), Theme::current().danger) == 0);
    }
    void aConstantIsFlatUnderAnySmoothing() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 500, 1e-4F));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        for (const std::optional<double> weight : std::vector<std::optional<double>>{std::nullopt, 0.0, 0.6, 0.99}) {
            user.window.page()->tabs()->viewState()->set(&PlotStyle::smoothing, weight);
            const QList<QPointF> shares = user.chart()->picture().strokes.last().shares;
            QCOMPARE(std::ranges::count(shares, shares.first().y(), &QPointF::y), shares.size());
            QVERIFY(user.chart()->frame().y.ticks.size() >= 2);
        }
    }
    void readsOutTheValueUnderThePointer() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 1, 1) + lossRecords(2, 2, 2.9F));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        ChartView* chart = user.chart();
        QTest::mouseMove(user.window.windowHandle(), chart->mapTo(&user.window, QPoint(chart->width() - 12, 40)));
        QTRY_COMPARE(readOutOf(chart).mid(1), (QStringList{"train, raw  2.9", "train, smoothed  2.9"}));
        user.window.page()->tabs()->viewState()->set(&PlotStyle::smoothing, 0.9);
        QCOMPARE(readOutOf(chart).value(2), "train, smoothed  2");
        QCOMPARE(readOutOf(chart)[0],
                 "Step 2  " + QDateTime::fromSecsSinceEpoch(1750000002).toString("yyyy-MM-dd HH:mm:ss"));
        user.window.page()->tabs()->viewState()->set(&PlotStyle::smoothing, 0.0);
        QCOMPARE(readOutOf(chart).value(1), "train  2.9");
    }
    void theMovingAverageIsAChoice() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 20, 3) + lossRecords(21, 22, 1));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        const auto lastShown = [&] { return user.chart()->lines().first().smoothed.value_or(Series()); };
        const QList<QAction*> methods = user.find<QToolButton>("smoothing")->menu()->actions();
        QCOMPARE(lastShown().last().value, 1);
        QCOMPARE(user.text("smoothingValue"), u"±5 steps");
        user.find<QSlider>("smoothingWeight")->setValue(PlotStyle::kUsualTrendLevel + 2);
        QCOMPARE(user.text("smoothingValue"), u"±10 steps");
        methods[1]->trigger();
        user.find<QSlider>("smoothingWeight")->setValue(50);
        QCOMPARE(qRound(100 * lastShown().last().value), 150);
        methods[2]->trigger();
        QVERIFY(lastShown().isEmpty());
        methods[1]->trigger();
        QCOMPARE(qRound(100 * lastShown().last().value), 150);
    }
    void evaluationsAndSchedulesAreDrawnAsTheyAre() {
        const Sandbox sandbox;
        const std::vector<float> noisy{3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1};
        sandbox.write(kEventFile, recordsOf("train/loss", noisy) + recordsOf("eval/loss", noisy) +
                                      recordsOf("a", noisy) + recordsOf("beta", {1, 2, 3, 4, 3, 2, 1}));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QStringList smoothed;
        for (const PlotCard* card : user.cards()) {
            for (const ChartLine& line : card->chart()->lines())
                smoothed += card->plot().title + line.label + (line.smoothed ? " yes" : " no");
        }
        QCOMPARE(smoothed, (QStringList{"Losstrain yes", "Losseval no", "a yes", "beta no"}));
    }
    void aResumeIsAtTheSameStepOnEveryChart() {
        const Sandbox sandbox;
        const auto rate = [](qint64 step, double start) {
            return encode::scalarRecord(start + double(step), step, "train/learning_rate", 1);
        };
        sandbox.write(kEventFile, lossRecords(1, 100) + rate(50, 1750000000) + rate(100, 1750000000));
        sandbox.write("run/events.out.tfevents.1750000900.far-node.42.0",
                      lossRecords(101, 200, 1, 1750000900) + rate(150, 1750000900) + rate(200, 1750000900));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QCOMPARE(user.cards().size(), 2);
        for (const PlotCard* card : user.cards())
            QCOMPARE(card->chart()->picture().restarts, QList<double>{card->chart()->frame().toPixel({101, 1}).x()});
    }
    void theCursorReadsAllValuesOfARepeatedStep() {
        SeriesWriter writer;
        for (qint64 index = 0; const double value : {1.0, 2.0, 3.0, 4.0, 40.0, 5.0, 6.0, qQNaN(), 7.0})
            writer.append({index++ / 3, value});
        PlotViewState viewState;
        InteractiveChart chart(&viewState, nullptr);
        chart.setLines({{.curve = {writer.series()}}}, std::nullopt);
        for (const double x : {0.8, 1.0, 1.2}) {
            viewState.setCursor(x);
            QCOMPARE(readOutOf(&chart, &viewState), (QStringList{"Step 1", "value  5", "last of 3, from 4 to 40"}));
        }
        viewState.setCursor(1);
        QTest::keyClick(&chart, Qt::Key_Right);
        QCOMPARE(readOutOf(&chart, &viewState).value(2), "last of 3, from 6 to 7, and not all finite");
        QTest::keyClick(&chart, Qt::Key_Left);
        QCOMPARE(viewState.cursor(), 1);
    }
    void groupsAndFiltersThousandsOfTagsAndDrawsOnlyThoseInView() {
        const Sandbox sandbox;
        QByteArray records;
        for (int tag = 0; tag < 5000; ++tag)
            records += encode::scalarRecord(
                1, 1, "layer_" + QByteArray::number(tag / 50) + "/head_" + QByteArray::number(tag % 50), 1);
        sandbox.write(kEventFile, records);
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        QTest::keyClick(&user.window, Qt::Key_F, Qt::ControlModifier);
        auto* grid = user.find<PlotGrid>("metrics");
        QCOMPARE(grid->groups().size(), 100);
        QVERIFY(grid->findChildren<PlotCard*>().size() < 20);
        user.click("groupHeading");
        QCOMPARE(user.cards("metrics").at(0)->plot().title, "layer_1/head_0");
        turnWheel(user, user.cards("metrics").at(0)->chart(), {100, 50}, -3);
        QVERIFY(grid->verticalScrollBar()->value() > 0);
        QTest::keyClick(&user.window, Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "LAYER_99 _49");
        QCOMPARE(user.cards("metrics").size(), 1);
        QCOMPARE(user.cards("metrics").at(0)->plot().title, "layer_99/head_49");
    }
    void aPinIsRememberedForItsTaskType() {
        const Sandbox sandbox;
        const QString dpo = sandbox.copyRun("swift-dpo");
        {
            FakeDriver user(sandbox);
            QVERIFY(user.open(dpo));
            QTest::keyClick(&user.window, Qt::Key_F, Qt::ControlModifier);
            QTest::keyClicks(QApplication::focusWidget(), "train/epoch");
            QTest::keyClick(&user.window, Qt::Key_F6);
            press(Qt::Key_P);
            QTRY_COMPARE(Preferences::load(sandbox.path("state/settings.ini")).plots.pins.size(), 1);
        }
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.copyRun("swift-kto")));
        QTRY_COMPARE(user.text("runName"), u"swift-kto · v0");
        QCOMPARE(user.cards().at(0)->accessibleName(), "Loss");
        QVERIFY(user.open(dpo));
        QTRY_COMPARE(user.cards().at(0)->accessibleName(), "train/epoch");
        QTest::mouseClick(user.cards().at(0)->findChild<QToolButton*>("pin"), Qt::LeftButton);
        QCOMPARE(user.cards().at(0)->accessibleName(), "Loss");
    }
    void aLongLoadShowsItsProgressAndWhatItHasSoFar() {
        const Sandbox sandbox;
        sandbox.write("run/hanging" + baseName(kEventFile), lossRecords(1, 200'000));
        Driver user(sandbox);
        sandbox.host->isHanging = true;
        const auto release = qScopeGuard([&] { sandbox.host->isHanging = false; });
        user.window.opener()->open(sandbox.path("run"));
        QTRY_VERIFY(!user.cards().isEmpty());
        QTRY_VERIFY(!user.chart()->lines().isEmpty());
        QVERIFY(user.text("readingShare").startsWith(u"Reading… 1"));
        QVERIFY(user.chart()->frame().x.high < 30'000);
        sandbox.host->isHanging = false;
        QTRY_COMPARE(user.chart()->frame().x.high, 200'000.0);
        QCOMPARE(user.state(), "Ended");
    }
};

REGISTER_TEST(PlotsWindowTest);

} // namespace
} // namespace tw::test

#include "plots_window_test.moc"
