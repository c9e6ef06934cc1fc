// Several programs that watch the same jobs: each notice is sent once, and guards outlast the program that set them.

#include "engine/polling_engine.h"
#include "engine/watching/watch_duties.h"
#include "support/command_line_run.h"
#include "support/fake_engine.h"
#include "support/job.h"
#include "support/mock_service.h"
#include "support/notifying.h"
#include "support/registry.h"
#include "support/test_clock.h"

#include <QJsonArray>

namespace tw::test {
namespace {

/// One user's folders and webhook, in which engines and command lines meet.
class WatchedHome {
public:
    WatchedHome() { (void)NotifyStore(stored("notifications.json")).save({false, {{service.url()}}}); }
    ~WatchedHome() { executor().finishEssentialWork(std::chrono::seconds(30)); }
    Q_DISABLE_COPY_MOVE(WatchedHome)

    [[nodiscard]] QString stored(const QString& name) const { return sandbox.path("home/trainwatch/" + name); }
    /// Returns once it has read every run, and has entered what it saw.
    [[nodiscard]] std::unique_ptr<PollingEngine> start(const WatchingProgram& role = {}) const {
        auto engine =
            std::make_unique<PollingEngine>(EngineSetup{.host = sandbox.host,
                                                        .store = RunStore(stored("runs.json")),
                                                        .notifyStore = NotifyStore(stored("notifications.json")),
                                                        .role = role});
        (void)QTest::qWaitFor([&] { return engine->hasReadAll() && executor().isIdle(); }, 30'000);
        (void)passTime(*engine, std::chrono::seconds(1));
        return engine;
    }
    /// Lets time pass in the engine until the events that have been posted are these.
    [[nodiscard]] QString eventsAfter(const Engine& engine, const QString& expected) const {
        (void)QTest::qWaitFor([&] { return passTime(engine, std::chrono::seconds(1)) && events() == expected; },
                              30'000);
        return events();
    }
    [[nodiscard]] QString events() const {
        QStringList names;
        for (const MockService::Request& request : service.requests)
            names += request.json["event"].toString();
        return names.join(' ');
    }
    /// They give a command these folders.
    [[nodiscard]] QStringList variables() const {
        return {"DISPLAY=:none", "XDG_DATA_HOME=" + sandbox.path("home"), "XDG_CONFIG_HOME=" + sandbox.path("home")};
    }
    [[nodiscard]] CommandLineRun run(const QStringList& arguments) const {
        return runCommandLine(arguments, variables());
    }
    [[nodiscard]] QJsonObject watch(const QStringList& options) const {
        return QJsonDocument::fromJson(run(QStringList{"watch", "--json"} + options).output).object();
    }
    void crash(std::optional<Job>& job) const {
        const QString log = job.value().log();
        job.reset();
        sandbox.append(baseName(log), "\ntorch.OutOfMemoryError: CUDA out of memory.\n");
    }

    const Sandbox sandbox;
    MockService service;
};

class WatcherTest : public QObject {
    Q_OBJECT
private slots:
    void threeProgramsAnnounceAFailureOnceAndOneActs() {
        const WatchedHome home;
        std::optional<Job> job(std::in_place, home.sandbox);
        auto elsewhere = home.start({.kind = WatchingProgram::Watcher, .under = home.sandbox.path("other")});
        auto window = home.start();
        const auto watcher = home.start({.kind = WatchingProgram::Watcher});
        QTRY_VERIFY(window->isActing() && window->watcher().isRunning());
        QVERIFY(!elsewhere->isActing() && !watcher->isActing());
        const RunId id = Engine::idOf(window->tasks().value(0));
        window->send(command::Rename{id, "my run"});
        home.sandbox.writeCheckpoint(id.key + "/checkpoint-1");
        QVERIFY(passTime(*window, std::chrono::seconds(3)) && passTime(*watcher, std::chrono::seconds(3)));
        home.crash(job);
        QCOMPARE(home.eventsAfter(*watcher, "failed"), "failed");
        for (const Engine* engine : {window.get(), elsewhere.get(), watcher.get()})
            QVERIFY(passTime(*engine, std::chrono::seconds(8)));
        QCOMPARE(home.events(), "failed");
        const QJsonObject notice = home.service.requests.first().json;
        QCOMPARE(notice["title"].toString(), "my run: Failed · Out of GPU memory");
        QCOMPARE(notice["verdict"].toString(), "failed");
        QVERIFY(notice["body"].toString().contains("checkpoint is of step 1."));
        window.reset();
        QTRY_VERIFY(watcher->isActing());
    }
    void anEndThatNobodySawIsAnnouncedByTheNextProgramOnly() {
        const WatchedHome home;
        std::optional<Job> job(std::in_place, home.sandbox);
        home.start().reset();
        home.crash(job);
        {
            const auto next = home.start();
            QCOMPARE(home.eventsAfter(*next, "failed"), "failed");
            next->finishSending();
        }
        QVERIFY(passTime(*home.start(), std::chrono::seconds(8)));
        QCOMPARE(home.events(), "failed");
    }
    void waitDeliversToItsOwnWebhookWhatAnotherProgramSawFirst() {
        const WatchedHome home;
        MockService own;
        std::optional<Job> job(std::in_place, home.sandbox);
        const auto window = home.start();
        QProcess wait;
        startProgram(wait, "trainwatch-cli", {"wait", "--verbose", window->tasks().value(0).runDir},
                     home.variables() << "TRAINWATCH_WEBHOOK=" + own.url());
        QByteArray errors;
        QTRY_VERIFY_WITH_TIMEOUT((errors += wait.readAllStandardError()).contains("with the state"), 30'000);
        home.crash(job);
        QCOMPARE(home.eventsAfter(*window, "failed"), "failed");
        QTRY_COMPARE_WITH_TIMEOUT(wait.state(), QProcess::NotRunning, 30'000);
        QCOMPARE(wait.exitCode(), 3);
        QCOMPARE(own.requests.size(), 1);
        QCOMPARE(home.events(), "failed");
    }
    void aGuardOutlastsItsWindowAndActsOnce() {
        const WatchedHome home;
        const Job job(home.sandbox);
        auto window = home.start();
        const ProcessId task = window->tasks().value(0).id;
        window->send(command::SetGuard{task, {{"non_finite"}}});
        window.reset();
        QCOMPARE(home.watch({"--status"})["guards"][0]["stop_on"][0].toString(), "non_finite");
        const auto first = home.start({.kind = WatchingProgram::Watcher});
        const auto second = home.start({.kind = WatchingProgram::Watcher});
        int stops = 0;
        for (const Engine* engine : {first.get(), second.get()}) {
            connect(engine, &Engine::guardTriggered, this, [&stops] { ++stops; });
            QTRY_VERIFY(engine->guardOf(task).isArmed() && passTime(*engine, std::chrono::seconds(1)));
        }
        home.sandbox.write("nan", {});
        QCOMPARE(home.eventsAfter(*first, "non_finite stopped"), "non_finite stopped");
        QVERIFY(job.pids().isEmpty());
        QCOMPARE(stops, 1);
    }
    void aStopThatADeadProgramHadClaimedIsCarriedOut() {
        const WatchedHome home;
        const Job job(home.sandbox);
        QVERIFY(WatchStore(watchFolderIn(home.stored({}))).update({[&](WatchState& state) {
            state.guards[guardKeyOf(job.findTask().value_or(Task()))] = {.stopper = "dead", .reason = "zero_loss"};
        }}));
        QCOMPARE(home.eventsAfter(*home.start(), "stopped"), "stopped");
        QVERIFY(job.pids().isEmpty());
    }
    void aSpentGuardSparesTheJobThatWasStartedAgain() {
        const WatchedHome home;
        const Job job(home.sandbox);
        const Task task = job.findTask().value_or(Task());
        QVERIFY(WatchStore(watchFolderIn(home.stored({}))).update({[&](WatchState& state) {
            state.guards[guardKeyOf(task)] = {.stopper = "dead", .triggeredMs = task.startedMs - 5000};
        }}));
        const auto window = home.start();
        QTRY_VERIFY(window->duties()->sync().state().guards.isEmpty());
        QCOMPARE(job.findTask().value_or(Task()).id, task.id);
    }
    void aNoticeWaitsUntilDamagedSettingsAreMended() {
        const WatchedHome home;
        std::optional<Job> job(std::in_place, home.sandbox);
        const auto window = home.start();
        const QByteArray settings = readFile(home.stored("notifications.json"));
        home.sandbox.write("home/trainwatch/notifications.json", "{");
        home.crash(job);
        QTRY_VERIFY_WITH_TIMEOUT(
            passTime(*window, std::chrono::seconds(1)) && !window->duties()->sync().state().notices.isEmpty(), 30'000);
        QVERIFY(passTime(*window, std::chrono::seconds(3)));
        QCOMPARE(home.events(), "");
        home.sandbox.write("home/trainwatch/notifications.json", settings);
        QCOMPARE(home.eventsAfter(*window, "failed"), "failed");
    }
    void aGuardsStopIsAnnouncedAsSuchBeforeItsRunRecordsIt() {
        const WatchedHome home;
        std::optional<Job> job(std::in_place, home.sandbox);
        const auto window = home.start();
        const StoredGuard guard{{},
                                window->tasks().value(0).runDir,
                                window->duties()->sync().self().id,
                                "zero_loss",
                                QDateTime::currentMSecsSinceEpoch()};
        window->duties()->sync().edit([guard](WatchState& state) { state.guards["task:1:1"] = guard; });
        job.reset();
        QCOMPARE(home.eventsAfter(*window, "stopped"), "stopped");
        QVERIFY(home.service.requests[0].json["title"].toString().endsWith("By the guard: zero_loss"));
    }
    void freeDevicesAreAnnouncedOnceTheyStayFree() {
        FakeEngine engine;
        const Sandbox sandbox;
        QVERIFY(
            RuleStore(sandbox.path("rules.json")).change({{.kind = UserRule::FreeDevices, .limit = 2}}, {}).isSaved);
        Notifying program(sandbox);
        WatchSync& sync = program.sync;
        const FreeDeviceReporter reporter(&engine, &sync);
        qint64 readMs = 0;
        const auto noticesAfter = [&](const QList<int>& freeCounts) {
            for (const int count : freeCounts) {
                QList<Device> devices(4);
                for (int number = 0; number < devices.size(); ++number)
                    devices[number] = {
                        .number = number, .usedBytes = 0, .users = QList<DeviceUser>(number < count ? 0 : 1)};
                engine.publishDevices({{"box", {.devices = devices, .readMs = readMs += 6000}}});
                (void)passTime(sync, std::chrono::seconds(1));
            }
            return sync.state().notices.size();
        };
        QCOMPARE(noticesAfter({1, 1, 1, 4, 4, 0}), 0);
        QCOMPARE(noticesAfter({3, 3, 3, 3, 1, 3, 3, 3}), 1);
        QCOMPARE(sync.state().notices[0].notice.title, "box: 3 GPUs are free");
        QCOMPARE(noticesAfter({0, 0, 0, 2, 2, 2}), 2);
    }
    void theStateSurvivesSavingAndDamage() {
        const Sandbox sandbox;
        const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
        const WatchState full{
            1,
            {{"/a", {true, nowMs, 3, "task:1:2", {"non_finite"}, ToldEnding{true, 4, 5, 6, "7"}}},
             {"/b", {false, nowMs}}},
            {{{"/a", "a", "failed", "t", "b", true, 8, "ruined", "id"},
              "/a",
              "/p",
              nowMs,
              true,
              true,
              {{"desktop", {"me", 9, 2, true}}}}},
            {{"hook", 10}},
            {{"task:1:2", {{{"stalled"}, true, {std::chrono::seconds(3), false}}, "/a", "me", "stalled", 11}}},
            {"rule"}};
        WatchStore store(sandbox.path("watch"));
        QVERIFY(store.update({[&](WatchState& state) { state = full; }}));
        sandbox.write("watch/state.json", "{\"vers");
        QVERIFY(store.update({[](WatchState& /*state*/) {}}));
        QCOMPARE(store.problem().value_or(Problem()).kind, Problem::StoreDamaged);
        WatchStore other(sandbox.path("watch"));
        QVERIFY(other.update({}));
        QCOMPARE(other.state(), full);
        if (kHasPermissionBits)
            QVERIFY(!QFile::permissions(sandbox.path("watch")).testAnyFlags(QFile::ExeGroup | QFile::ExeOther));
    }
    void theCommandLineStartsShowsAndEndsAWatcher() {
        const WatchedHome home;
        QCOMPARE(home.watch({"--status"})["watching"], false);
        const QStringList start{"--background", "--under", home.sandbox.path(), "--stop-on", "zero_loss"};
        const QJsonArray programs = home.watch(start)["programs"].toArray();
        QCOMPARE(programs[0]["under"], home.sandbox.path());
        QCOMPARE(home.watch(start)["programs"].toArray(), programs);
        QCOMPARE(programs[0]["stop_on"], QJsonArray{"zero_loss"});
        QCOMPARE(home.watch({"--clear-guards", "--under", home.sandbox.path("home")})["programs"][0]["stop_on"],
                 QJsonArray{"zero_loss"});
        QCOMPARE(home.watch({"--clear-guards"})["programs"][0]["stop_on"], QJsonArray());
        QCOMPARE(home.watch({"--end"})["watching"], false);

        QCOMPARE(home.watch({"--at-login", "on", "--under", home.sandbox.path()})["at_login"], true);
        if (kIsLinux) {
            const QFileInfo entry = QDir(home.sandbox.path("home/autostart")).entryInfoList(QDir::Files).value(0);
            QVERIFY(readFile(entry.filePath())
                        .endsWith(" --under \"" + home.sandbox.path().toUtf8() + "\" --background\n"));
        }
        QCOMPARE(home.watch({"--at-login", "off"})["at_login"], false);
    }
    void theCommandLineEditsRules() {
        const WatchedHome home;
        const QString run = home.sandbox.copyRun("swift-dpo");
        QCOMPARE(home.run({"rules", "--add", "4 GPUs are free"}).status, 0);
        QVERIFY(home.run({"rules", "--add", "los<1e-3", "--run", run}).errors.contains("has not logged los"));
        QCOMPARE(home.run({"rules", "--remove", "3"}).status, 2);
        QCOMPARE(home.run({"rules", "--remove", "1"}).output,
                 "1  Tell me when los is below 0.001 in " + run.toUtf8() + '\n');
    }
};

REGISTER_TEST(WatcherTest);

} // namespace
} // namespace tw::test

#include "watcher_test.moc"
