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
    void keepsHostMemoryWithinAContainersLimit_data() {
        QTest::addColumn<QByteArrayList>("files");
        QTest::addColumn<int>("totalMebibytes");
        QTest::addColumn<int>("availableMebibytes");
        const auto bytes = [](qint64 mebibytes) { return QByteArray::number(mebibytes * kMiB) + '\n'; };
        QTest::newRow("no limit") << QByteArrayList{"memory.max", "max\n"} << 1000 << 900;
        QTest::newRow("version 2")
            << QByteArrayList{"memory.max", bytes(100),    "memory.current",
                              bytes(90),    "memory.stat", "inactive_file " + bytes(20) + "active_file " + bytes(10)}
            << 100 << 40;
        QTest::newRow("version 1") << QByteArrayList{"memory.limit_in_bytes", bytes(100),
                                                     "memory.usage_in_bytes", bytes(90),
                                                     "memory.stat",           "total_inactive_file " + bytes(20)}
                                   << 100 << 30;
        QTest::newRow("version 1, no limit")
            << QByteArrayList{"memory.limit_in_bytes", "9223372036854771712\n"} << 1000 << 900;
    }
    void keepsHostMemoryWithinAContainersLimit() {
        struct Contained : OverridableHost {
            [[nodiscard]] QList<QByteArray> readProcFiles(const QStringList& paths) const override {
                QList<QByteArray> texts;
                for (const QString& path : paths) {
                    const qsizetype name = namesAndTexts.indexOf(baseName(path).toUtf8());
                    texts += name < 0 ? QByteArray() : namesAndTexts[name + 1];
                }
                return texts;
            }
            QByteArrayList namesAndTexts{"meminfo", "MemTotal: 1024000 kB\nMemAvailable: 921600 kB\n"};
        } host;
        QFETCH(const QByteArrayList, files);
        host.namesAndTexts += files;
        const HostMemory memory = host.memory().value_or(HostMemory());
        QTEST(int(memory.totalBytes / kMiB), "totalMebibytes");
        QTEST(int(memory.availableBytes / kMiB), "availableMebibytes");
    }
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
