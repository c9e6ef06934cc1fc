#include "monitor/monitor.h"
#include "support/job.h"
#include "support/registry.h"

#include <QSignalSpy>

namespace tw::test {
namespace {

RunStore::Edit remembering(const QString& folder) {
    return [folder](Memory& memory) { memory.remember({folder, {}}); };
}

QString stateOf(const Monitor& monitor, const QString& id) {
    return monitor.snapshot(id) ? stateName(monitor.snapshot(id)->state()) : "absent";
}

class MonitorTest : public QObject {
    Q_OBJECT
private slots:
    void readsVersionOneOfTheStore() {
        const RunStore::Outcome outcome = RunStore(dataPath("stored/runs-1.json")).load();
        const RunMemo expected{{"/data/out/v0-20260101-120000", "/data/named.log"},
                               1,
                               true,
                               "/data/train.log",
                               "/data/tb",
                               {{"swift", "sft"}, {{"seed", 42}}, {{"NPROC_PER_NODE", "2"}}, "/data"},
                               2,
                               3,
                               {},
                               "ValueError: bad",
                               5};
        QCOMPARE(outcome.memory, (Memory{{{expected.location.folder, expected}}, {{"/data/sweep", 4}}}));
        const Sandbox sandbox;
        const RunStore store(sandbox.path("new/runs.json"));
        QCOMPARE(store.update({[&](Memory& memory) { memory = outcome.memory; }}).problems, Problems());
        QCOMPARE(store.load().memory, outcome.memory);
        QVERIFY(!QFile::permissions(sandbox.path("new/runs.json")).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }
    void neverOverwritesANewerOrDamagedStore() {
        const Sandbox sandbox;
        const QString file = sandbox.write("runs.json", R"({"version": 2})");
        QCOMPARE(RunStore(file).update({remembering("/a")}).problems.value(0).kind, Problem::StoreNewer);
        QCOMPARE(readFile(file), R"({"version": 2})");
        sandbox.write("runs.json", "{\"vers");
        QCOMPARE(readFile(RunStore(file).update({remembering("/a")}).problems.value(0).detail), "{\"vers");
        QCOMPARE(RunStore(file).load().memory.runs.keys(), QStringList{"/a"});
    }
    void aRunThatCameAndWentOvernightIsFound() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("state/runs.json"));
        const QString older = sandbox.copyRun("swift-kto");
        const QString known = sandbox.copyRun("swift-dpo");
        QTest::qWait(20);
        {
            Monitor evening(sandbox.host, store);
            evening.open(known);
            QTRY_COMPARE(stateOf(evening, known), "finished");
        }
        QTest::qWait(20);
        const QString overnight = sandbox.copyRun("swift-traceback");
        {
            Monitor morning(sandbox.host, store);
            QTRY_COMPARE(stateOf(morning, overnight), "failed");
            QTRY_COMPARE(stateOf(morning, known), "finished");
            QCOMPARE(stateOf(morning, older), "absent");
            morning.forget(overnight);
            QTRY_VERIFY(store.load().memory.runs[overnight].isForgotten);
        }
        const Monitor later(sandbox.host, store);
        QTRY_VERIFY(later.hasReadAll());
        QTest::qWait(200);
        QCOMPARE(stateOf(later, overnight), "absent");
    }
    void aTaskKeepsItsLogAfterItEnds() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("state/runs.json"));
        Monitor monitor(sandbox.host, store);
        QSignalSpy moves(&monitor, &Monitor::runMoved);
        auto job = std::make_unique<Job>(sandbox, JobOptions{.variables = {{"STANDIN_GATE", sandbox.path("gate")}}});
        const QString log = job->log();
        QTRY_VERIFY(monitor.tasks().size() == 1 && stateOf(monitor, Monitor::idOf(monitor.tasks()[0])) == "starting");
        sandbox.write("gate", {});
        const QString folder = sandbox.path("out/v0-20260101-120000");
        QTRY_COMPARE(stateOf(monitor, folder), "running");
        QCOMPARE(moves.size(), 1);
        job.reset();
        sandbox.append(log, "Traceback (most recent call last):\nValueError: bad\n");
        QTRY_COMPARE(stateOf(monitor, folder), "failed");
        QCOMPARE(store.load().memory.runs[folder].taskLog, log);
        sandbox.write(log, "[INFO:swift] output_dir: /the/next/job\n");
        monitor.refresh();
        QTRY_COMPARE(monitor.snapshot(folder)->verdict,
                     (Verdict{State::Failed, Verdict::EarlierLog, "ValueError: bad"}));
    }
    void aDeadMountDelaysOnlyItsOwnRun() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("state/runs.json"));
        const QString healthy = sandbox.copyRun("swift-dpo");
        QCOMPARE(store
                     .update({remembering(sandbox.path("a/hanging")), remembering(sandbox.path("b/hanging")),
                              remembering(healthy)})
                     .problems,
                 Problems());
        sandbox.host->isHanging = true;
        {
            const Monitor monitor(sandbox.host, store);
            QTRY_COMPARE(stateOf(monitor, healthy), "finished");
            QCOMPARE(stateOf(monitor, sandbox.path("a/hanging")), "absent");
        } // Nor does it hold up quitting.
        sandbox.host->isHanging = false;
        QTRY_COMPARE(sandbox.host.use_count(), 1);
    }
};

REGISTER_TEST(MonitorTest);

} // namespace
} // namespace tw::test

#include "monitor_test.moc"
