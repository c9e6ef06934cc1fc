#pragma once

#include "support/mock_service.h"
#include "support/sandbox.h"

#include <QJsonArray>

namespace tw::test {

/// Stand-ins for squeue, sacct and scancel, first on the PATH. They answer as Slurm 25.11 does; the live test has the
/// real ones of 22.05. scancel empties the queue, but for a part of a heterogeneous job, which it refuses.
class FakeSlurm {
public:
    /// Fields by the names of `squeue --Format`. Those that are left out are a running batch job's.
    using Row = QMap<QString, QString>;

    explicit FakeSlurm(const Sandbox& sandbox);
    ~FakeSlurm();
    Q_DISABLE_COPY_MOVE(FakeSlurm)

    [[nodiscard]] QString text(const QList<Row>& jobs) const;
    /// It also lets the pause between two questions run out, unless `isSudden`.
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

/// A Ray dashboard's Jobs API, with the replies of Ray 2.61's `job_head.py` and of the checks before it.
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
    std::optional<MockAnswer> fault; ///< The answer to everything, while it is set.

private:
    [[nodiscard]] MockAnswer answer(const MockService::Request& request);
};

} // namespace tw::test
