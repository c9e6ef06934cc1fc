#pragma once

#include "support/mock_service.h"
#include "support/sandbox.h"

#include <QJsonArray>

namespace tw::test {

/// Stand-ins for squeue, sacct and scancel, placed first on the PATH. They answer as Slurm 25.11 does; the live test
/// uses the real ones of 22.05. scancel empties the queue, but refuses a part of a heterogeneous job.
class FakeSlurm {
public:
    /// Fields by their names in `squeue --Format`. Missing fields get the values of a running batch job.
    using Row = QMap<QString, QString>;

    explicit FakeSlurm(const Sandbox& sandbox);
    ~FakeSlurm();
    Q_DISABLE_COPY_MOVE(FakeSlurm)

    [[nodiscard]] QString text(const QList<Row>& jobs) const;
    /// Unless `isSudden`, also expires the scheduler's cached answer, so that the new jobs are seen at once.
    void setJobs(const QList<Row>& jobs, bool isSudden = false) const;
    void setSteps(const QStringList& idsAndNames) const;
    void setEndings(const QByteArray& lines) const { m_sandbox.write("slurm/endings", lines); }
    /// The arguments of each call.
    [[nodiscard]] QStringList calls(const QString& program) const;

    const qint64 start = QDateTime::currentSecsSinceEpoch() - 60;

private:
    const Sandbox& m_sandbox;
    QByteArray m_pathBefore = qgetenv("PATH");
};

/// A mock of a Ray dashboard's Jobs API. Its replies follow Ray 2.61's `job_head.py` and the access checks that run
/// before it.
class MockRay {
public:
    MockRay();

    void addJob(const QString& id, const QString& status, const QString& entryPoint);
    void addDriver(const QString& id, qint64 pid);
    void set(int index, const QString& key, const QJsonValue& value) { jobs[index][key] = value; }
    [[nodiscard]] QString url() const { return service.url({}); }

    MockService service;
    QList<QJsonObject> jobs;
    QMap<QString, QString> logs;
    QByteArray token;                ///< Empty while authentication is off.
    std::optional<MockAnswer> fault; ///< While this is set, it is the answer to every request.

private:
    [[nodiscard]] MockAnswer answer(const MockService::Request& request);
};

} // namespace tw::test
