#include "hosts/devices/vendors.h"
#include "support/device_sandbox.h"
#include "support/registry.h"

namespace tw::test {
namespace {

QStringList dumpChips(const QList<Device>& chips) {
    const auto figure = [](std::optional<double> value) { return value ? QString::number(*value) : u"?"_s; };
    QStringList lines;
    for (const Device& chip : chips) {
        QStringList words{QString::number(chip.number),
                          chip.model,
                          figure(chip.loadPercent) + '%',
                          u"%1/%2"_s.arg(chip.usedBytes.value_or(0) / kMiB).arg(chip.totalBytes.value_or(0) / kMiB),
                          figure(chip.watts) + 'W',
                          figure(chip.celsius) + 'C',
                          chip.health,
                          chip.isOccupied() ? "occupied" : ""};
        for (const Device::Holder& holder : chip.holders)
            words += u"%1:%2"_s.arg(holder.pid).arg(holder.bytes.value_or(0) / kMiB);
        lines += words.join(' ').simplified();
    }
    return lines;
}

QByteArray npuSample(const QString& name) { return readFile(dataPath("npu-smi/" + name + ".txt")); }

class NpuSmiTest : public QObject {
    Q_OBJECT
private slots:
    void readsEachLayout_data() {
        QTest::addColumn<QStringList>("chips");
        QTest::newRow("910b") << QStringList{"4 910B3 87% 51200/65536 312.5W 58C occupied 5000001:47700",
                                             "5 910B3 0% 3350/65536 91.5W 37C Warning"};
        QTest::newRow("910a") << QStringList{"0 910A 12% 0/32768 70.5W 39C"};
        QTest::newRow("310p-duo") << QStringList{"0 310P3 41% 14100/44280 ?W 54C occupied 5000002:12300",
                                                 "1 310P3 0% 1400/43693 ?W 50C"};
        QTest::newRow("a3") << QStringList{"6 Ascend910 0% 3100/65536 240.5W 47C",
                                           "7 Ascend910 66% 40000/65536 ?W 49C occupied 5000003:36000 5000004:900"};
        QTest::newRow("950") << QStringList{"2 Ascend950PR 95% 90000/131072 301.5W 61C occupied 5000005:83000"};
    }
    void readsEachLayout() {
        SKIP_ON_WINDOWS("npu-smi exists only on Linux, and a shell script stands in for it.");
        QFETCH(QStringList, chips);
        const DeviceSandbox rig;
        rig.setNpuSmi("a warning before the table\n" + npuSample(QTest::currentDataTag()));
        const DeviceReport report = DeviceReader(rig.machine).read();
        QCOMPARE(dumpChips(report.devices), chips);
        QVERIFY(report.troubles.isEmpty());
    }
    void quotesAToolThatFails() {
        SKIP_ON_WINDOWS("npu-smi exists only on Linux, and a shell script stands in for it.");
        const DeviceSandbox rig;
        rig.setNpuSmi("dcmi module initialize failed. ret is -8005\nmore", 1);
        QCOMPARE(describe(DeviceReader(rig.machine).read().troubles.value(0)),
                 "npu-smi listed no NPU. It said: dcmi module initialize failed. ret is -8005");
    }
    void looksForAMissingToolOnlyOnce() {
        const DeviceSandbox rig;
        DeviceReader reader(rig.machine);
        const DeviceReport report = reader.read();
        QVERIFY(report.devices.isEmpty());
        QVERIFY(report.troubles.isEmpty());
        const int tries = rig.machine->commandCount;
        (void)reader.read();
        QCOMPARE(rig.machine->commandCount.load(), tries);
    }
    void inventsNothingFromOutputThatIsCut() {
        for (const char* name : {"910b", "910a", "310p-duo", "a3", "950"}) {
            const QString whole = npuSample(name);
            const QStringList expected = dumpChips(parseNpuSmi(whole));
            for (qsizetype length = 0; length < whole.size(); ++length) {
                const QStringList cut = dumpChips(parseNpuSmi(whole.left(length)));
                for (qsizetype place = 0; place < cut.size(); ++place)
                    QVERIFY2(expected.value(place).startsWith(cut[place]), qPrintable(cut[place]));
            }
        }
    }
    void dependsOnNoColumnWidth() {
        QVERIFY(rc::check([] {
            const QString whole = npuSample(*rc::gen::element("910b", "910a", "310p-duo", "a3", "950"));
            const QStringList expected = dumpChips(parseNpuSmi(whole));
            QString padded = whole;
            padded.replace(' ', QString(*rc::gen::inRange(1, 4), ' ')).replace('\n', "\r\n");
            RC_ASSERT(dumpChips(parseNpuSmi(padded)) == expected);
        }));
    }
    void keepsFiguresSaneInDamagedOutput() {
        QVERIFY(rc::check([] {
            QString text = npuSample(*rc::gen::element("910b", "310p-duo", "a3", "950"));
            for (int edits = *rc::gen::inRange(1, 40); edits > 0; --edits)
                text.replace(*rc::gen::resize(100, rc::gen::inRange(0, int(text.size()))), *rc::gen::inRange(0, 3),
                             *rc::gen::element("|", "/", "\n", " nan ", " -1 ", "99999999999999999999", " ", "\x1b"));
            for (const Device& chip : parseNpuSmi(text)) {
                RC_ASSERT(chip.number >= 0);
                RC_ASSERT(chip.usedBytes.value_or(0) >= 0);
                RC_ASSERT(chip.totalBytes.value_or(1) > 0);
                for (const std::optional<double> figure : {chip.loadPercent, chip.watts, chip.celsius}) {
                    RC_ASSERT(figure.value_or(0) >= 0);
                    RC_ASSERT(figure.value_or(0) < 1e6);
                }
                RC_ASSERT(!(chip.model + chip.health).contains('\x1b'));
            }
        }));
    }
};

REGISTER_TEST(NpuSmiTest);

} // namespace
} // namespace tw::test

#include "npu_smi_test.moc"
