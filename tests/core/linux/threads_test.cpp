// What happens when the system refuses a thread.
#include "base/executor.h"
#include "base/threads.h"
#include "engine/notices/webhook_sender.h"
#include "hosts/clusters/ray_api.h"
#include "support/cluster.h"
#include "support/command_line_run.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"

#include <QSignalSpy>

#include <list>

#include <pthread.h>

namespace tw::test {
namespace {

// Root is exempt from a limit on processes, but nobody gets a thread whose stack is larger than the address space.
constexpr size_t kImpossibleStack = size_t(1) << 47;

QString noThreadsLimit() { return u"ulimit -s %1"_s.arg(kImpossibleStack / kKiB); }

/// While it lives, no thread can be started in this program.
class ThreadShortage {
public:
    ThreadShortage() {
        ::pthread_getattr_default_np(&m_usual);
        pthread_attr_t impossible{};
        ::pthread_attr_init(&impossible);
        ::pthread_attr_setstacksize(&impossible, kImpossibleStack);
        ::pthread_setattr_default_np(&impossible);
    }
    ~ThreadShortage() { ::pthread_setattr_default_np(&m_usual); }
    Q_DISABLE_COPY_MOVE(ThreadShortage)

private:
    pthread_attr_t m_usual{};
};

class ThreadsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
        if (kIsSanitized)
            QSKIP("The sanitizer cannot run under these limits.");
    }
    void commandsGiveTheSameAnswer_data() {
        QTest::addColumn<QString>("limit");
        QTest::newRow("no thread") << noThreadsLimit();
        QTest::newRow("little memory") << "ulimit -d 100000";
        QTest::newRow("little address space") << "ulimit -v 400000";
    }
    void commandsGiveTheSameAnswer() {
        QFETCH(const QString, limit);
        const Sandbox sandbox;
        std::list<Job> jobs; // The folders of each are read on a thread.
        for (int number = 0; number < 12; ++number)
            jobs.emplace_back(sandbox, JobOptions{.variables = {{"STANDIN_GATE", sandbox.path("gate")}}});
        sandbox.write(kEventFile, lossRecords(1, 60'000)); // Long enough to be decoded on a second thread.
        const QString finished = sandbox.copyRun("swift-dpo");
        const QString log = sandbox.write("long.log", QByteArray("a line\n").repeated(2'000'000) + "the end\n");
        for (const QStringList& call : {QStringList{"scalars", sandbox.path("run"), "--csv"},
                                        {"compare", sandbox.path("run"), finished, "--csv"},
                                        {"log", log, "--grep", "end"},
                                        {"wait", finished}}) {
            const CommandLineRun limited = runCommandLineUnder(limit, call);
            const CommandLineRun usual = runCommandLine(call);
            QCOMPARE(limited.errors, usual.errors);
            QCOMPARE(limited.status, 0);
            QCOMPARE(limited.output, usual.output);
        }
        const QByteArray tasks = runCommandLineUnder(limit, {"tasks", "--json"}).output;
        for (const Job& job : jobs)
            QVERIFY(tasks.contains(job.log().toUtf8()));
    }
    void aCommandOnAnotherHostSaysWhyItCannot() {
        const CommandLineRun run = runCommandLineUnder(noThreadsLimit(), {"status", "box:run"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.errors, "box cannot be reached. " + describeThreadShortage().toUtf8() + '\n');
    }
    void theWindowSaysWhyItCannotStart() {
        const Sandbox sandbox;
        QProcess window;
        window.start("sh", {"-c", noThreadsLimit() + R"( && exec "$0" --screenshot "$1")", TEST_PROGRAMS "/trainwatch",
                            sandbox.path("a.png")});
        QVERIFY(window.waitForFinished());
        QCOMPARE(window.readAllStandardError(), describeThreadShortage().toUtf8() + '\n');
        QCOMPARE(window.exitCode(), 1);
    }
    void runningOutOfMemoryIsASentence() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 5));
        sandbox.write("run/args.json", "{\"swift_version\": \"4\", \"a\": \"" + QByteArray(60 * kMiB, 'a') + "\"}");
        const CommandLineRun run = runCommandLineUnder("ulimit -d 50000", {"status", sandbox.path("run")});
        QCOMPARE(run.errors, "Trainwatch has run out of memory (see ulimit -a).\n");
        QCOMPARE(run.status, 1);
    }
    void backgroundWorkWaitsForAThread() {
        std::optional<ThreadShortage> shortage(std::in_place);
        Executor fresh;
        QList<std::thread::id> workers;
        for (int number = 0; number < 2; ++number)
            fresh.submit(
                this, [] { return std::this_thread::get_id(); }, [&](std::thread::id id) { workers += id; });
        QVERIFY(fresh.lacksThreads());
        QCOMPARE(workers.size(), 0);
        shortage.reset();
        QTRY_COMPARE(workers.size(), 2);
        QVERIFY(!workers.contains(std::this_thread::get_id()));
    }
    void aLinkIsMadeOnceThereIsAThread() {
        const Sshd server;
        const auto host = Sshd::connect();
        std::optional<ThreadShortage> shortage(std::in_place);
        QCOMPARE(host->reach().value_or(Outage()).reason, describeThreadShortage());
        shortage.reset();
        QCOMPARE(host->homeFolder(), parentOf(server.path("any")));
        QCOMPARE(host->outage(), std::nullopt);
    }
    void requestsSayWhyTheyWereNotSent() {
        const MockRay ray;
        const MockService service;
        const ThreadShortage shortage;
        QCOMPARE(ray::request("GET", ray.url(), {}).error, describeThreadShortage());
        WebhookSender sender({.attempts = 1});
        QString reason;
        sender.send({service.url()}, {.title = "a"},
                    [&](const WebhookOutcome& outcome) { reason = describe(outcome); });
        QTRY_COMPARE(reason, describeThreadShortage());
    }
};

REGISTER_TEST(ThreadsTest);

} // namespace
} // namespace tw::test

#include "threads_test.moc"
