#include "base/paths.h"
#include "engine/run_store.h"
#include "model/host_path.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

class PathsTest : public QObject {
    Q_OBJECT
private slots:
    void tellsAHostFromADrive_data() {
        QTest::addColumn<bool>("isWindows");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("path");
        const auto row = [](bool isWindows, const char* text, const char* host, const char* path) {
            QTest::addRow("%s on %s", text, isWindows ? "Windows" : "POSIX") << isWindows << text << host << path;
        };
        row(true, R"(C:\runs)", "", "C:/runs");
        row(true, "C:/runs/a", "", "C:/runs/a");
        row(true, "d:runs", "", "d:runs");
        row(true, R"(\\server\share\run)", "", "//server/share/run");
        row(true, R"(gpu1:/data/a\b)", "gpu1", R"(/data/a\b)");
        row(true, "me@c:/data", "me@c", "/data");
        row(false, "c:/data", "c", "/data");
        row(false, R"(/data/a\b)", "", R"(/data/a\b)");
        row(false, "box:/a:b", "box", "/a:b");
        row(false, "/runs/12:30", "", "/runs/12:30");
        row(false, "http://head:8265:/jobs/a.log", "http://head:8265", "/jobs/a.log");
    }
    void tellsAHostFromADrive() {
        QFETCH(const bool, isWindows);
        QFETCH(const QString, text);
        const HostPath parsed = HostPath::parse(text, isWindows ? PathSyntax::Windows : PathSyntax::Posix);
        QTEST(parsed.host, "host");
        QTEST(parsed.path, "path");
    }
    void knowsBothKindsOfRoot() {
        for (const char* path : {"/", "/runs", "C:/", "c:/runs", R"(C:\runs)"})
            QVERIFY2(isAbsolute(path), path);
        for (const char* path : {"", "runs", "C:", "C:runs", "1:/runs", "s3://bucket", "task:1:2"})
            QVERIFY2(!isAbsolute(path), path);
        QVERIFY(isRoot("C:/"));
        QVERIFY(!isRoot("/ab"));
        QVERIFY(!isRoot(""));
    }
    void joinsAndSplitsPathsOnADrive() {
        QCOMPARE(parentOf("C:/runs/a"), "C:/runs");
        QCOMPARE(parentOf("C:/runs"), "C:/");
        QCOMPARE(parentOf("C:/"), "C:/");
        QCOMPARE(parentOf("/runs"), "/");
        QCOMPARE(joinPath("C:/", "runs"), "C:/runs");
        QCOMPARE(joinPath("C:/runs", "D:/other"), "D:/other");
        QVERIFY(isWithin("C:/runs", "C:/"));
    }
    void remembersARunOnADrive() {
        const Sandbox sandbox;
        const RunStore store(sandbox.path("runs.json"));
        QCOMPARE(store.update({[](RunCatalog& catalog) { catalog.remember(RunLocation{"C:/runs/a"}); }}).problems,
                 Problems());
        QCOMPARE(RunStore(sandbox.path("runs.json")).load().catalog.runs.keys(), QStringList{"C:/runs/a"});
    }
};

REGISTER_TEST(PathsTest);

} // namespace
} // namespace tw::test

#include "paths_test.moc"
