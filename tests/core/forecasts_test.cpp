// Warnings of what is coming: memory, disk and checkpoints.

#include "analysis/forecasts/checkpoint_forecasts.h"
#include "analysis/forecasts/memory_forecast.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

constexpr double kBytesInGiB = 1024.0 * 1024 * 1024;

/// A running job at step 350 of 1,000, with checkpoints of 10 GiB.
RunDetail runWithSaves(const SavePlan& saving, const QList<qint64>& steps, double secondsPerStep = 30) {
    RunDetail run;
    run.status.state = State::Running;
    run.step = 350;
    run.maxSteps = 1000;
    run.secondsPerStep = secondsPerStep;
    run.saving = saving;
    for (const qint64 step : steps)
        run.checkpoints +=
            Checkpoint{.step = step, .condition = Checkpoint::Resumable, .bytes = qint64(10 * kBytesInGiB)};
    return run;
}

QString evidenceOrNothing(const std::optional<Finding>& finding) { return finding ? evidenceOf(*finding) : QString(); }

/// The first minute at which a warning comes, with its level. `leftGiB` gives the memory left at each minute.
QString firstMemoryWarning(const std::function<double(double)>& leftGiB, std::optional<double> hoursNeeded) {
    MemoryForecast forecast;
    for (qint64 seconds = 0; double(seconds) < 3600 * hoursNeeded.value_or(6); seconds += 30) {
        forecast.addReading(1000 * seconds,
                            {qint64(500 * kBytesInGiB), qint64(leftGiB(double(seconds) / 60) * kBytesInGiB)});
        const auto secondsLeft = hoursNeeded ? std::optional(*hoursNeeded * 3600 - double(seconds)) : std::nullopt;
        if (const std::optional<Finding> finding = forecast.finding(secondsLeft))
            return (finding->level == Finding::Error ? u"error at %1"_s : u"warning at %1"_s).arg(seconds / 60);
    }
    return {};
}

class ForecastsTest : public QObject {
    Q_OBJECT
private slots:
    void warnsOfADiskThatWillFill() {
        const auto judged = [](const SavePlan& saving, const QList<qint64>& steps, double freeGiB) {
            RunDetail run = runWithSaves(saving, steps);
            run.freeBytes = qint64(freeGiB * kBytesInGiB);
            return evidenceOrNothing(forecastFullDisk(run));
        };
        QCOMPARE(judged({.interval = 100}, {100, 200, 300}, 45),
                 "The remaining checkpoints need 70.0 GiB, and 45.0 GiB is free. The save at step 800 will not fit.");
        QCOMPARE(judged({.interval = 100}, {100, 200, 300}, 71), "");
        QVERIFY(judged({.interval = 300}, {300}, 25).endsWith("step 1,000 will not fit."));
        QCOMPARE(judged({.interval = 100, .keptCount = 2}, {200, 300}, 15), "");
        QVERIFY(judged({.interval = 100, .keptCount = 5}, {100, 200, 300}, 25).contains("need 30.0 GiB"));
        QCOMPARE(judged({.interval = 100}, {200, 300}, 15), ""); // Something removes old ones.
        QCOMPARE(judged({}, {100, 200, 300}, 15), "");           // Nothing says how many are kept.
    }

    void warnsOfALongRunThatNeverSaves() {
        QCOMPARE(evidenceOrNothing(forecastNoCheckpoint(runWithSaves({.isOff = true}, {}))),
                 "The run takes about 8 h 20 min, and saving is switched off.");
        QVERIFY(evidenceOrNothing(forecastNoCheckpoint(runWithSaves({.interval = 5000}, {}))).endsWith("last step."));
        QVERIFY(!forecastNoCheckpoint(runWithSaves({.interval = 500}, {})));
        QVERIFY(!forecastNoCheckpoint(runWithSaves({}, {})));
        QVERIFY(!forecastNoCheckpoint(runWithSaves({.isOff = true}, {300}))); // A callback saves.
        QVERIFY(!forecastNoCheckpoint(runWithSaves({.isOff = true}, {}, 5)));
        RunDetail late = runWithSaves({.isOff = true}, {});
        late.step = 600;
        QVERIFY(!forecastNoCheckpoint(late));
    }

    void warnsOnlyOfASteadyLossOfMemory() {
        const auto leak = [](double minute) { return 100 - minute; };
        QCOMPARE(firstMemoryWarning(leak, 3), "warning at 15");
        QCOMPARE(firstMemoryWarning(leak, 1.5), "");
        QCOMPARE(firstMemoryWarning(leak, std::nullopt), "warning at 43");
        QCOMPARE(firstMemoryWarning([](double minute) { return 100 - 2 * minute; }, 3), "error at 15");
        const auto slowWithSaves = [](double minute) {
            return 100 - minute / 6 - (std::fmod(minute, 20) < 4 ? 40 : 0);
        };
        QCOMPARE(firstMemoryWarning(slowWithSaves, 12), "warning at 60");

        QCOMPARE(firstMemoryWarning([](double minute) { return 50 + 10 * std::sin(minute); }, 6), "");
        QCOMPARE(firstMemoryWarning([](double minute) { return minute < 30 ? 400 : 20; }, 6),
                 ""); // Another job starts.
        QCOMPARE(firstMemoryWarning([](double minute) { return 40 + 60 * std::exp(-minute / 5); }, 6), ""); // A cache.
        QCOMPARE(firstMemoryWarning([](double minute) { return 100 - 4 * std::fmod(minute, 10); }, 6), ""); // Epochs.
    }
};

REGISTER_TEST(ForecastsTest);

} // namespace
} // namespace tw::test

#include "forecasts_test.moc"
