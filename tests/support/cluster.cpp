#include "support/cluster.h"

#include "base/shell.h"
#include "hosts/clusters/slurm_text.h"
#include "support/sshd.h"

#include <QStandardPaths>

namespace tw::test {

FakeSlurm::FakeSlurm(const Sandbox& sandbox) : m_sandbox(sandbox) {
    const QMap<QString, QByteArray> programs{
        {"squeue", R"(case "$*" in *--steps*) cat steps ;; *SLUID*) cat sluids ;; *) cat jobs || exit ;; esac)"},
        {"sacct", "cat endings"},
        {"scancel", R"(case "$*" in *+*) echo "scancel: error: Kill job error on job id $*" ;; *) : >jobs ;; esac)"}};
    for (auto program = programs.begin(); program != programs.end(); ++program)
        writeProgram(
            sandbox.path("slurm/" + program.key()),
            u"cd %1; echo \"$*\" >>%2.calls\n"_s.arg(shellQuote(sandbox.path("slurm")), program.key()).toUtf8() +
                *program);
    qputenv("PATH", sandbox.path("slurm").toUtf8() + ':' + m_pathBefore);
    setJobs({});
    setSteps({});
}

FakeSlurm::~FakeSlurm() {
    qputenv("PATH", m_pathBefore);
    setJobs({});
}

QString FakeSlurm::text(const QList<Row>& jobs) const {
    QString text;
    for (const Row& given : jobs) {
        const QString id = given.value("JobID", "7");
        Row row{{"State", "RUNNING"},
                {"JobID", id},
                {"JobArrayID", id},
                {"UserID", QString::number(m_sandbox.host->currentUser().id)},
                {"UserName", "me"},
                {"Reason", "None"},
                {"SubmitTime", QString::number(start - 100)},
                {"StartTime", QString::number(start)},
                {"EndTime", "NONE"},
                {"NodeList", "gpu[01-02]"},
                {"BatchHost", "gpu01"},
                {"BatchFlag", "1"},
                {"RestartCnt", "0"},
                {"exit_code", "0:0"},
                {"WorkDir", m_sandbox.path()},
                {"StdOut", m_sandbox.path("slurm-" + id + ".out")},
                {"StdErr", given.value("StdOut", m_sandbox.path("slurm-" + id + ".out"))},
                {"Command", "(null)"},
                {"Name", "train"}};
        row.insert(given);
        for (const QString& field : slurm::listJobs(0).last().section('=', 1).split(','))
            text += row.value(field.section(':', 0, 0)) + field.back();
        text += '\n';
    }
    return text;
}

void FakeSlurm::setJobs(const QList<Row>& jobs, bool isSudden) const {
    m_sandbox.write("slurm/jobs", text(jobs).toUtf8());
    QString sluids;
    for (const Row& job : jobs)
        sluids += job.value("JobID", "7") + u'\x1F' + job.value("SLUID") + "\x1E\n";
    m_sandbox.write("slurm/sluids", sluids.toUtf8());
    const QString kept = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/trainwatch/slurm";
    if (!isSudden)
        QDir(kept).removeRecursively();
}

void FakeSlurm::setSteps(const QStringList& idsAndNames) const {
    QString text;
    for (const QString& step : idsAndNames)
        text += QStringList{"0", step.section(' ', 0, 0), QString::number(start), "gpu01", step.section(' ', 1)}.join(
                    u'\x1F') +
                "\x1E\n";
    m_sandbox.write("slurm/steps", text.toUtf8());
}

QStringList FakeSlurm::calls(const QString& program) const {
    const QString file = m_sandbox.path("slurm/" + program + ".calls");
    return QFile::exists(file) ? QString::fromUtf8(readFile(file)).split('\n', Qt::SkipEmptyParts) : QStringList();
}

MockRay::MockRay() {
    service.handler = [this](const MockService::Request& request) { return answer(request); };
}

void MockRay::addJob(const QString& id, const QString& status, const QString& entryPoint) {
    jobs += QJsonObject{{"type", "SUBMISSION"},
                        {"submission_id", id},
                        {"job_id", QJsonValue()},
                        {"status", status},
                        {"entrypoint", entryPoint},
                        {"message", "Job is currently running."},
                        {"start_time", QDateTime::currentMSecsSinceEpoch() + jobs.size()},
                        {"end_time", QJsonValue()},
                        {"driver_info", QJsonValue()},
                        {"runtime_env", QJsonObject{{"env_vars", QJsonObject{{"PLAIN", "never-to-be-shown"}}}}}};
}

void MockRay::addDriver(const QString& id, qint64 pid) {
    addJob({}, "RUNNING", "llamafactory-cli train a.yaml");
    jobs.last()["type"] = "DRIVER";
    jobs.last()["submission_id"] = QJsonValue();
    jobs.last()["job_id"] = id;
    jobs.last()["end_time"] = 0;
    jobs.last()["driver_info"] =
        QJsonObject{{"id", id}, {"node_ip_address", "127.0.0.1"}, {"pid", QString::number(pid)}};
}

MockAnswer MockRay::answer(const MockService::Request& request) {
    if (fault)
        return *fault;
    const QByteArray authorization = request.header("Authorization");
    if (token.isEmpty() != authorization.isEmpty()) // With authentication off, a request with a token is refused too.
        return {401, "Unauthorized"};
    if (!token.isEmpty() && authorization != "Bearer " + token)
        return {403, "Forbidden"};
    const bool isBrowser = request.header("User-Agent").startsWith("Mozilla") || !request.header("Origin").isEmpty() ||
                           !request.header("Referer").isEmpty();
    if (isBrowser && !request.head.startsWith("GET "))
        return {405, "Browsers may only read"};
    if (request.target() == "/api/jobs/") {
        QJsonArray all;
        for (const QJsonObject& job : std::as_const(jobs))
            all += job;
        return {200, QJsonDocument(all).toJson()};
    }
    const QList<QByteArray> parts = request.target().split('/');
    const QString id = QUrl::fromPercentEncoding(parts.value(3));
    const bool isStop = parts.value(4) == "stop";
    const auto job = std::ranges::find_if(
        jobs, [&](const QJsonObject& each) { return each["submission_id"] == id || each["job_id"] == id; });
    if (job == jobs.end())
        return {404, "Job " + id.toUtf8() + " does not exist"};
    if (isStop != request.head.startsWith("POST "))
        return {405, "405: Method Not Allowed"};
    if (job->value("type") != "SUBMISSION")
        return {400, isStop ? "Can only stop submission type jobs" : "Can only get logs of submission type jobs"};
    if (!isStop)
        return {200, QJsonDocument(QJsonObject{{"logs", logs.value(id)}}).toJson()};
    const bool wasLive = job->value("status") == "RUNNING" || job->value("status") == "PENDING";
    if (wasLive)
        job->insert("status", "STOPPED");
    return {200, QJsonDocument(QJsonObject{{"stopped", wasLive}}).toJson()};
}

} // namespace tw::test
