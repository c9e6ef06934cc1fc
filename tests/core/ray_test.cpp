#include "discovery/task_finder.h"
#include "engine/named_job.h"
#include "engine/stopper.h"
#include "hosts/clusters/ray_host.h"
#include "model/host_spec.h"
#include "support/cluster.h"
#include "support/job.h"
#include "support/registry.h"

namespace tw::test {
namespace {

HostPtr dashboardOf(const MockRay& ray, const QString& token = {}) {
    return std::make_shared<RayHost>(ray.url(), token);
}

DetailPtr rayRun(const MockRay& ray, const QString& id) {
    const HostPtr host = dashboardOf(ray);
    return RunReader(host).load(findNamedJob(host, "ray:" + id, {}).valueOr({}));
}

class RayTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() {
        qunsetenv("RAY_AUTH_TOKEN");
        qputenv("RAY_AUTH_TOKEN_PATH", "/dev/null");
    }
    void namesADashboard() {
        QCOMPARE(dashboardName(" head "), "http://head:8265");
        QCOMPARE(dashboardName("https://a.b/ray/#/jobs"), "https://a.b/ray");
        for (const char* bad : {"", "file:///etc", "http://me:secret@head", "a b"})
            QCOMPARE(dashboardName(bad), "");
    }
    void readsMetricsFromAJobsLog() {
        MockRay ray;
        ray.addJob("my job/1", "RUNNING", "USE_RAY=1 llamafactory-cli train --stage dpo --hf_hub_token hunter2");
        for (int step = 1; step <= 2; ++step)
            ray.logs["my job/1"] +=
                u"\x1B[36m(RayTrainWorker pid=7, ip=10.0.0.2)\x1B[0m  %1%|  | %2/100 [00:01<00:09, 1.0it/s]\n"
                "\x1B[36m(RayTrainWorker pid=7, ip=10.0.0.2)\x1B[0m {'loss': %2.5, 'learning_rate': 0.1, 'epoch': 0.%2}\n"_s
                    .arg(step)
                    .arg(step);
        const DetailPtr run = rayRun(ray, "my job/1");
        QCOMPARE(run->state(), State::Running);
        QCOMPARE(dump(run->curves["train/loss"].line).trimmed(), "1:1.5 2:2.5");
        QCOMPARE(run->trainer, "llamafactory");
        QCOMPARE(run->taskType, "dpo");
        QCOMPARE(run->maxSteps, 100);
        QVERIFY(!run->startedWith.command.join(' ').contains("hunter2"));
    }
    void givesEachEndingAndNeverTheEnvironment() {
        MockRay ray;
        for (const char* status : {"PENDING", "SUCCEEDED", "STOPPED", "FAILED"})
            ray.addJob(status, status, "python a.py");
        ray.set(3, "message", "runtime_env setup failed: {'PLAIN': 'never-to-be-shown'}");
        QCOMPARE(TaskFinder(dashboardOf(ray)).scan().size(), 1);
        QCOMPARE(rayRun(ray, "PENDING")->state(), State::Queued);
        QCOMPARE(rayRun(ray, "SUCCEEDED")->state(), State::Finished);
        QCOMPARE(rayRun(ray, "STOPPED")->state(), State::Stopped);
        QCOMPARE(explain(rayRun(ray, "FAILED")->status),
                 "Ray job FAILED: the scheduler says FAILED (runtime_env setup failed).");
        QCOMPARE(findNamedJob(dashboardOf(ray), "ray:other", {}).problem().kind, Problem::NoSuchJob);
    }
    void stopsOnlyTheSubmissionThatWasShown() {
        MockRay ray;
        ray.addJob("a", "RUNNING", "python a.py");
        ray.addJob("ab", "RUNNING", "python a.py");
        const HostPtr host = dashboardOf(ray);
        const QList<Task> tasks = TaskFinder(host).scan();
        ray.set(1, "start_time", 5);
        QCOMPARE(Stopper(host, tasks.value(0), {}).advance().refusal.value_or(Problem()).kind, Problem::JobChanged);
        Stopper stopper(host, tasks.value(1), {});
        QTRY_VERIFY(stopper.advance().hasSucceeded());
        QVERIFY(ray.jobs[0]["status"] == "STOPPED");
        QVERIFY(ray.jobs[1]["status"] == "RUNNING");
    }
    void aPlainDriverIsExplainedOrTakenFromThisMachine() {
        const Sandbox sandbox;
        const Job job(sandbox);
        MockRay ray;
        ray.addDriver("01000000", job.pids().first());
        const HostPtr host = dashboardOf(ray);
        const QList<Task> listed = TaskFinder(host).scan();
        QVERIFY(obstacleToStop(*host, listed.value(0)).contains("neither give its log nor stop it"));
        QCOMPARE(withoutLocalDrivers(listed).size(), 1);
        const QList<Task> local = TaskFinder(sandbox.host).scan();
        QVERIFY(withoutLocalDrivers(listed + local) == local);
    }
    void workersBelongToTheirOwnDriver() {
        SKIP_UNLESS_LINUX("Ray's workers are known by a title that they take on Linux.");
        const Sandbox sandbox;
        const Job job(sandbox);
        sandbox.write(u"logs/python-core-driver-02000000ffff_%1.log"_s.arg(job.pids().first()), {});
        std::array<QProcess, 2> workers;
        for (int number = 2; QProcess & worker : workers) {
            worker.setWorkingDirectory(sandbox.path());
            worker.setStandardErrorFile(
                sandbox.path(u"logs/worker-ab12-%1-77.err"_s.arg(u"0%1"_s.arg(number++) + "000000")));
            worker.start("bash", {"-c", "exec -a ray::RayTrainWorker sleep 60"});
            QTRY_COMPARE(sandbox.host->process(worker.processId()).value_or(Process()).argv.value(0),
                         "ray::RayTrainWorker");
        }
        const Task task = job.findTask().value_or(Task());
        QVERIFY(task.hasPid(workers[0].processId()));
        QVERIFY(!task.hasPid(workers[1].processId()));
        for (QProcess& worker : workers) {
            worker.kill();
            worker.waitForFinished();
        }
    }
    void findsTheTokenWhereRayKeepsIt() {
        const Sandbox sandbox;
        const auto restore = qScopeGuard([home = QDir::homePath()] { setVariable("HOME", home); });
        setVariable("HOME", sandbox.path());
        qunsetenv("RAY_AUTH_TOKEN_PATH");
        MockRay ray;
        const auto refusalFor = [&](const QByteArray& token, const QString& typed = {}) {
            ray.token = token;
            return dashboardOf(ray, typed)->reach().value_or(Outage()).reason;
        };
        if (!kIsWindows) { // There no variable moves the home folder.
            QVERIFY(refusalFor("home").contains(sandbox.path(".ray/auth_token")));
            sandbox.write(".ray/auth_token", " home\nsecond line\n");
            QCOMPARE(refusalFor("home"), "");
        }
        setVariable("RAY_AUTH_TOKEN_PATH", sandbox.write("named", "named"));
        QCOMPARE(refusalFor("named"), "");
        qputenv("RAY_AUTH_TOKEN", "variable");
        QCOMPARE(refusalFor("variable"), "");
        QCOMPARE(refusalFor("typed", "typed"), "");
    }
    void sendsNoTokenToADashboardWhoseAuthenticationIsOff() {
        MockRay ray;
        ray.token = "s3cret";
        qputenv("RAY_AUTH_TOKEN", ray.token);
        ray.addJob("a", "RUNNING", "python a.py");
        const RayHost host(ray.url(), {});
        QCOMPARE(host.cancel(host.jobs(Scheduler::Now, {}).jobs.value(0)), std::nullopt);
        QCOMPARE(ray.jobs[0]["status"].toString(), "STOPPED");
        ray.token.clear();
        ray.service.requests.clear();
        QCOMPARE(host.jobs(Scheduler::Now, {}).problem, std::nullopt);
        QCOMPARE(ray.service.requests.size(), 1);
        QCOMPARE(ray.service.requests[0].header("Authorization"), "");
    }
    void sendsTheTokenFileOnlyWhenATokenIsAskedFor() {
        const Sandbox sandbox;
        setVariable("RAY_AUTH_TOKEN_PATH", sandbox.write("token", "s3cret"));
        MockRay ray;
        const MockService other;
        for (const MockAnswer& answer :
             {MockAnswer{403}, MockAnswer{404}, MockAnswer{401, {}, "WWW-Authenticate: Basic realm=\"a\"\r\n"},
              MockAnswer{307, {}, "Location: " + other.url().toUtf8() + "\r\n"}}) {
            ray.fault = answer;
            QVERIFY(dashboardOf(ray)->reach());
        }
        for (const MockService::Request& request : std::as_const(ray.service.requests))
            QCOMPARE(request.header("Authorization"), "");
        QCOMPARE(other.requests.size(), 0);
        ray.fault = MockAnswer{401, "Not s3cret"};
        QCOMPARE(dashboardOf(ray)->reach().value_or(Outage()).reason, "It wants a valid token (HTTP 401: Not ***).");
    }
    void takesTheTimeFromTheDashboard() {
        MockRay ray;
        ray.fault = MockAnswer{200, "[]", "Date: Sun, 06 Sep 2020 02:47:53 GMT\r\n"};
        const HostPtr host = dashboardOf(ray);
        QCOMPARE(host->reach(), std::nullopt);
        QCOMPARE_LT(qAbs(host->nowMs() - 1'599'360'473'000), 60'000);
    }
    void aFaultIsAnOutageAndEndsNoJob() {
        MockRay ray;
        const MockService other;
        ray.addJob("a", "RUNNING", "python a.py");
        ray.token = "s3cret";
        QVERIFY(dashboardOf(ray)->reach().value_or(Outage()).needsUser);
        QVERIFY(dashboardOf(ray, "wrong")->reach().value_or(Outage()).reason.contains("403"));
        const RayHost host(ray.url(), "s3cret");
        QVERIFY(!host.reach());
        for (const MockAnswer& fault :
             {MockAnswer{500, "Traceback\nKeyError: 3"}, MockAnswer{200, "<html>"}, MockAnswer{-1},
              MockAnswer{302, {}, "Location: " + other.url().toUtf8() + "\r\n"}}) {
            ray.fault = fault;
            const JobList list = host.jobs(Scheduler::Now, {});
            QVERIFY(list.jobs.size() == 1);
            QVERIFY(list.problem);
            QVERIFY(host.outage());
        }
        QCOMPARE(other.requests.size(), 0);
        ray.fault.reset();
        QVERIFY(!host.jobs(Scheduler::Now, {}).problem);
        QVERIFY(!host.outage());
    }
};

REGISTER_TEST(RayTest);

} // namespace
} // namespace tw::test

#include "ray_test.moc"
