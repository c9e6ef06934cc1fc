// Exports and the history on a full disk, and in a program that is killed.

#include "analysis/compare/exports.h"
#include "base/executor.h"
#include "support/posix/full_disk.h"
#include "support/recordings.h"
#include "support/registry.h"

#include <csignal>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace tw::test {
namespace {

using namespace std::chrono_literals;

class FailedWritesTest : public QObject {
    Q_OBJECT
private slots:
    void aFailedExportSaysWhyAndLeavesNoHalfFile() {
        const Sandbox sandbox;
        const QString path = sandbox.write("out/a.csv", "old");
        for (const int rows : {20, 20'000}) { // The first fails only at the last flush.
            std::optional<FullDisk> disk(std::in_place, 100);
            const auto problem = saveExport(path, true, [rows](const Sink& sink) {
                for (int row = 0; row < rows; ++row)
                    sink("0123456789\n");
            });
            disk.reset();
            QCOMPARE(describe(problem.value_or(Problem())), path + " could not be written: File too large");
            QCOMPARE(readFile(path), "old");
            QCOMPARE(QDir(sandbox.path("out")).entryList(QDir::Files | QDir::Hidden).size(), 1);
        }
    }
    void aKillLosesNothingThatWasSaved() {
        const StoreRig rig;
        QVERIFY(QTest::qWaitFor([] { return executor().isIdle(); })); // No other thread holds a lock at the fork.
        qint64 saved = 0;
        for (int round = 0; round < 10; ++round) {
            std::array<int, 2> ends{};
            QCOMPARE(::pipe(ends.data()), 0);
            const pid_t writer = ::fork();
            QVERIFY(writer >= 0);
            if (writer == 0) {
                while (!rig.store.add({recordingOf(1, saved, 300)}) && ::write(ends[1], "+", 1) == 1)
                    saved += 300;
                ::_exit(1);
            }
            ::close(ends[1]);
            char sign = 0;
            const bool hasSaved = ::read(ends[0], &sign, 1) == 1;
            std::this_thread::sleep_for(700us * round); // Chooses the moment within the next write.
            ::kill(writer, SIGKILL);
            ::waitpid(writer, nullptr, 0);
            for (saved += 300; ::read(ends[0], &sign, 1) == 1;)
                saved += 300;
            ::close(ends[0]);
            QVERIFY(hasSaved);
            QCOMPARE(storedSamples(rig.store).mid(0, saved), recordingOf(1, 0, saved).samples);
        }
    }
    void aWriteThatDoesNotFitHarmsNothing() {
        const StoreRig rig;
        QVERIFY(!rig.store.add({recordingOf(1, 0, 100)}));
        std::optional<FullDisk> disk(std::in_place, 40 * kKiB);
        const std::optional<Problem> problem = rig.store.add({recordingOf(1, 100, 5000)});
        disk.reset();
        QCOMPARE(problem.value_or(Problem()).kind, Problem::NotWritten);
        QCOMPARE(storedSamples(rig.store), recordingOf(1, 0, 100).samples);
        QVERIFY(!rig.store.add({recordingOf(1, 100, 5000)}));
        QCOMPARE(storedSamples(rig.store).size(), 5100);
    }
};

REGISTER_TEST(FailedWritesTest);

} // namespace
} // namespace tw::test

#include "failed_writes_test.moc"
