#include "base/paths.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <filesystem>
#include <thread>

namespace tw::test {
namespace {

class WindowsFilesTest : public QObject {
    Q_OBJECT
private slots:
    /// On a real disk this tries the opportunistic locks, which Wine does not have.
    void aBusyReaderHindersNoSave() {
        const Sandbox sandbox;
        const QString last = sandbox.write("run/last.ckpt", "first");
        std::jthread reader([&](const std::stop_token& token) {
            while (!token.stop_requested()) {
                for (const FileInfo& entry : LocalHost().list(parentOf(last)).valueOr({}))
                    (void)LocalHost().readRange(entry.kind == FileInfo::File ? last : entry.path + "/a.pt", 0, kMiB);
            }
        });
        for (int step = 1; step <= 100; ++step) {
            std::error_code error;
            const QString draft = sandbox.write("run/last.tmp", QByteArray(64 * kKiB, char(step)));
            std::filesystem::rename(draft.toStdU16String(), last.toStdU16String(), error);
            QCOMPARE(error.value(), 0);
            const QString folder = parentOf(sandbox.write(u"run/tmp-checkpoint-%1/a.pt"_s.arg(step), "weights"));
            std::filesystem::rename(folder.toStdU16String(),
                                    sandbox.path(u"run/checkpoint-%1"_s.arg(step)).toStdU16String(), error);
            QCOMPARE(error.value(), 0);
        }
    }
    void seesAnOpenFileGrow() {
        const Sandbox sandbox;
        const LocalHost host;
        QFile log(sandbox.write("run/Train.log", "a"));
        QVERIFY(log.open(QIODevice::Append));
        const FileInfo before = host.stat(log.fileName()).valueOr({});
        QVERIFY(log.write("bc") == 2 && log.flush());
        const FileInfo after = host.stat(log.fileName()).valueOr({});
        QCOMPARE(after.size, 3);
        QVERIFY(after.inode != 0 && after.isSameFile(before));
        QVERIFY(host.list(sandbox.path("run")).valueOr({}) == QList{after});
        QVERIFY(!after.isSameFile(host.stat(sandbox.write("run/other.log", "abc")).valueOr({})));
        QCOMPARE(host.readRange(log.fileName(), 1, 9).valueOr({}), "bc");
        QCOMPARE(host.readRange(log.fileName(), 9, 9).valueOr("failed"), "");
        QCOMPARE(host.canonical(log.fileName().toUpper()), host.canonical(sandbox.path("run")) + "/Train.log");
        QVERIFY(host.freeBytes(log.fileName()) > 0);
    }
    void tellsWhyAFileCannotBeRead() {
        const Sandbox sandbox;
        const auto problemWith = [](const QString& path) { return LocalHost().readRange(path, 0, 1).problem().kind; };
        QCOMPARE(problemWith(sandbox.path("none")), Problem::Missing);
        QCOMPARE(problemWith(sandbox.write("file", "x") + "/below"), Problem::Missing);
        QCOMPARE(problemWith(sandbox.path()), Problem::NotRegular);
        QCOMPARE(problemWith(sandbox.path("NUL")), Problem::NotRegular);
        QCOMPARE(LocalHost().list(sandbox.path("file")).problem().kind, Problem::Missing);
    }
};

REGISTER_TEST(WindowsFilesTest);

} // namespace
} // namespace tw::test

#include "windows_files_test.moc"
