#include "engine/stopper.h"
#include "hosts/devices/device.h"
#include "platform/processes.h"
#include "support/command_line_run.h"
#include "support/device_sandbox.h"
#include "support/job.h"
#include "support/registry.h"

#include <QTest>

namespace tw::test {
namespace {

constexpr std::chrono::minutes kLongGrace(10);

bool endsWithinAMinute(Stopper& stopper) {
    return QTest::qWaitFor([&] { return stopper.advance().hasSucceeded(); }, 60'000);
}

class WindowsProcessesTest : public QObject {
    Q_OBJECT
private slots:
    void aJobAloneOnItsConsoleGetsCtrlCAndMaySave() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_SAVE_STEPS", "3"}}});
        const Job neighbour(sandbox);
        Stopper stopper(sandbox.host, job.findTask().value_or(Task()), {kLongGrace});
        QCOMPARE(stopper.advance().phase, StopProgress::Asking);
        QVERIFY(endsWithinAMinute(stopper));
        QCOMPARE(sandbox.load("out/v0-20260101-120000")->checkpoints.size(), 1);
        QCOMPARE(job.pids().size(), 0);
        QCOMPARE(neighbour.pids().size(), 3);
    }

    void onASharedConsoleAJobIsForcedAtOnce() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"NPROC_PER_NODE", "2"}}});
        Task rank = job.findTask().value_or(Task());
        const Process top = job.processes().value(2);
        rank.processes = QList{top} + rank.descendantsOf(top.id.pid);
        const ExitWatch exit = sandbox.host->watchExit(top.id);
        QCOMPARE(exit(), std::nullopt);
        Stopper stopper(sandbox.host, rank, {kLongGrace});
        QCOMPARE(stopper.advance().phase, StopProgress::Forcing);
        QVERIFY(endsWithinAMinute(stopper));
        QCOMPARE(job.pids().size(), 4);
        QCOMPARE(exit(), (ProcessExit{.code = kWindowsForcedExit, .isOfWindows = true}));
    }

    void anOrphanHasNoParent() {
        const Sandbox sandbox;
        const Job job(sandbox);
        const QList<Process> before = job.processes();
        QCOMPARE(before.value(2).parent, before.value(1).id.pid);
        QCOMPARE(sandbox.host->signal({before[1].id.pid, before[1].id.startTicks + 1}, Signal::Force), Delivery::Gone);
        QCOMPARE(sandbox.host->signal(before[1].id, Signal::Force), Delivery::Sent);
        QTRY_COMPARE(job.processes().last().parent, 0);
    }

    void aChildEndsWithItsTree() {
        const Sandbox sandbox;
        const QString python = sandbox.path("python.exe");
        QVERIFY(QFile::copy(programPath("standin"), python));
        QProcess child;
        child.setWorkingDirectory(sandbox.path());
        platform::startInOwnSession(child);
        child.start(python, {"bin/swift", "sft"});
        QTRY_COMPARE_WITH_TIMEOUT(sandbox.host->pids().size(), 3, 30'000);
        platform::signalChild(child, Signal::Force);
        QTRY_COMPARE_WITH_TIMEOUT(sandbox.host->pids().size(), 0, 30'000);
        QVERIFY(child.waitForFinished() || child.state() == QProcess::NotRunning);
    }

    void theDesktopHoldsNoGpu() {
        const DeviceSandbox sandbox;
        const QJsonArray window{QCoreApplication::applicationPid(), -1};
        QJsonObject gpu{
            {"used", 2000}, {"processes", QJsonArray{window, window}}, {"graphics", QJsonArray{window, window}}};
        sandbox.setGpus({gpu});
        DeviceReader reader(sandbox.machine);
        QCOMPARE(reader.read().devices.value(0).usedBytes, 2000 * kMiB);
        QVERIFY(withUsers(reader.read().devices, *sandbox.machine, {}).value(0).isFree());

        const Job job(sandbox);
        const Task task = job.findTask().value_or(Task());
        gpu["processes"] = gpu["graphics"] = QJsonArray{window, QJsonArray{job.pids().value(1), -1}};
        sandbox.setGpus({gpu});
        const Device device = withUsers(reader.read().devices, *sandbox.machine, {task}).value(0);
        QCOMPARE(device.users.size(), 1);
        QVERIFY(device.isUsedBy(task.id));
        QCOMPARE(device.holders.value(0).bytes, std::nullopt);
    }
};

REGISTER_TEST(WindowsProcessesTest);

} // namespace
} // namespace tw::test

#include "windows_processes_test.moc"
