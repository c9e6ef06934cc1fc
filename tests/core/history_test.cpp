#include "engine/history/history_recorder.h"
#include "engine/polling_engine.h"
#include "support/command_line_run.h"
#include "support/device_sandbox.h"
#include "support/fake_engine.h"
#include "support/job.h"
#include "support/recordings.h"
#include "support/registry.h"
#include "support/test_clock.h"

#include <QJsonDocument>
#include <QSignalSpy>

namespace tw::test {
namespace {

using namespace std::chrono_literals;

/// Sees only the sandbox's processes, and its stand-in driver.
class SandboxWithDevices : public FakeDeviceHost {
public:
    explicit SandboxWithDevices(const DeviceSandbox& rig) : m_sandbox(rig.host) { hasNvml = true; }
    [[nodiscard]] QList<qint64> pids() const override { return m_sandbox->pids(); }

private:
    std::shared_ptr<SandboxHost> m_sandbox;
};

class HistoryTest : public QObject {
    Q_OBJECT
private slots:
    void recordsAJobAndGoesOnWhileTheDriverHangs() {
        const DeviceSandbox rig;
        const Job job(rig, {.variables = {{"NPROC_PER_NODE", "2"}}});
        const Task task = job.findTask().value_or(Task());
        const QList<qint64> ranks = rankPids(task);
        rig.setGpus({gpuHeldBy({ranks[0]}, 90), gpuHeldBy({ranks[1]}, 10), idleGpu()});
        const HistoryStore store(rig.path("state/history"));
        PollingEngine engine({std::make_shared<SandboxWithDevices>(rig), RunStore(rig.path("state/runs.json"))});
        const auto nextSample = [&] {
            TestClock::skip(1s);
            engine.send(command::Refresh{});
            const QList<UsageSample> samples = storedSamples(store, task.runDir);
            return samples.isEmpty() ? UsageSample() : samples.last();
        };
        UsageSample sample;
        QTRY_VERIFY((sample = nextSample()).figures[UsageSample::Processor] && sample.figures[UsageSample::DeviceLoad]);
        const std::array<std::optional<qint64>, 5> ofDevices{50, 10, 30720, 81920, 1000};
        QVERIFY(std::equal(ofDevices.begin(), ofDevices.end(), sample.figures.begin()));
        QVERIFY(sample.step > 0 && sample.figures[UsageSample::TaskMemory] > 0);
        const QList<Device> devices = engine.devices().value({}).devices;
        QVERIFY(devices.value(0).isUsedBy(task.id) && !devices[1].isFree() && devices[2].isFree());
        for (const char* name : {"", "/history.db", "/history-mirror.db"})
            QVERIFY(!kHasPermissionBits ||
                    !QFile::permissions(store.folder() + name).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));

        rig.setNvml({{"hangs", true}});
        QTRY_VERIFY(!(sample = nextSample()).figures[UsageSample::DeviceLoad] && sample.step > 0 &&
                    engine.devices().value({}).troubles == QList{DriverTrouble{DriverTrouble::NoAnswer}});
        QVERIFY(engine.devices().value({}).devices.isEmpty());
        rig.setGpus({idleGpu()});
        QTRY_COMPARE(engine.devices().value({}).devices.size(), 1);
    }
    void asksAHostWithoutDevicesOnlyOnce() {
        const DeviceSandbox rig;
        FakeEngine engine;
        DeviceWatch watch(&engine);
        const QSignalSpy changes(&watch, &DeviceWatch::changed);
        watch.addHost(rig.machine);
        QVERIFY(passTime(engine, 60s));
        QCOMPARE(rig.machine->commandCount.load(), 2); // The two places of npu-smi.
        QCOMPARE(changes.size(), 0);
    }
    void onlyTheActingEngineRecords() {
        struct ActingEngine : FakeEngine {
            using Engine::publishWatcher;
            using FakeEngine::FakeEngine;
        };
        const StoreRig rig;
        const Job job(rig);
        const auto run = std::make_shared<RunSummary>();
        const Task& task = run->task.emplace(job.findTask().value_or(Task()));
        run->runDir = "/run";
        ActingEngine engine(rig.host);
        engine.publishTasks({task});
        engine.publishRun(Engine::idOf(task), run);
        const HistoryRecorder recorder(&engine, rig.store, std::make_shared<FileCopies>(rig.store.fileCopiesPath()));
        for (const bool isActing : {false, true}) {
            engine.publishWatcher({}, isActing);
            QVERIFY(passTime(engine, 12s));
            QCOMPARE(storedSamples(rig.store).isEmpty(), !isActing);
        }
    }
    void chartsHaveGapsAndSetUndoneStepsAside() {
        Recordings recordings{recordingOf(1, 0, 5), recordingOf(2, 8, 3), recordingOf(3, 9, 3)};
        recordings[0].samples[2].figures[UsageSample::DeviceMemory].reset();
        const UsageCharts charts = chartsOf(recordings);
        QCOMPARE(charts.plots.size(), 3); // Nothing was recorded of power and host memory.
        const Curve memory = charts.curves[charts.plots[0].traces[0].tag];
        QList<qint64> steps;
        memory.line.forEach([&](const Point& point) { steps += point.step; });
        QCOMPARE(steps, (QList<qint64>{0, 10, 30, 40, 80, 90, 90, 100, 110}));
        QCOMPARE(memory.gaps, (std::vector<qint64>{2, 4, 6}));
        QCOMPARE(memory.setAside().size(), 1U);
        QCOMPARE(memory.line.last().value, 110.0 / 1024);
    }
    void aFolderThatWasUsedAgainShowsOnlyItsNewRun() {
        const StoreRig rig;
        Recording later = recordingOf(2, 100, 2);
        later.task = "later";
        QVERIFY(!rig.store.add({recordingOf(1, 0, 5), later, recordingOf(3, 0, 9, "/other")}));
        QCOMPARE(storedSamples(rig.store), later.samples);
        RunDetail resumed;
        resumed.runDir = "/run";
        resumed.launches = {{.startMs = 1'750'000'000'000}, {}};
        QCOMPARE(rig.store.recordingsOf(resumed)->size(), 2);
        resumed.runNumber = 2;
        QCOMPARE(rig.store.recordingsOf(resumed)->size(), 0);
    }
    void thinningKeepsPeaksAndTheEnd() {
        const StoreRig rig;
        Recording day = recordingOf(1, 0, 17'280);
        day.samples[777].figures[UsageSample::DeviceMemory] = 999'999;
        QVERIFY(!rig.store.add({day}));
        QCOMPARE_GT(rig.store.bytes(), kMiB);
        QVERIFY(!rig.store.setLimit(1));
        QCOMPARE_LE(rig.store.bytes(), kMiB / 2);
        const QList<UsageSample> kept = storedSamples(rig.store);
        QVERIFY(kept.size() > 1440 && kept.size() < 1600); // One a minute, and the last ten minutes.
        QCOMPARE(kept.last(120), day.samples.last(120));
        const auto memoryOf = [](const UsageSample& each) { return each.figures[UsageSample::DeviceMemory]; };
        QCOMPARE(memoryOf(std::ranges::max(kept, {}, memoryOf)), 999'999);
        QCOMPARE(kept[5].figures[UsageSample::DeviceLoad], 90);

        Recordings many; // Too short to be thinned, so the oldest go.
        for (int number = 0; number < 100; ++number)
            many += recordingOf(2 + number, 20'000 + 100 * number, 100, QString::number(number));
        QVERIFY(!rig.store.add(many));
        QCOMPARE_LE(rig.store.bytes(), kMiB / 2);
        QCOMPARE(storedSamples(rig.store, "99"), many.last().samples);
        QVERIFY(storedSamples(rig.store, "0").isEmpty());
    }
    void damageToOneFileLosesNothing_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("offset"); // Where garbage is written. -1 removes the file, and -2 cuts it in half.
        for (const char* name : {"history.db", "history-mirror.db"}) {
            for (const int offset : {0, 100, 30'720, -1, -2})
                QTest::addRow("%s %d", name, offset) << name << offset;
        }
    }
    void damageToOneFileLosesNothing() {
        QFETCH(const QString, name);
        QFETCH(const int, offset);
        const StoreRig rig;
        QVERIFY(!rig.store.add({recordingOf(1, 0, 2000)}));
        QByteArray bytes = readFile(rig.path("history/" + name));
        rig.write("history/" + name,
                  offset < 0 ? bytes.left(bytes.size() / 2) : bytes.replace(offset, 2000, QByteArray(2000, 'x')));
        QVERIFY(offset != -1 || QFile::remove(rig.path("history/" + name)));
        QCOMPARE(storedSamples(rig.store), recordingOf(1, 0, 2000).samples);
        QVERIFY(!rig.store.add({recordingOf(1, 2000, 1)}));
        QVERIFY(!rig.store.check());
        // The file was made again, so the other one can be lost next.
        rig.write(name == "history.db" ? "history/history-mirror.db" : "history/history.db", "garbage");
        QCOMPARE(storedSamples(rig.store), recordingOf(1, 0, 2001).samples);
    }
    void startsAnewIfBothFilesAreDamaged() {
        const StoreRig rig;
        for (const char* name : {"history/history.db", "history/history-mirror.db"})
            rig.write(name, QByteArray(5000, 'x'));
        const Problem problem = rig.store.add({recordingOf(1, 0, 3)}).value_or(Problem());
        QCOMPARE(problem.kind, Problem::HistoryLost);
        QCOMPARE(readFile(problem.detail), QByteArray(5000, 'x'));
        QCOMPARE(storedSamples(rig.store).size(), 3);
    }
    void theCommandLinePrintsLimitsAndClearsIt() {
        const Sandbox sandbox;
        const QString folder = parentOf(sandbox.write(kEventFile, lossRecords(1, 50)));
        QVERIFY(!HistoryStore().add({recordingOf(1, 0, 3, folder), recordingOf(2, 20, 1, folder)}));
        QCOMPARE(runCommandLine({"history", folder, "--csv", "--tail", "2"}).output.split('\n').mid(1),
                 (QByteArrayList{"1,2025-06-15T15:06:50.000Z,20,90,80,20,,,200,,",
                                 "2,2025-06-15T15:08:20.000Z,200,90,80,200,,,200,,", ""}));
        const QJsonDocument json = QJsonDocument::fromJson(runCommandLine({"history", folder, "--json"}).output);
        QCOMPARE(json["cpu_seconds"].toInt(), 20);
        QCOMPARE(json["recordings"][1][0]["gpu_memory_mib"].toInt(), 200);
        QVERIFY(runCommandLine({"history", folder}).output.contains("(gap)"));
        QCOMPARE(runCommandLine({"storage", "--limit", "0"}).status, 2);
        const QByteArray cleared = runCommandLine({"storage", "--clear", "--limit", "8", "--json"}).output;
        QVERIFY2(cleared.contains(R"("bytes": 0, "limit_bytes": 8388608)"), cleared);
        QVERIFY(runCommandLine({"history", folder}).output.startsWith("Nothing was recorded"));
    }
};

REGISTER_TEST(HistoryTest);

} // namespace
} // namespace tw::test

#include "history_test.moc"
