// Calling a hang before five minutes have passed, and what /proc shows of a process's waits.

#include "engine/guard.h"
#include "hosts/procfs/wait_text.h"
#include "support/device_sandbox.h"
#include "support/job.h"
#include "support/registry.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace tw::test {
namespace {

/// Shows a made-up job: the launcher 10, its ranks 11 and 12, and their loader workers 21 and 22. Each process is
/// described by words, and its clock runs ahead as far as a test says.
class SilentJobHost : public FakeDeviceHost {
public:
    [[nodiscard]] qint64 clockOffsetMs() const override { return 1000 * seconds; }
    [[nodiscard]] QList<std::optional<ProcessUsage>> usageOfAll(const QList<ProcessId>& ids) const override {
        return QList<std::optional<ProcessUsage>>(ids.size(), ProcessUsage());
    }
    [[nodiscard]] ProcessDetails inspect(const Process& process) const override {
        if (process.parent != 10)
            return {};
        return {.environment = {{"RANK", QString::number(process.id.pid - 11)},
                                {"WORLD_SIZE", has(process.id, "of4") ? "4" : "2"}}};
    }
    [[nodiscard]] QList<std::optional<ProcessCounters>> countersOf(const QList<ProcessId>& ids) const override {
        const QStringList waits = u"unknown running suspended disk timer lock pipe poll"_s.split(' ');
        QList<std::optional<ProcessCounters>> counters;
        for (const ProcessId& id : ids)
            counters += ProcessCounters{
                .name = id.pid > 20 ? "pt_data_worker" : "python",
                .cpuSeconds = double(seconds) * (has(id, "running") || has(id, "computes") ? 1 : 0.003),
                .transferredBytes = has(id, "hidden") ? std::nullopt : std::optional(has(id, "writes") ? seconds : 0),
                .wait = KernelWait(waits.indexOf(words[id.pid].first()))};
        ++looks;
        return counters;
    }
    [[nodiscard]] std::optional<WakeSources> wakeSourcesOf(const ProcessId& id) const override {
        WakeSources sources{{has(id, "timer") ? KernelWait::Timer : KernelWait::Lock}, has(id, "gpu"), {}};
        sources.connections.append(id.pid == 10 ? std::pair(u"store"_s, u"rank"_s) : std::pair(u"rank"_s, u"store"_s));
        if (has(id, "server"))
            sources.connections.emplaceBack("rank", "server");
        return sources;
    }

    QMap<qint64, QStringList> words;
    qint64 seconds = 0;
    mutable int looks = 0;

private:
    [[nodiscard]] bool has(const ProcessId& id, const char* word) const { return words[id.pid].contains(word); }
};

/// That job's run, which has made a step each second until now.
struct SilentRun {
    explicit SilentRun(const QString& processes, const QByteArray& lastLine = {}) {
        const qint64 now = QDateTime::currentSecsSinceEpoch();
        sandbox.write(kEventFile, lossRecords(1, 30, 1, double(now - 30)));
        Task task{.id = {10, 1}, .startedMs = (now - 100) * 1000, .trainer = genericTrainer().name()};
        task.output = {Output::File, sandbox.write("run/run.log", lastLine)};
        const QStringList described = ("timer, " + processes).split(", ");
        for (int index = 0; const auto& [pid, parent] : {std::pair(10, 1), {11, 10}, {12, 10}, {21, 11}, {22, 12}}) {
            task.processes += Process{.id = {pid, 1}, .parent = parent, .isFork = pid > 20};
            host->words[pid] = described.value(index++, "poll").split(' ');
        }
        context.task = task;
        host->programs = "/nonexistent";
    }

    /// Reads the run every ten seconds, until it has been silent for that long.
    DetailPtr readUntil(qint64 seconds) {
        for (; host->seconds < seconds; host->seconds += 10)
            (void)reader.load(context);
        return reader.load(context);
    }

    DeviceSandbox sandbox;
    std::shared_ptr<SilentJobHost> host = std::make_shared<SilentJobHost>();
    RunContext context = contextFor(sandbox.path("run"));
    RunReader reader{host};
};

class HangsTest : public QObject {
    Q_OBJECT
private slots:
    void callsAHangOnlyWhenItIsCertain_data() {
        QTest::addColumn<QString>("processes"); // Rank 0, rank 1, and their workers, which are idle unless named.
        QTest::addColumn<QString>("expected");
        const QString whole = "No progress · step 30";
        const QString rank = "No progress · rank 1 · step 30";
        QTest::newRow("a deadlock") << "lock, lock" << whole;
        QTest::newRow("all suspended") << "suspended, suspended, suspended, suspended" << whole;
        QTest::newRow("a rank reads a pipe") << "lock, pipe" << rank;
        QTest::newRow("a stuck worker, while NCCL spins") << "running gpu, poll gpu, poll, lock" << rank;
        QTest::newRow("a suspended rank") << "running, suspended of4 server" << rank;
        QTest::newRow("all spin") << "running, running"
                                  << "";
        QTest::newRow("a barrier while rank 0 evaluates") << "running, lock"
                                                          << "";
        QTest::newRow("a sleep") << "timer, lock"
                                 << "";
        QTest::newRow("a thread sleeps") << "lock timer, lock"
                                         << "";
        QTest::newRow("a thread compiles") << "lock computes, lock"
                                           << "";
        QTest::newRow("a slow save") << "lock writes, lock"
                                     << "";
        QTest::newRow("a slow disk") << "lock, poll, poll, disk"
                                     << "";
        QTest::newRow("a worker downloads") << "lock, poll, poll, lock server"
                                            << "";
        QTest::newRow("a reward server") << "lock server, lock"
                                         << "";
        QTest::newRow("a poll for something else") << "poll, lock"
                                                   << "";
        QTest::newRow("the GPU works") << "lock gpu, lock gpu"
                                       << "";
        QTest::newRow("ranks on other nodes") << "lock of4, lock of4"
                                              << "";
        QTest::newRow("another user's") << "lock hidden, lock hidden"
                                        << "";
    }
    void callsAHangOnlyWhenItIsCertain() {
        QFETCH(QString, processes);
        QFETCH(QString, expected);
        SilentRun run(processes);
        run.sandbox.setGpus({gpuHeldBy({11}), gpuHeldBy({12}, 0)});
        run.host->hasNvml = true;
        QCOMPARE(run.readUntil(60)->state(), State::Running);
        const Findings findings = run.readUntil(120)->findings;
        QCOMPARE(findings.isEmpty() ? QString() : headlineOf(findings.first()), expected);
        QCOMPARE(run.readUntil(310)->state(), State::Stalled);
    }

    void aDeviceThatCannotBeReadMayBeWorking() {
        QCOMPARE(SilentRun("lock gpu, lock gpu").readUntil(120)->state(), State::Running);
    }

    void printedLinesWithNoTimesGiveAPaceByTheTasksAge() {
        const auto stateAfter = [](int lines, qint64 seconds) {
            QByteArray log;
            for (int step = 1; step <= lines; ++step)
                log += "step " + QByteArray::number(step) + " loss " + QByteArray::number(1 + 1.0 / step, 'f') + '\n';
            SilentRun run("lock, lock", log);
            QFile::remove(run.sandbox.path(kEventFile));
            run.context.record = contextFor({}, run.sandbox.path("run/run.log")).record;
            return run.readUntil(seconds)->state();
        };
        QCOMPARE(stateAfter(40, 120), State::Stalled);
        QCOMPARE(stateAfter(8, 400), State::Running);
    }

    void aSaveKeepsItsLongerLimit() {
        SilentRun run("lock, lock", "Saving model checkpoint to x\n");
        QCOMPARE(run.readUntil(400)->state(), State::Running);
        QCOMPARE(run.host->looks, 0);
    }

    void aHangEndsWithWorkAndTheGuardWaitsForTheUsualLimit() {
        SilentRun run("lock, lock");
        Guard guard;
        guard.rules.findingKinds = {"stalled"};
        const DetailPtr hung = run.readUntil(120);
        QVERIFY(evidenceOf(hung->findings.value(0)).endsWith("Its processes are blocked, and do no work at all."));
        QVERIFY(!guard.check(*hung, 1));
        QVERIFY(!guard.check(*hung, 400'000)); // The job may only be in a long wait with a time-out.
        run.host->words[11] += "writes";
        QCOMPARE(run.readUntil(140)->state(), State::Running);

        const DetailPtr silentForLong = SilentRun("lock, lock").readUntil(310);
        QVERIFY(!guard.check(*silentForLong, 1));
        QVERIFY(!guard.check(*silentForLong, 290'000));
        QVERIFY(guard.check(*silentForLong, 301'000) == "stalled");
    }

    void readsTheWaitsOfRealProcesses() {
        SKIP_UNLESS_LINUX("Only Linux tells what a process waits for.");
        const Sandbox sandbox;
        const Job job(sandbox);
        const ProcessTable& table = *sandbox.host->processes();
        const ProcessId worker = job.processes().last().id;
        const auto countersOfWorker = [&] { return table.countersOf({worker}).first().value_or(ProcessCounters()); };
        QTRY_VERIFY(countersOfWorker().wait != KernelWait::Running);
        QVERIFY(countersOfWorker().transferredBytes);
        QVERIFY(countersOfWorker().waitChannel.isEmpty() || countersOfWorker().wait == KernelWait::Timer);
        QVERIFY(!table.countersOf({{worker.pid, worker.startTicks + 1}}).first());
        QCOMPARE_GT(table.memoryFor(worker).value_or(HostMemory()).availableBytes, 0);
        if (countersOfWorker().waitChannel.isEmpty())
            QSKIP("This kernel hides what processes wait for.");

        QTcpServer server;
        QTcpSocket client;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        client.connectToHost(QHostAddress::LocalHost, server.serverPort());
        QTRY_VERIFY(server.hasPendingConnections());
        const auto own = table.wakeSourcesOf({QCoreApplication::applicationPid()}).value_or(WakeSources()).connections;
        QCOMPARE(own.size(), 2);
        QCOMPARE(own[0].first, own[1].second);
        QVERIFY(table.wakeSourcesOf(worker).value_or(WakeSources()).threadWaits == QList{KernelWait::Timer});
    }

    void readsWhatCouldWakeAProcess() {
        QByteArray output = readFile(dataPath("fuzz/stacks/wake-sources"));
        const WakeSources sources = proc::parseWakeSources(output).value_or(WakeSources());
        QCOMPARE(sources.threadWaits.count(KernelWait::Lock), 3);
        QCOMPARE(sources.connections.size(), 3);
        QCOMPARE(sources.connections.last().second, "0100007F:733C");
        QVERIFY(!sources.holdsDevice);
        QVERIFY(rc::check([&] {
            const auto length = *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, output.size()));
            RC_ASSERT(!proc::parseWakeSources(output.left(length)));
        }));
        QVERIFY(proc::parseWakeSources(output.replace("/dev/null", "/dev/accel0")).value_or(WakeSources()).holdsDevice);
    }

    void findsTheControlGroupsOfAProcess() {
        const auto innermost = [](const QByteArray& text) { return proc::parseMemoryGroups(text).folders.last(); };
        QCOMPARE(proc::parseMemoryGroups("0::/slurm/job_7\n").folders,
                 (QStringList{"/sys/fs/cgroup", "/sys/fs/cgroup/slurm", "/sys/fs/cgroup/slurm/job_7"}));
        QCOMPARE(innermost("5:cpu:/a\n4:memory:/slurm/job_7\n0::/b\n"), "/sys/fs/cgroup/memory/slurm/job_7");
        QCOMPARE(innermost("0::/../other\n"), "/sys/fs/cgroup");
    }
};

REGISTER_TEST(HangsTest);

} // namespace
} // namespace tw::test

#include "hangs_test.moc"
