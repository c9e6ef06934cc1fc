#include "hosts/devices/machine_sampler.h"
#include "hosts/devices/release.h"
#include "support/device_sandbox.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/test_clock.h"

#include <QCoreApplication>

#include <future>
#include <numeric>

namespace tw::test {
namespace {

using namespace std::chrono_literals;

Task taskWithVariables(const QMap<QString, QString>& variables, qint64 pid = kForeignPid + 100) {
    return {.id = {pid, 1}, .processes = {Process{.id = {pid, 1}}}, .environment = variables};
}

/// Processes whose figures and variables a test makes up.
class ScriptedHost : public FakeDeviceHost {
public:
    [[nodiscard]] QList<std::optional<ProcessUsage>> usageOfAll(const QList<ProcessId>& ids) const override {
        return {ids.size(), now};
    }
    [[nodiscard]] ProcessDetails inspect(const Process& process) const override {
        return {.environment = variables.value(process.id.pid)};
    }

    ProcessUsage now;
    QMap<qint64, QMap<QString, QString>> variables;
};

class DevicesTest : public QObject {
    Q_OBJECT
private slots:
    void readsAGpuAndShutsDown() {
        const DeviceSandbox rig;
        rig.setGpus({gpuHeldBy({41}, 97, 540)});
        const Device gpu = DeviceReader(rig.machine).read().devices.value(0);
        QCOMPARE(gpu.model, "NVIDIA H100 80GB HBM3");
        QVERIFY(gpu.key.startsWith("GPU-00c0ffee"));
        QVERIFY(gpu.loadPercent == 97);
        QVERIFY(gpu.watts == 540);
        QVERIFY(gpu.limitWatts == 700);
        QVERIFY(gpu.celsius == 60);
        QVERIFY(gpu.usedBytes == 30 * kGiB);
        QVERIFY(gpu.totalBytes == 80 * kGiB);
        QVERIFY(gpu.holders.value(0).pid == 41);
        QVERIFY(gpu.holders.value(0).bytes == 30 * kGiB);
        QCOMPARE(rig.nvmlUsers(), 0);
    }
    void readsAnOlderDriver() {
        const DeviceSandbox rig;
        rig.machine->missingFunctions = {"nvmlDeviceGetMemoryInfo_v2", "nvmlDeviceGetComputeRunningProcesses_v3"};
        rig.setGpus({gpuHeldBy({41, 42})});
        const Device gpu = DeviceReader(rig.machine).read().devices.value(0);
        QCOMPARE(gpu.usedBytes, 60 * kGiB + 512 * kMiB);
        QCOMPARE(gpu.holders.value(1).pid, 42);
    }
    void readsTheHoldersOfEachDriver_data() {
        QTest::addColumn<int>("entryBytes");
        QTest::addColumn<QByteArrayList>("missing");
        const QByteArray list = "nvmlDeviceGetComputeRunningProcesses";
        const QByteArray details = "nvmlDeviceGetRunningProcessDetailList";
        const QByteArray confidential = "nvmlDeviceGetConfComputeMemSizeInfo";
        QTest::newRow("450") << 24 << QByteArrayList{details, confidential, list + "_v3", list + "_v2"};
        QTest::newRow("525") << 24 << QByteArrayList{details, confidential};
        QTest::newRow("535.54") << 32 << QByteArrayList{details};
        QTest::newRow("535.98") << 24 << QByteArrayList{list + "_v3"};
        QTest::newRow("550") << 24 << QByteArrayList();
    }
    void readsTheHoldersOfEachDriver() {
        QFETCH(const int, entryBytes);
        QFETCH(const QByteArrayList, missing);
        const DeviceSandbox rig;
        rig.machine->missingFunctions = missing;
        QList<qint64> pids(16); // They fill the first buffer.
        std::iota(pids.begin(), pids.end(), 41);
        rig.setNvml({{"entry_bytes", entryBytes}, {"gpus", QJsonArray{gpuHeldBy(pids)}}});
        const Device gpu = DeviceReader(rig.machine).read().devices.value(0);
        QList<qint64> found;
        for (const Device::Holder& holder : gpu.holders) {
            found += holder.pid;
            QCOMPARE(holder.bytes, 30 * kGiB);
        }
        QCOMPARE(found, pids);
    }
    void namesADesktopOnlyIfItExplainsTheMemory() {
        const DeviceSandbox rig;
        const auto drawnOn = [](int used, int drawn) {
            QJsonArray graphics;
            graphics.append(QJsonArray{77, drawn});
            return QJsonObject{{"used", used}, {"graphics", graphics}};
        };
        rig.setGpus({drawnOn(2000, 1800), drawnOn(4, 4), drawnOn(9000, 4)});
        const QList<Device> gpus = DeviceReader(rig.machine).read().devices;
        QCOMPARE(gpus.value(0).holders.value(0).pid, 77);
        QCOMPARE(gpus.value(1).holders.size(), 0);
        QCOMPARE(gpus.value(2).holders.size(), 0);
    }
    void trustsNumbersAmongMixedModelsOnlyInTheOrderOfTheBus() {
        const DeviceSandbox rig;
        const QList<Device> gpus{{.key = "GPU-a", .model = "T400", .usedBytes = 2 * kGiB},
                                 {.key = "GPU-b", .model = "H100", .usedBytes = 60 * kGiB}};
        const auto basisOfFirst = [&](const QMap<QString, QString>& variables) {
            return withUsers(gpus, *rig.machine, {taskWithVariables(variables)}).value(0).users.value(0).basis;
        };
        QCOMPARE(basisOfFirst({{"CUDA_VISIBLE_DEVICES", "0"}}), DeviceUser::Hidden);
        QCOMPARE(basisOfFirst({{"CUDA_VISIBLE_DEVICES", "0"}, {"CUDA_DEVICE_ORDER", "PCI_BUS_ID"}}),
                 DeviceUser::Assumed);
        QCOMPARE(basisOfFirst({{"CUDA_VISIBLE_DEVICES", "GPU-a"}}), DeviceUser::Assumed);
    }
    void leavesOutUnknownFiguresAndListsManyProcesses() {
        const DeviceSandbox rig;
        QJsonArray crowd;
        for (int pid = 1; pid <= 100; ++pid)
            crowd.append(QJsonArray{pid, -1});
        rig.setGpus({QJsonObject{{"used", 5}, {"processes", crowd}}});
        const Device gpu = DeviceReader(rig.machine).read().devices.value(0);
        QVERIFY(!gpu.isLost);
        QVERIFY(!gpu.loadPercent);
        QVERIFY(!gpu.watts);
        QVERIFY(!gpu.celsius);
        QCOMPARE(gpu.holders.size(), 100);
        QVERIFY(gpu.holders.last().pid == 100);
        QVERIFY(!gpu.holders.last().bytes);
    }
    void aLostGpuDoesNotAffectTheOthers() {
        const DeviceSandbox rig;
        rig.setGpus({idleGpu(), idleGpu(), idleGpu()});
        DeviceReader reader(rig.machine);
        const QString key = reader.read().devices.value(1).key;
        rig.setGpus({QJsonObject{{"handle", 999}}, QJsonObject{{"error", 15}}, idleGpu()});
        const QList<Device> gpus = reader.read().devices;
        QVERIFY(gpus.value(0).isLost);
        QVERIFY(gpus.value(1).isLost);
        QVERIFY(gpus.value(2).watts == 70);
        QCOMPARE(gpus[1].key, key);
    }
    void explainsABrokenDriverUntilItIsMended_data() {
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("words");
        QTest::newRow("no permission") << 4 << "does not let this user";
        QTest::newRow("no driver") << 9 << "is not loaded";
        QTest::newRow("mismatch") << 18 << "differ in version";
        QTest::newRow("unknown") << 999 << "NVML error 999";
    }
    void explainsABrokenDriverUntilItIsMended() {
        QFETCH(int, code);
        QFETCH(QString, words);
        const DeviceSandbox rig;
        rig.setNvml({{"init", code}});
        DeviceReader reader(rig.machine);
        QVERIFY(describe(reader.read().troubles.value(0)).contains(words));
        rig.setGpus({idleGpu()});
        QCOMPARE(reader.read().devices.size(), 1);
    }

    void fallsBackOnTheVariableInAContainer_data() {
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("held");
        QTest::newRow("numbers") << "2, 0"
                                 << "GPUs 0, 2";
        QTest::newRow("start of a UUID") << "GPU-01c0"
                                         << "GPU 1";
        QTest::newRow("a bad entry ends the list") << "1,-1,2"
                                                   << "GPU 1";
        QTest::newRow("not one that is idle or explained") << "0,3,4"
                                                           << "GPU 0";
        QTest::newRow("empty") << ""
                               << "";
        QTest::newRow("unset") << "unset"
                               << "GPUs 0-2";
    }
    void fallsBackOnTheVariableInAContainer() {
        QFETCH(QString, variable);
        QFETCH(QString, held);
        const DeviceSandbox rig;
        rig.setGpus({gpuHeldBy({kForeignPid}), gpuHeldBy({kForeignPid + 1}), QJsonObject{{"used", 9000}}, idleGpu(),
                     gpuHeldBy({QCoreApplication::applicationPid()})});
        const Task task = taskWithVariables({{variable == "unset" ? "OTHER" : "CUDA_VISIBLE_DEVICES", variable}});
        const QList<Device> devices = findHeldDevices(rig.machine, task);
        QCOMPARE(devices.isEmpty() ? QString() : nameDevices(devices), held);
    }
    void guessesNoHolderWhenTasksCompeteOrPidsDisagree() {
        const DeviceSandbox rig;
        const Task task = taskWithVariables({});
        rig.setGpus({gpuHeldBy({kForeignPid}), gpuHeldBy({kForeignPid + 1})});
        QVERIFY(findHeldDevices(rig.machine, task, {taskWithVariables({}, 7)}).isEmpty());
        QCOMPARE(
            nameDevices(findHeldDevices(rig.machine, task, {taskWithVariables({{"CUDA_VISIBLE_DEVICES", "0"}}, 7)})),
            "GPU 1");
        rig.setGpus({gpuHeldBy({task.id.pid}), gpuHeldBy({kForeignPid})});
        QCOMPARE(nameDevices(findHeldDevices(rig.machine, task)), "GPU 0");
    }
    void countsNpusFromZeroInAContainer() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const DeviceSandbox rig;
        rig.setNpuSmi(readFile(dataPath("npu-smi/a3.txt")));
        QCOMPARE(nameDevices(findHeldDevices(rig.machine, taskWithVariables({{"ASCEND_RT_VISIBLE_DEVICES", "1"}}))),
                 "NPU 7");
    }

    void findsTheOddOneOut_data() {
        QTest::addColumn<QList<int>>("loads");
        QTest::addColumn<QList<int>>("watts");
        QTest::addColumn<int>("odd");
        QTest::newRow("healthy") << QList{97, 88, 100, 72} << QList{610, 540, 650, 400} << -1;
        QTest::newRow("the rest wait for it") << QList{100, 100, 0, 100} << QList{120, 125, 90, 118} << 2;
        QTest::newRow("it works alone") << QList{95, 0, 3} << QList{500, 90, 90} << 0;
        QTest::newRow("only power tells") << QList{100, 100, 100} << QList{130, 600, 140} << 1;
        QTest::newRow("two cannot tell") << QList{100, 0} << QList{600, 90} << -1;
        QTest::newRow("two camps") << QList{100, 100, 0, 0} << QList{600, 600, 90, 90} << -1;
        QTest::newRow("the rest disagree") << QList{0, 55, 100} << QList{300, 300, 300} << -1;
    }
    void findsTheOddOneOut() {
        QFETCH(QList<int>, loads);
        QFETCH(QList<int>, watts);
        QFETCH(int, odd);
        QList<Device> devices;
        for (qsizetype place = 0; place < loads.size(); ++place)
            devices += Device{.loadPercent = loads[place], .watts = watts[place]};
        QCOMPARE(findOutlier(devices).value_or(DeviceOutlier{.place = -1}).place, odd);
    }
    void samplesAJobAndMarksOnlyALastingOutlier() {
        const DeviceSandbox rig;
        const Job job(rig, {.variables = {{"NPROC_PER_NODE", "3"}}});
        const SampleSubject subject{job.findTask().value_or(Task()), rig.path()};
        const QList<qint64> ranks = rankPids(subject.task.value_or(Task()));
        QCOMPARE(ranks.size(), 3);
        rig.setGpus({idleGpu(), gpuHeldBy({ranks[0], ranks[1]}), gpuHeldBy({ranks[1]}, 0), gpuHeldBy({ranks[2]})});
        MachineSampler sampler(rig.machine, 20s);
        for (int count = 1; count < 5; ++count)
            QVERIFY(!sampler.sample(subject)->devices.value(2).outlier);
        MachineSamplePtr sample = sampler.sample(subject);
        QVERIFY(sample->devices[2].outlier);
        QVERIFY(!sample->devices[0].outlier);
        QCOMPARE(sample->devices[1].ranks, (QList{0, 1}));
        QCOMPARE(sample->devices[1].device.users.size(), 1);
        QCOMPARE(sample->processes.size(), 8);
        QCOMPARE(std::ranges::find(sample->processes, std::optional(1), &ProcessSample::rank)->deviceBytes, 60 * kGiB);
        QVERIFY(sample->freeDiskBytes > 0);

        for (int count = 0; count < kDeviceHistoryLength; ++count)
            (void)sampler.sample(subject);
        rig.setGpus({idleGpu(), gpuHeldBy({ranks[0]}), gpuHeldBy({ranks[1]}, 90), gpuHeldBy({ranks[2]})});
        sample = sampler.sample(subject);
        QVERIFY(!sample->devices[2].outlier);
        QCOMPARE(sample->devices[2].load.mid(kDeviceHistoryLength - 2), (DeviceSample::History{0, 0.9}));
    }
    void tellsRanksFromLaunchersAndTheirChildren() {
        const auto host = std::make_shared<ScriptedHost>();
        host->programs = "/nonexistent";
        const QMap<QString, QString> first{{"RANK", "0"}, {"LOCAL_RANK", "0"}};
        host->variables = {{10, {{"RANK", "0"}}}, {11, first}, {12, {{"RANK", "1"}, {"LOCAL_RANK", "1"}}}, {13, first}};
        const Task task{
            .processes = {
                {.id = {10}}, {.id = {11}, .parent = 10}, {.id = {12}, .parent = 10}, {.id = {13}, .parent = 11}}};
        QCOMPARE(MachineSampler(host).sample({task})->stackDumpCommand(), "py-spy dump --pid 11\npy-spy dump --pid 12");
        host->variables.clear();
        QCOMPARE(MachineSampler(host).sample({task})->stackDumpCommand().count("py-spy"), 4);
    }
    void comparesAProcessWithItsLastSample() {
        const auto host = std::make_shared<ScriptedHost>();
        host->programs = "/nonexistent";
        host->now = {ProcessUsage::InDiskSleep, 500};
        StoppedClock clock;
        MachineSampler sampler(host);
        const ProcessSample first = sampler.sample({taskWithVariables({})})->processes.value(0);
        QVERIFY(!first.cpuPercent);
        QVERIFY(first.activity == ProcessUsage::Normal);
        clock.advance(100ms);
        host->now.cpuSeconds += 0.2;
        const ProcessSample second = sampler.sample({taskWithVariables({})})->processes.value(0);
        QCOMPARE(qRound(second.cpuPercent.value_or(0)), 200);
        QCOMPARE(second.activity, ProcessUsage::InDiskSleep);
    }
    void goesOnWhileTheDriverHangs() {
        const DeviceSandbox rig;
        const Task task = taskWithVariables({});
        rig.setGpus({gpuHeldBy({task.id.pid})});
        const QList<Device> held = findHeldDevices(rig.machine, task);
        {
            MachineSampler sampler(rig.machine, 50ms);
            QTRY_VERIFY(sampler.sample({})->hasDeviceReport);
            rig.setNvml({{"hangs", true}});
            QTRY_COMPARE(sampler.sample({})->troubles, QList{DriverTrouble{DriverTrouble::NoAnswer}});
            QVERIFY(sampler.sample({})->staleSinceMs);
            QCOMPARE(rig.nvmlUsers(), 1);
            QVERIFY(findHeldDevices(rig.machine, task, {}, 50ms).isEmpty());
            QCOMPARE(describe(awaitRelease(rig.machine, task, held, 50ms)), "GPU 0 could not be checked.");
            rig.setGpus({idleGpu()});
            QTRY_VERIFY(sampler.sample({})->troubles.isEmpty());
        }
        QTRY_COMPARE(rig.nvmlUsers(), 0);
    }

    void waitsForTheDriverToReleaseDevices() {
        const DeviceSandbox rig;
        const Task task = taskWithVariables({});
        const QJsonObject busy = gpuHeldBy({task.id.pid});
        rig.setGpus({busy, busy, busy, busy, gpuHeldBy({kForeignPid})});
        const QList<Device> held = findHeldDevices(rig.machine, task);
        // Each check looks for npu-smi after it has read the GPUs.
        const int commandsBefore = rig.machine->commandCount;
        auto release = std::async(std::launch::async, [&] { return awaitRelease(rig.machine, task, held, 60s); });
        QTRY_VERIFY(rig.machine->commandCount > commandsBefore);
        rig.setGpus({idleGpu(), idleGpu(), idleGpu(), idleGpu(), gpuHeldBy({kForeignPid})});
        QCOMPARE(describe(release.get()), "GPUs 0-3 are free.");
    }
    void namesWhoStillHoldsTheDevices() {
        const DeviceSandbox rig;
        const Task task = taskWithVariables({});
        const QJsonObject busy = gpuHeldBy({task.id.pid});
        rig.setGpus({busy, busy, busy, busy, busy, busy});
        const QList<Device> held = findHeldDevices(rig.machine, task);
        const qint64 self = QCoreApplication::applicationPid();
        rig.setGpus(
            {busy, busy, idleGpu(), QJsonObject{{"used", 9000}}, gpuHeldBy({self}), QJsonObject{{"error", 15}}});
        const DeviceRelease release = awaitRelease(rig.machine, task, held, 1s);
        const QString text = describe(release);
        QVERIFY2(text.startsWith(u"GPU 2 is free. GPU 3 is still held by a process that cannot be seen from here. "
                                 "GPU 4 is still held by process %1 of %2 ("_s.arg(self)
                                     .arg(rig.machine->currentUser().name)),
                 qPrintable(text));
        QVERIFY2(text.endsWith("GPUs 0-1 are still held by what is left of this task. GPU 5 could not be checked."),
                 qPrintable(text));
    }
    void saysNothingForATaskThatHeldNone() {
        const DeviceSandbox rig;
        rig.setGpus({idleGpu()});
        QCOMPARE(describe(awaitRelease(rig.machine, taskWithVariables({}),
                                       findHeldDevices(rig.machine, taskWithVariables({})))),
                 "");
    }
};

REGISTER_TEST(DevicesTest);

} // namespace
} // namespace tw::test

#include "devices_test.moc"
