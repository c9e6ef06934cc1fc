#include "discovery/run_finder.h"
#include "engine/polling_engine.h"
#include "engine/stopper.h"
#include "hosts/clusters/host_pool.h"
#include "hosts/devices/device.h"
#include "hosts/remote/container_host.h"
#include "runs/log/log_index.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"
#include "support/test_clock.h"

#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>

#include <csignal>
#include <future>

namespace tw::test {
namespace {

std::optional<Task> taskIn(const HostPtr& host, const QString& folder) {
    const QList<Task> tasks = TaskFinder(host).scan();
    const auto found = std::ranges::find_if(tasks, [&](const Task& task) { return isWithin(task.runDir, folder); });
    return found == tasks.end() ? std::nullopt : std::optional(*found);
}

bool stopsWhole(const HostPtr& host, const Task& task) {
    Stopper stopper(host, task, {std::chrono::seconds(1)});
    StopProgress progress;
    const auto isDone = [&] { return (progress = stopper.advance()).phase == StopProgress::Done; };
    return QTest::qWaitFor(isDone, 60'000) && progress.hasSucceeded();
}

using namespace std::chrono_literals;

/// While the file `gate` exists, `program` blocks on the server when it is given a path in a folder called `dead`.
void blockOnDeadFolder(const Sshd& server, const QString& program, const QString& gate) {
    server.addProgram(program, uR"(case $* in */dead/*) while [ -e '%1' ]; do : >'%1.reached'; sleep 0.1; done ;; esac
exec %2 "$@")"_s.arg(gate, QStandardPaths::findExecutable(program))
                                   .toUtf8());
}

class RemoteTest : public QObject {
    Q_OBJECT
private slots:
    void readsARunAsItDoesHere_data() {
        QTest::addColumn<QString>("shell");
        QTest::newRow("sh") << "sh";
        QTest::newRow("tcsh") << "tcsh";
    }
    void readsARunAsItDoesHere() {
        QFETCH(const QString, shell);
        const Sshd server(shell);
        const Sandbox sandbox;
        const QString folder = sandbox.copyRun("swift-dpo");
        sandbox.writeCheckpoint(folder + "/checkpoint-60");
        const DetailPtr there = RunReader(Sshd::connect()).load(contextFor(folder));
        const DetailPtr here = sandbox.load(folder);
        QCOMPARE(dump(there->curves), dump(here->curves));
        QVERIFY(there->arguments == here->arguments);
        QVERIFY(there->checkpoints == here->checkpoints);
        QCOMPARE(there->state(), State::Finished);
        QCOMPARE(server.logins(), 1);
    }
    void aCutInMidReadLosesAndDoublesNothing() {
        const Sshd server;
        const Sandbox sandbox;
        const qint64 size = QFileInfo(sandbox.write(kEventFile, lossRecords(1, 400'000))).size();
        const auto host = Sshd::connect();
        auto reading = std::async([&] { return RunReader(host).load(contextFor(sandbox.path("run"))); });
        for (const qint64 bytes : {size / 5, size / 2}) {
            while (host->traffic().bytes < bytes)
                std::this_thread::yield();
            server.cut();
        }
        const DetailPtr run = reading.get();
        QCOMPARE(server.logins(), 3);
        QVERIFY(run->problems.isEmpty());
        QVERIFY(dump(run->curves) == dump(sandbox.load(sandbox.path("run"))->curves));
        QCOMPARE_LT(host->traffic().bytes, size + 100 * kKiB);
    }
    void commandsAnswerOnlyFromWhatTheyRead() {
        const Sshd server;
        const Sandbox sandbox;
        const QString run = parentOf(sandbox.write(u"dead/"_s + kEventFile, lossRecords(1, 7, 1, 1000)));
        const auto store = RunStore().of(*Sshd::connect());
        QVERIFY(
            store.update({[&](RunCatalog& catalog) { catalog.remember(RunLocation{run}).ending = State::Finished; }})
                .problems.isEmpty());
        blockOnDeadFolder(server, "dd", sandbox.path("gate"));
        QProcess program;
        const auto loseLinkDuring = [&](const QStringList& arguments) {
            server.setDown(false);
            QFile::remove(sandbox.path("gate.reached"));
            sandbox.write("gate", "");
            program.start(TEST_PROGRAMS "/trainwatch-cli", arguments + QStringList{"box:" + run, "--json"});
            QTRY_VERIFY(QFile::exists(sandbox.path("gate.reached")));
            server.setDown(true);
            QVERIFY(QFile::remove(sandbox.path("gate")));
        };
        loseLinkDuring({"wait", "--timeout", "6"});
        QVERIFY(program.waitForFinished());
        QVERIFY(program.exitStatus() == QProcess::NormalExit);
        QCOMPARE(program.exitCode(), 4);

        loseLinkDuring({"status"});
        const int attempts = server.attempts();
        QTRY_VERIFY(server.attempts() > attempts); // It has noticed the loss, and tries again instead of answering.
        server.setDown(false);
        QVERIFY(program.waitForFinished());
        QCOMPARE(QJsonDocument::fromJson(program.readAllStandardOutput())["step"].toInt(), 7);
    }
    void anIdlePollIsOneSmallExchangeAndOnlyNewDataIsSent() {
        const Sshd server;
        const Sandbox sandbox;
        const auto host = Sshd::connect();
        std::map<QString, RunReader> readers;
        for (int number = 0; number < 10; ++number)
            readers.emplace(parentOf(sandbox.write(u"%1/%2"_s.arg(number).arg(kEventFile), lossRecords(1, 5000))),
                            host);
        StoppedClock clock;
        const auto poll = [&] {
            clock.advance(StatCache::kLifetime);
            const ShellConnection::Traffic before = host->traffic();
            qint64 sum = 0;
            for (auto& [folder, reader] : readers)
                sum += reader.load(contextFor(folder))->step.value_or(0);
            return std::tuple(host->traffic().exchanges - before.exchanges, host->traffic().bytes - before.bytes, sum);
        };
        for (int round = 0; round < 4; ++round) // One to load, and three for the paths to become regular.
            poll();
        const auto [quietExchanges, quietBytes, steps] = poll();
        QCOMPARE(quietExchanges, 1);
        QCOMPARE_LT(quietBytes, 1000);
        sandbox.append(u"3/%1"_s.arg(kEventFile), lossRecords(5001, 5002));
        const auto [exchanges, bytes, laterSteps] = poll();
        QCOMPARE(laterSteps, steps + 2);
        QCOMPARE(exchanges, 2);
        QCOMPARE_LT(bytes, 5000);
    }
    void aLogIsIndexedAndSearchedOnItsHost() {
        const Sshd server;
        const Sandbox sandbox;
        const QByteArray filler = QByteArray("a line that says nothing at all\n").repeated(400'000);
        const LogText here = sandbox.logOf(filler + "the Nee\x1B[0mdle (1)\n" + filler);
        const auto host = Sshd::connect();
        LogIndex index(host, here.path);
        index.advance(LogText::kBlock);
        index.advance(kGiB);
        QCOMPARE(index.text().firstLines, here.firstLines);
        QCOMPARE(index.text().lastLine, here.lastLine);
        QVERIFY(host->traffic().bytes < kMiB / 2);
        const LogQuery query{.pattern = std::make_shared<LogPattern>("needle (1)", LogPattern::Options())};
        QStringList found;
        for (qint64 begin = 0; begin < here.size; begin += LogRange::kScanLength) {
            const LogRange range = collapseRange(index.text(), begin, begin + LogRange::kScanLength, query);
            QCOMPARE(range.newlines, collapseRange(here, begin, begin + LogRange::kScanLength, query).newlines);
            found += textsOf(range.rows);
        }
        QCOMPARE(found, QStringList{"the Needle (1)"});
        QVERIFY(host->traffic().bytes < here.size / 3);
    }
    void findsAndStopsExactlyOneJob() {
        const Sshd server;
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"NPROC_PER_NODE", "2"}, {"STANDIN_STUBBORN", "1"}},
                                .shell = R"("$@" 2>&1 | tee 'a b.log')"});
        const Job neighbour(sandbox, {.arguments = {"sft", "--output_dir", "out-long"}});
        const auto host = Sshd::connect();
        const Task task = taskIn(host, sandbox.path("out")).value_or(Task());
        QCOMPARE(task.processes.size(), 6);
        QCOMPARE(task.output.path, sandbox.path("a b.log"));
        QVERIFY(task.isOwn);
        QVERIFY(task.hostName == "box");
        QVERIFY(task.command == job.findTask().value_or(Task()).command);
        QVERIFY(stopsWhole(host, task));
        QCOMPARE(job.pids().size(), 0);
        QCOMPARE(neighbour.pids().size(), 3);
    }
    void readsGpusThroughNvidiaSmi() {
        const Sshd server;
        server.addProgram("nvidia-smi", R"(case $1 in
--query-gpu=*) printf '0, GPU-a, 97, 61234, 81559, 512.30, 700.00, 64, NVIDIA H100, 80GB\n1, GPU-b, [N/A], 0, 16, [Not Supported], [N/A], 30, T\n' ;;
*) echo 'GPU-a, 4321, 61000' ;; esac)");
        const QList<Device> devices = DeviceReader(Sshd::connect()).read().devices;
        QCOMPARE(devices.size(), 2);
        QCOMPARE(devices[0].model, "NVIDIA H100, 80GB");
        QVERIFY(devices[0].watts == 512.3);
        QVERIFY(devices[0].usedBytes == 61234 * kMiB);
        QVERIFY(devices[0].holders.value(0).pid == 4321);
        QVERIFY(!devices[1].loadPercent);
        QVERIFY(!devices[1].watts);
        QVERIFY(devices[1].holders.isEmpty());
        server.addProgram("nvidia-smi", "echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18");
        QVERIFY(describe(DeviceReader(Sshd::connect()).read().troubles.value(0)).endsWith("version mismatch"));
    }
    void readingCommandLinesDoesNotDisturbADetachedRequest() {
        const Sshd server;
        const Sandbox sandbox;
        ShellConnection link(HostSpec{"box"}, {});
        const QByteArray gate = wire::quoted(sandbox.write("gate", ""));
        auto reply = std::async(std::launch::async, [&] {
            return link.ask("while [ -e " + gate + " ]; do sleep 0.1; done; echo through", {}, ShellRequest::Detached);
        });
        const auto ending = qScopeGuard([&] { link.close(); });
        // The processes of this login have the server's folder as their home.
        const QByteArray commandLines =
            R"(for p in /proc/[0-9]*; do grep -qaF "HOME=$HOME" "$p/environ" && cat "$p/cmdline"; done; echo end)";
        QTRY_VERIFY(link.ask(commandLines).output.contains("fflush")); // The awk that frames the detached output.
        QVERIFY(QFile::remove(sandbox.path("gate")));
        QCOMPARE(reply.get().output, "through\n");
    }
    void aLostLinkIsUnreachableAndDelaysNoOtherHost() {
        const Sshd server;
        const Sandbox sandbox;
        const Job job(sandbox);
        const QString folder = job.findTask().value_or(Task()).runDir;
        const RunId id{"box", folder};
        PollingEngine engine({sandbox.host, RunStore(sandbox.path("state/runs.json"))});
        QList<State> seen;
        connect(&engine, &Engine::runChanged, this, [&](const RunId& changed, const SummaryPtr& run) {
            if (changed == id && run->isLoaded() && (seen.isEmpty() || seen.last() != run->state()))
                seen += run->state();
        });
        engine.send(command::Open{id.text()});
        engine.send(command::Watch{{id, localId(folder)}});
        QTRY_VERIFY(engine.snapshot(id));
        QTRY_VERIFY(engine.snapshot(id)->step > 0);
        server.setDown(true);
        QTRY_COMPARE(engine.snapshot(id)->state(), State::Unreachable);
        const qint64 step = engine.snapshot(id)->step.value_or(0);
        QVERIFY(detailSoFar(engine.snapshot(id))->curves["train/loss"].line.size() > 0);
        QTRY_VERIFY(engine.snapshot(id)->outage.value_or(Outage()).reason.endsWith("Network is unreachable"));
        QTRY_VERIFY(engine.snapshot(localId(folder))->step > step + 20);
        server.setDown(false);
        QTRY_VERIFY(engine.snapshot(id)->step > step + 20);
        const Series line = detailSoFar(engine.snapshot(id))->curves["train/loss"].line;
        QCOMPARE(line.size(), line.last().step);
        QCOMPARE(seen, (QList{State::Running, State::Unreachable, State::Running}));
    }
    void refusesOtherSystemsOnce_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("start");
        QTest::newRow("Mac") << QByteArray("uname") << QByteArray("echo Darwin") << "It runs macOS, and ";
        QTest::newRow("Git's sh") << QByteArray("uname") << QByteArray("echo MSYS_NT-10.0") << "It runs Windows, and ";
        QTest::newRow("cmd") << QByteArray("cmd") << QByteArray(R"(echo "'sh' is not recognized" >&2; exit 1)")
                             << "It runs Windows, and ";
    }
    void refusesOtherSystemsOnce() {
        QFETCH(const QByteArray, program);
        QFETCH(const QByteArray, script);
        QFETCH(const QString, start);
        const Sshd server(program == "cmd" ? "cmd" : "sh");
        server.addProgram(program, script);
        const Outage refusal = Sshd::connect()->reach().value_or(Outage());
        QCOMPARE(refusal.reason.left(start.size()), start);
        QVERIFY(refusal.needsUser && !refusal.needsLogin());
    }
    void asksAboutANewKeyAndAPassphraseAndNeverRetriesARefusal() {
        const Sshd server;
        QVERIFY(QFile::remove(server.path("known")));
        QCOMPARE(QProcess::execute("ssh-keygen", {"-q", "-p", "-N", "open sesame", "-f", server.path("user")}), 0);
        const QString askpassProgram = server.path("bin/ask");
        server.addProgram("ask", "echo no");
        const auto host = Sshd::connect(askpassProgram);
        const Outage refusal = host->reach().value_or(Outage());
        QVERIFY(refusal.needsUser);
        QVERIFY2(refusal.reason.contains("Host key verification failed"), qPrintable(refusal.reason));
        // A connection that fails later for another reason has tried twice more by the time of the check.
        server.addProgram("podman", "echo >>" + server.path("tries").toUtf8());
        const RemoteHost other(HostSpec{.engine = "podman", .container = "gone"});
        QVERIFY(other.reach());
        QTRY_VERIFY(readFile(server.path("tries")).size() >= 3);
        QCOMPARE(server.attempts(), 1);
        server.addProgram(
            "ask",
            R"(case $TRAINWATCH_ASKING_FOR$1 in box*passphrase*) echo open sesame ;; *fingerprint*) echo yes ;; esac)");
        host->reconnect();
        QTRY_VERIFY(!host->outage());
        server.cut(); // Nobody is asked unless they have asked to reconnect.
        QTRY_VERIFY(host->outage().value_or(Outage()).needsUser);
        QCOMPARE(server.logins(), 1);
    }
    void neverRetriesARefusalThatSshIsToldToKeepQuietAbout_data() {
        QTest::addColumn<QString>("configuration");
        QTest::addColumn<int>("attempts");
        QTest::newRow("by the host") << "LogLevel QUIET" << 1;
        QTest::newRow("by a jump host") << "LogLevel QUIET\nHost box\nProxyJump gate" << 2;
    }
    void neverRetriesARefusalThatSshIsToldToKeepQuietAbout() {
        QFETCH(const QString, configuration);
        const Sshd server;
        server.configureClient(configuration);
        QVERIFY(QFile::resize(server.path("user.pub"), 0));
        const auto host = Sshd::connect();
        QVERIFY(host->reach());
        QTRY_VERIFY(host->outage().value_or(Outage()).needsUser);
        QVERIFY(host->outage().value_or(Outage()).reason.contains("Permission denied"));
        QTEST(server.attempts(), "attempts");
    }
    void tellsADeadSharedConnectionFromABusyShell() {
        const Sshd server;
        server.configureClient("ControlPath " + server.path("master"));
        QProcess master;
        master.start("ssh", {"-F", server.path("client"), "-M", "-N", "box"});
        const auto endMaster = qScopeGuard([&] {
            master.kill();
            master.waitForFinished();
        });
        QTRY_VERIFY(QFile::exists(server.path("master")));
        ShellConnection link(HostSpec{"box"}, {}, {.heartbeatPause = 1s});
        QCOMPARE(link.ask("sleep 6; echo done", {}, ShellRequest::Once).output, "done\n");
        QCOMPARE(server.logins(), 1);
        QCOMPARE(::kill(pid_t(master.processId()), SIGSTOP), 0);
        QTRY_COMPARE(link.outage().value_or(Outage()).reason, "The connection stopped answering.");
        QCOMPARE(::kill(pid_t(master.processId()), SIGCONT), 0);
        QCOMPARE(link.ask("echo back").output, "back\n");
    }
    void sendsNoHeartbeatIntoTheReplies() {
        const Sshd server;
        server.addProgram("merging-ssh", "exec " + server.path("ssh").toUtf8() + R"( "$@" 2>&1)");
        qputenv("TRAINWATCH_SSH", "merging-ssh");
        ShellConnection link(HostSpec{"box"}, {}, {.slowRequest = 60s, .heartbeatPause = 1s});
        QCOMPARE(link.ask("printf do; sleep 2; echo ne").output, "done\n");
    }
    void judgesSilenceByTheHostsOwnClock_data() {
        QTest::addColumn<int>("offset");
        QTest::addColumn<int>("silence");
        QTest::addColumn<QString>("state");
        QTest::newRow("behind, and training") << -7200 << 0 << "running";
        QTest::newRow("ahead, and hung") << 7200 << 3600 << "stalled";
    }
    void judgesSilenceByTheHostsOwnClock() {
        QFETCH(const int, offset);
        QFETCH(const int, silence);
        const Sshd server;
        server.addProgram("date", "echo $(($(/bin/date +%s) + " + QByteArray::number(offset) + "))");
        const Sandbox sandbox;
        const qint64 lastStep = QDateTime::currentSecsSinceEpoch() + offset - silence;
        QFile events(sandbox.write(kEventFile, lossRecords(1, 30, 1, double(lastStep - 30))));
        QVERIFY(events.open(QIODevice::Append));
        QVERIFY(events.setFileTime(QDateTime::fromSecsSinceEpoch(lastStep), QFile::FileModificationTime));
        RunContext context = contextFor(sandbox.path("run"));
        context.task = Task{.id = {7, 7}, .startedMs = (lastStep - 100) * 1000, .trainer = genericTrainer().name()};
        QTEST(stateName(RunReader(Sshd::connect()).load(context)->state()), "state");
    }
    void aHostThatAnswersNothingIsUnreachableUntilItDoes() {
        const Sshd server;
        const Sandbox sandbox;
        ShellConnection link(HostSpec{"box"}, {}, {.slowRequest = 500ms, .noAnswer = 2s});
        const QByteArray gate = wire::quoted(sandbox.write("gate", ""));
        auto reply = std::async(std::launch::async, [&] {
            return link.ask("while [ -e " + gate + " ]; do sleep 0.1; done; echo through");
        });
        const auto ending = qScopeGuard([&] { link.close(); });
        QTRY_VERIFY(link.outage());
        QVERIFY(link.outage().value_or(Outage()).reason.startsWith("Its shell stopped answering."));
        QVERIFY(QFile::remove(sandbox.path("gate")));
        QCOMPARE(reply.get().output, "through\n");
        QVERIFY(!link.outage());
        QCOMPARE(server.logins(), 1);
    }
    void aDeadMountHoldsUpOnlyItsOwnRuns_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("in the stat of all runs") << "stat";
        QTest::newRow("in a read") << "dd";
    }
    void aDeadMountHoldsUpOnlyItsOwnRuns() {
        QFETCH(const QString, program);
        const Sshd server;
        const Sandbox sandbox;
        StoppedClock clock;
        blockOnDeadFolder(server, program, sandbox.path("gate"));
        const auto host = Sshd::connect();
        std::map<QString, RunReader> readers;
        const auto load = [&](const QString& folder) {
            RunReader& reader = readers.try_emplace(folder, host).first->second;
            return std::async(std::launch::async, [&reader, run = sandbox.path(folder + "/run")] {
                return reader.load(contextFor(run))->step.value_or(0);
            });
        };
        const auto writeStep = [&](qint64 step) {
            for (const QString folder : {"dead/", "fine/"})
                sandbox.append(folder + kEventFile, lossRecords(step, step));
            clock.advance(StatCache::kLifetime);
        };
        for (qint64 step = 1; step <= 3; ++step) {
            writeStep(step);
            QCOMPARE(load("dead").get(), step);
            QCOMPARE(load("fine").get(), step);
        }

        sandbox.write("gate", "");
        writeStep(4);
        auto blocked = load("dead");
        std::future<qint64> fine;
        const auto ending = qScopeGuard([&] { host->close(); });
        QTRY_VERIFY(QFile::exists(sandbox.path("gate.reached")));
        for (qint64 step = 5; step <= 8; ++step) {
            writeStep(step);
            fine = load("fine");
            QCOMPARE(fine.wait_for(30s), std::future_status::ready);
            QCOMPARE(fine.get(), step);
        }
        QVERIFY(host->processes()->process(QCoreApplication::applicationPid()));
        QCOMPARE(host->commands()->run({"echo", "a"}, 20s).output, "a\n");
        QCOMPARE(host->outage(), std::nullopt);
        QCOMPARE(blocked.wait_for(0s), std::future_status::timeout);

        QVERIFY(QFile::remove(sandbox.path("gate")));
        QCOMPARE_GE(blocked.get(), 4);
        clock.advance(StatCache::kLifetime);
        QCOMPARE(load("dead").get(), 8);
        QCOMPARE(server.logins(), 1);
    }
    void followingALogEndsSilentlyWhenItsReaderHasGone() {
        const Sshd server;
        const Sandbox sandbox;
        const QString log = sandbox.write("a.log", QByteArray("a line\n").repeated(100'000));
        QProcess shell;
        shell.start("sh", {"-c", R"({ "$0" log "$1" --grep line --follow; echo $? >&2; } | head -n 1)",
                           TEST_PROGRAMS "/trainwatch-cli", "box:" + log});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(shell.readAllStandardError(), QByteArray::number(128 + SIGPIPE) + '\n');
    }
    void theFirstLookAtAListedLogFetchesOnlyItsEnd() {
        const Sshd server;
        const Sandbox sandbox;
        const auto host = std::make_shared<RemoteHost>(HostSpec{"box"});
        RunContext context = contextFor(
            {},
            sandbox.write("a.log", QByteArray("{'loss': 1.5, 'learning_rate': 0.1, 'epoch': 0.1}\n").repeated(80000)));
        RunReader reader(host);
        QCOMPARE(reader.loadSummary(context)->state(), State::Ended);
        context.depth = RunContext::Full;
        const qint64 before = host->traffic().bytes;
        QCOMPARE(reader.poll(context)->loadedShare, 0.0);
        QCOMPARE_LT(host->traffic().bytes - before, 600 * kKiB);
    }
    void neverOffersItsConnectionToTerminals() {
        QVERIFY(HostSpec{"box"}.command("mark", true).contains("ControlMaster=no"));
    }
    void walksFoldersALevelAtATime() {
        const Sshd server;
        const Sandbox sandbox;
        for (int number = 0; number < 30; ++number)
            sandbox.write(u"data/%1/file"_s.arg(number), "");
        const RemoteHost host(HostSpec{"box"});
        QCOMPARE(findRuns(host, sandbox.path("data")).folders, QStringList());
        QCOMPARE_LT(host.traffic().exchanges, 10);
    }
    void aContainersLogGoesOnAfterAnEndlessLine() {
        const Sshd server;
        server.addProgram("podman", R"(case $1 in
exec) shift 3; exec "$@" ;;
logs) case $3 in --since=2026-01-01T00:00:02.001*) echo '2026-01-01T00:00:03.000000000Z after'; exit ;; esac
  printf '2026-01-01T00:00:01.000000000Z before\n2026-01-01T00:00:02.000000000Z '; head -c 40000000 /dev/zero | tr '\0' x; echo ;; esac)");
        const Sandbox sandbox;
        const HostPtr host = *HostPool(sandbox.host).get("podman/train");
        QVERIFY(host->readWhole(ContainerHost::kLog, 40 * kMiB).valueOr({}).endsWith("xxx\nafter\n"));
    }
    void reachesIntoAContainer_data() {
        QTest::addColumn<QString>("place");
        QTest::newRow("here") << "podman/train";
        QTest::newRow("behind ssh") << "box/podman/train";
    }
    void reachesIntoAContainer() {
        QFETCH(const QString, place);
        const QStringList unshare{"unshare", "--map-root-user", "--mount", "--pid", "--uts", "--fork", "--mount-proc"};
        if (QProcess::execute(unshare.first(), unshare.mid(1) << "true") != 0)
            QSKIP("This system allows no namespaces.");
        const Sshd server;
        const Sandbox sandbox;
        QVERIFY(QDir().mkpath(sandbox.path("out")));
        // The output reaches only the engine, and the run's folder exists only inside.
        const Job job(sandbox, {.shell = R"(mount -t tmpfs none out; "$@"; sleep 60)",
                                .before = QStringList{"sh", "-c", R"("$@" 2>&1 | cat)", "sh"} + unshare});
        const qint64 inside = job.pids().first();
        server.addProgram("podman", uR"(case $1 in
exec) shift 3; exec nsenter --preserve-credentials -U -m -p -u -t %1 "$@" ;;
logs) echo '2026-01-01T00:00:01.000000000Z loading'; echo '2026-01-01T00:00:01.000000000Z again' >&2
  [ "$3" = --tail=1000000 ] || echo '2026-01-01T00:00:02.000000000Z later' ;; esac)"_s.arg(inside)
                                        .toUtf8());
        HostPool pool(sandbox.host);
        const HostPtr host = *pool.get(place);
        QCOMPARE(host->reach().value_or(Outage()).reason, QString());
        const Task task = taskIn(host, sandbox.path("out")).value_or(Task());
        QCOMPARE(task.processes.size(), 3);
        QVERIFY(task.id.pid < 100);
        QVERIFY(!QFile::exists(task.runDir));
        QCOMPARE(task.output.path, ContainerHost::kLog);
        QTRY_COMPARE(host->readWhole(task.output.path, kMiB).valueOr({}), "loading\nagain\nlater\n");
        QVERIFY(RunReader(host).load(contextFor(task.runDir))->step > 0);
        QVERIFY(stopsWhole(host, task));
        QCOMPARE(job.pids().size(), 0);
    }
};

REGISTER_TEST(RemoteTest);

} // namespace
} // namespace tw::test

#include "remote_test.moc"
