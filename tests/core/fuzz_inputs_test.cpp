#include "fuzz/targets.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

/// The fuzzers' starting points, and each input with which one found a fault. A target ends the program to fail.
class FuzzInputsTest : public QObject {
    Q_OBJECT
private slots:
    void savedFuzzInputsBreakNoParser_data() {
        QTest::addColumn<QString>("target");
        for (const QString& target : fuzz::targets().keys())
            QTest::newRow(qPrintable(target)) << target;
    }
    void savedFuzzInputsBreakNoParser() {
        QFETCH(const QString, target);
        const QFileInfoList files = QDir(dataPath("fuzz/" + target)).entryInfoList(QDir::Files);
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files)
            fuzz::targets()[target](view(readFile(file.filePath())));
    }
};

REGISTER_TEST(FuzzInputsTest);

} // namespace
} // namespace tw::test

#include "fuzz_inputs_test.moc"
