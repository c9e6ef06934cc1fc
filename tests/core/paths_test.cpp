#include "base/named_servers.h"
#include "base/paths.h"
#include "engine/run_store.h"
#include "model/host_path.h"
#include "platform/replaced_files.h"
#include "platform/windows_names.h"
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
    void readsPathsAsWindowsWritesThem() {
        QCOMPARE(fromWindowsPath(R"(\\?\c:\runs)"), "C:/runs");
        QCOMPARE(fromWindowsPath(R"(\\?\UNC\nas\share\a)"), "//nas/share/a");
        QCOMPARE(joinPath("C:/work", R"(out\a)"), "C:/work/out/a");
        QCOMPARE(joinPath("D:/work", "/out"), "D:/out");
        QCOMPARE(joinPath("D:/work", R"(\\nas\share)"), "//nas/share");
        QCOMPARE(joinPath("/work", R"(a\b)"), R"(/work/a\b)");
        QCOMPARE(withHome(R"(~\runs)", "C:/Users/李"), "C:/Users/李/runs");
        QCOMPARE(baseName(R"(C:\Python\python.exe)"), "python.exe");
        QCOMPARE(baseName(R"(/a\b)"), R"(a\b)");
        QCOMPARE(cleanWrittenPath(R"(.\out\checkpoint-5\)"), "out/checkpoint-5");
        QCOMPARE(cleanWrittenPath(R"(\\nas\share\a\)"), "//nas/share/a");
        QCOMPARE(shownPath("C:/runs/a"), R"(C:\runs\a)");
        QCOMPARE(shownPath("/runs/a"), "/runs/a");
        QCOMPARE(platform::fromUnixShellPath("/mnt/d/runs"), "D:/runs");
        QCOMPARE(platform::fromUnixShellPath("/data/runs"), "/data/runs");
    }
    void namesOnlyFilesToWindows() {
        QCOMPARE(platform::ntNameOf("C:/a/./b/../../../c/").value_or(""), R"(\??\C:\c)");
        QCOMPARE(platform::ntNameOf("C:/").value_or(""), R"(\??\C:\)");
        QCOMPARE(platform::ntNameOf("//wsl$/Ubuntu/..").value_or(""), R"(\??\UNC\wsl$\Ubuntu\)");
        for (const char* path : {"//nas", "//nas/../pipe", "C:", "runs", "C:/a:stream", "C:/a*"})
            QVERIFY2(!platform::ntNameOf(path), path);
        for (const char* path : {"//./pipe/x", "//?/GLOBALROOT/Device/x", "//nas/PIPE/x", "C:/runs/nul", "C:/COM1"})
            QVERIFY2(platform::isWindowsDevice(path), path);
        QVERIFY(!platform::isWindowsDevice("//nas/pipelines/aux/console"));
    }
    void waitsForAFileThatMayBeReplaced() {
        using platform::ReplacedFiles;
        ReplacedFiles files;
        const auto waitFor = [&](const char* path, quint64 inode, qint64 ageMs = 100) {
            return files.msToWaitFor({.path = path, .modifiedMs = 5000, .inode = inode}, 5000 + ageMs);
        };
        QCOMPARE(waitFor("C:/run/train.log", 1), 0);
        QCOMPARE(waitFor("C:/run/last.ckpt", 1), 1600);
        QCOMPARE(waitFor("C:/run/checkpoint-5/trainer_state.json", 1), 1600);
        QCOMPARE(waitFor("C:/run/state.json", 1), 150);
        QCOMPARE(waitFor("C:/run/state.json", 1, -60'000), 250);
        files.noteStill({.path = "C:/run/state.json", .inode = 1});
        QCOMPARE(waitFor("C:/run/state.json", 1), 0);
        QCOMPARE(waitFor("C:/run/state.json", 2), 1600);
        files.noteReplaced("C:/run/state.json");
        QCOMPARE(waitFor("C:/run/state.json", 1), 1600);
        QVERIFY(ReplacedFiles::isInDraftFolder("C:/run/tmp-checkpoint-5/model.safetensors"));
    }
    void trustsOnlyTheServerOfTheRun() {
        for (const char* path : {R"(\\far\s\run)", "//far/s", R"(\\?\UNC\far\s)", R"(/\far\s)", "//nas.far/s"}) {
            QVERIFY2(isOnOtherServer(path, "C:/runs/a"), path);
            QVERIFY2(isOnOtherServer(path, "//nas/runs/a"), path);
        }
        for (const char* path : {R"(\\NAS\other\b)", "D:/b", "/b", "b"})
            QVERIFY2(!isOnOtherServer(path, "//nas/runs/a"), path);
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
