#include "engine/polling_engine.h"
#include "support/folder_time.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/test_clock.h"

#include <QSignalSpy>

namespace tw::test {
namespace {

RunStore::Edit remembering(const QString& folder) {
    return [folder](RunCatalog& catalog) { catalog.remember({folder, {}}); };
}

/// Moves the time at which a run's folder and its parent were last changed.
void shiftTimeOfChange(const QString& run, std::chrono::minutes shift) {
    for (const QString& folder : {run, parentOf(run)})
        setFolderTime(folder, QDateTime::currentDateTime().addSecs(60 * shift.count()));
}

QString stateOf(const Engine& engine, const QString& id) {
    const SummaryPtr run = engine.snapshot(localId(id));
    return run ? stateName(run->state()) : "absent";
}

class EngineTest : public QObject {
    Q_OBJECT
private slots:
    void readsVersionOneOfTheStore() {
        const RunStore::Outcome outcome = RunStore(dataPath("stored/runs-1.json")).load();
        const RunRecord expected{{"/data/out/v0-20260101-120000", "/data/named.log"},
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
        QCOMPARE(outcome.catalog, (RunCatalog{{{expected.location.folder, expected}}, {{"/data/sweep", 4}}}));
        const Sandbox sandbox;
        const RunStore store(sandbox.path("new/runs.json"));
        QCOMPARE(store.update({[&](RunCatalog& catalog) { catalog = outcome.catalog; }}).problems, Problems());
        QCOMPARE(store.load().catalog, outcome.catalog);
        if (kHasPermissionBits)
            QVERIFY(
                !QFile::permissions(sandbox.path("new/runs.json")).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }
    void neverOverwritesANewerOrDamagedStore() {
        const Sandbox sandbox;
        const QString file = sandbox.write("runs.json", R"({"version": 2})");
        QCOMPARE(RunStore(file).update({remembering("/a")}).problems.value(0).kind, Problem::StoreNewer);
        QCOMPARE(readFile(file), R"({"version": 2})");
        sandbox.write("runs.json", "{\"vers");
        QCOMPARE(readFile(RunStore(file).update({remembering("/a")}).problems.value(0).detail), "{\"vers");
        QCOMPARE(RunStore(file).load().catalog.runs.keys(), QStringList{"/a"});
    }
    void aRunThatCameAndWentOvernightIsFound() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("state/runs.json"));
        const QString older = sandbox.copyRun("swift-kto");
        const QString known = sandbox.copyRun("swift-dpo");
        shiftTimeOfChange(older, std::chrono::minutes(-1));
        {
            PollingEngine evening({sandbox.host, store});
            evening.send(command::Open{known});
            QTRY_COMPARE(stateOf(evening, known), "finished");
        }
        const QString overnight = sandbox.copyRun("swift-traceback");
        shiftTimeOfChange(overnight, std::chrono::minutes(1));
        {
            PollingEngine morning({sandbox.host, store});
            QTRY_COMPARE(stateOf(morning, overnight), "failed");
            QTRY_COMPARE(stateOf(morning, known), "finished");
            QCOMPARE(stateOf(morning, older), "absent");
            morning.send(command::Forget{localId(overnight)});
            QTRY_VERIFY(store.load().catalog.runs[overnight].isForgotten);
        }
        const PollingEngine later({sandbox.host, store});
        QTRY_VERIFY(later.hasReadAll());
        QVERIFY(passTime(later, std::chrono::seconds(65))); // Long enough for a second look beside the runs.
        QCOMPARE(stateOf(later, overnight), "absent");
    }
    void aTaskKeepsItsLogAfterItEnds() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("state/runs.json"));
        PollingEngine engine({sandbox.host, store});
        QSignalSpy moves(&engine, &Engine::runMoved);
        auto job = std::make_unique<Job>(sandbox, JobOptions{.variables = {{"STANDIN_GATE", sandbox.path("gate")}}});
        const QString log = job->log();
        QTRY_VERIFY(engine.tasks().size() == 1);
        QTRY_VERIFY(stateOf(engine, Engine::idOf(engine.tasks()[0]).key) == "starting");
        sandbox.write("gate", {});
        const QString folder = sandbox.path("out/v0-20260101-120000");
        QTRY_COMPARE(stateOf(engine, folder), "running");
        QCOMPARE(moves.size(), 1);
        job.reset();
        sandbox.append(log, "Traceback (most recent call last):\nValueError: bad\n");
        QTRY_COMPARE(stateOf(engine, folder), "failed");
        QCOMPARE(store.load().catalog.runs[folder].taskLog, log);
        sandbox.write(log, "[INFO:swift] output_dir: /the/next/job\n");
        engine.send(command::Refresh{});
        QTRY_COMPARE(engine.snapshot(localId(folder))->status,
                     (RunStatus{State::Failed, RunStatus::EarlierLog, "ValueError: bad"}));
    }
    void quittingSeesAStopThrough() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_STUBBORN", "1"}}});
        {
            PollingEngine engine({sandbox.host, RunStore(sandbox.path("state/runs.json"))});
            QTRY_COMPARE(engine.tasks().size(), 1);
            engine.send(command::Stop{engine.tasks().first(), {std::chrono::seconds(1)}});
        }
        QCOMPARE(job.pids(), QList<qint64>());
    }
    void quittingSavesWhatWasJustChanged() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("state/runs.json"));
        const QString run = sandbox.copyRun("swift-dpo");
        {
            PollingEngine engine({sandbox.host, store});
            engine.send(command::Open{run});
            QTRY_COMPARE(stateOf(engine, run), "finished");
            engine.send(command::Rename{localId(run), "first"});
            engine.send(command::Rename{localId(run), "second"}); // While the first is being written.
        }
        QCOMPARE(store.load().catalog.runs[run].alias, "second");
    }
    void aStopForcesOnlyAfterItsGrace() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_STUBBORN", "1"}}});
        PollingEngine engine({sandbox.host, RunStore(sandbox.path("state/runs.json"))});
        QTRY_COMPARE(engine.tasks().size(), 1);
        const Task task = engine.tasks().first();
        std::optional<StopProgress> progress;
        connect(&engine, &Engine::stopProgressed, this,
                [&](const Task& /*task*/, const StopProgress& news) { progress = news; });
        engine.send(command::Stop{task, {std::chrono::minutes(60)}});
        QTRY_VERIFY(progress);
        TestClock::skip(std::chrono::minutes(50));
        QTRY_VERIFY(progress.value_or(StopProgress()).secondsLeft <= 600);
        QCOMPARE(progress.value_or(StopProgress()).phase, StopProgress::Asking);
        QVERIFY(!job.pids().isEmpty());
        TestClock::skip(std::chrono::minutes(10));
        QTRY_VERIFY(progress.value_or(StopProgress()).hasSucceeded());
        QTRY_COMPARE(stateOf(engine, Engine::idOf(task).key), "stopped");
    }
    void aGuardKnowsTheSettingsOfARunThatNobodyLooksAt() {
        const Sandbox sandbox;
        const Job job(sandbox);
        PollingEngine engine({sandbox.host, RunStore(sandbox.path("state/runs.json"))});
        QTRY_COMPARE(engine.tasks().size(), 1);
        const Task task = engine.tasks().first();
        const auto model = [&] { return detailSoFar(engine.snapshot(Engine::idOf(task)))->argument("model"); };
        QTRY_VERIFY(engine.snapshot(Engine::idOf(task)));
        QCOMPARE(model(), QVariant());
        engine.send(command::SetGuard{task.id, {.findingKinds = {"non_finite"}}});
        QTRY_COMPARE(model(), QVariant("models/tiny"));
        engine.send(command::SetGuard{task.id, {}});
        QTRY_COMPARE(model(), QVariant());
    }
    void opensAFolderOfRunsWithTheNewestFirst() {
        const Sandbox sandbox;
        const QString older = sandbox.copyRun("swift-dpo");
        const QString newer = sandbox.copyRun("swift-kto");
        shiftTimeOfChange(older, std::chrono::minutes(-1));
        PollingEngine engine({sandbox.host, RunStore(sandbox.path("state/runs.json"))});
        RunIds opened;
        connect(&engine, &Engine::opened, this, [&](const RunIds& ids) { opened = ids; });
        engine.send(command::Open{sandbox.path()});
        QTRY_COMPARE(opened, (RunIds{localId(newer), localId(older)}));
    }
    void refusesANumberThatNoRunOfTheFolderHas() {
        const Sandbox sandbox;
        const QString address = sandbox.copyRun("swift-dpo") + "#2";
        PollingEngine engine({sandbox.host, RunStore(sandbox.path("state/runs.json"))});
        Problems problems;
        connect(&engine, &Engine::problemArose, this, [&](const Problem& problem) { problems += problem; });
        engine.send(command::Open{address});
        QTRY_COMPARE(problems, (Problems{{Problem::Missing, address}}));
        QVERIFY(!engine.lists(localId(address)));
    }
    void aRunKeepsTheLogOfATaskThatIsNotStored() {
        const RunRecord stored{{"/run"}, 1};
        const Task task{.id = {7, 7}, .startedMs = 5, .output = {Output::File, "/job.log"}, .runDir = "/run"};
        RunContext context = updatedContext({}, stored, &task, {{task}});
        for (int scan = 0; scan < 2; ++scan)
            context = updatedContext(context, stored, nullptr, {});
        QVERIFY(!context.task);
        QCOMPARE(context.record.taskLog, "/job.log");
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
            const PollingEngine engine({sandbox.host, store});
            QTRY_COMPARE(stateOf(engine, healthy), "finished");
            QCOMPARE(stateOf(engine, sandbox.path("a/hanging")), "absent");
        } // Nor does it hold up quitting.
        sandbox.host->isHanging = false;
        QTRY_COMPARE(sandbox.host.use_count(), 1);
    }
};

REGISTER_TEST(EngineTest);

} // namespace
} // namespace tw::test

#include "engine_test.moc"
