#include "analysis/forecasts/memory_forecast.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

/// Shows a Slurm job whose memory grows by 1 GiB a minute, by a clock that runs ahead as far as a test says.
class LeakingJobHost : public OverridableHost {
public:
    [[nodiscard]] qint64 clockOffsetMs() const override { return 60'000 * minutes; }
    [[nodiscard]] QList<QByteArray> readProcFiles(const QStringList& paths) const override {
        const QMap<QString, QByteArray> files{
            {"/proc/meminfo", "MemTotal: 1000000000 kB\nMemAvailable: 900000000 kB\n"},
            {"/proc/7/cgroup", "0::/job_7/step_0\n"},
            {"/sys/fs/cgroup/job_7/memory.max", QByteArray::number(64LL << 30)},
            {"/sys/fs/cgroup/job_7/memory.current", QByteArray::number((24 + minutes) << 30)},
            {"/sys/fs/cgroup/job_7/memory.stat", "inactive_file " + QByteArray::number(4LL << 30)},
            {"/sys/fs/cgroup/job_7/step_0/memory.max", "max"}};
        QList<QByteArray> contents;
        for (const QString& path : paths)
            contents += files.value(path);
        return contents;
    }

    qint64 minutes = 0;
};

class ControlGroupTest : public QObject {
    Q_OBJECT
private slots:
    void aJobIsWarnedOfItsOwnLimit() {
        const Sandbox sandbox;
        const auto host = std::make_shared<LeakingJobHost>();
        RunContext context = contextFor(sandbox.path("run"));
        context.task = Task{.id = {7, 7}, .processes = {Process{.id = {7, 7}}}, .trainer = genericTrainer().name()};
        RunReader reader(host);
        const auto start = double(QDateTime::currentSecsSinceEpoch());
        for (; host->minutes < 20; ++host->minutes) {
            const qint64 step = host->minutes + 1;
            sandbox.append(kEventFile, lossRecords(step, step, 1, start + 59 * double(step) - 60));
            QVERIFY(reader.load(context)->findings.isEmpty() || host->minutes > 15);
        }
        const Finding finding = reader.load(context)->findings.value(0);
        QCOMPARE(finding.kind(), "memory_forecast");
        QVERIFY2(evidenceOf(finding).contains("of the job's limit of 64.0 GiB, and that shrinks by 60.0 GiB an hour"),
                 qPrintable(evidenceOf(finding)));
    }
};

REGISTER_TEST(ControlGroupTest);

} // namespace
} // namespace tw::test

#include "control_group_test.moc"
