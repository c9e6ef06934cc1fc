#include "support/registry.h"
#include "widgets/driver.h"

#include <QRandomGenerator>

#include <malloc.h>

namespace tw::test {
namespace {

constexpr int kWriters = 20;
constexpr int kRound = 18; ///< The moves that show each tab twice, and one comparison.

qint64 residentBytes() { return readFile("/proc/self/statm").split(' ').value(1).toLongLong() * 4096; }

/// Unlike the resident size, this does not count what the allocator keeps for later, so it shows small leaks.
qint64 allocatedBytes() { return qint64(mallinfo2().uordblks + mallinfo2().hblkhd); }

/// `./dev soak` makes it long.
class SoakTest : public QObject {
    Q_OBJECT
private slots:
    void endsAsAFreshOpenWould() {
        const int seconds = qMax(8, qEnvironmentVariableIntValue("TRAINWATCH_SOAK_SECONDS"));
        const Sandbox sandbox;
        QRandomGenerator dice(20);
        Driver user(sandbox);
        const auto* engine = &user.engine;
        const auto folderOf = [&](int writer) { return sandbox.path(u"run-%1"_s.arg(writer)); };
        const auto stepOf = [&](int writer) {
            QFile rows(folderOf(writer) + "/logging.jsonl");
            const QByteArray end = rows.open(QIODevice::ReadOnly) && rows.seek(qMax<qint64>(0, rows.size() - 200))
                                       ? rows.readAll()
                                       : QByteArray();
            return QString::fromUtf8(end).section("/1000000", -2, -2).section('"', -1).toLongLong();
        };
        std::array<std::unique_ptr<Job>, kWriters> jobs;
        const auto start = [&](int writer) {
            const QString resume = QString::number(qMax<qint64>(0, stepOf(writer) - dice.bounded(100)));
            jobs[writer] =
                std::make_unique<Job>(sandbox, JobOptions{{"sft", "--output_dir", folderOf(writer), "--add_version",
                                                           "false", "--max_steps", "1000000"},
                                                          {{"STANDIN_PAUSE_MS", "20"}, {"STANDIN_RESUME", resume}}});
        };
        for (int writer = 0; writer < kWriters; ++writer)
            start(writer);

        int updates = 0;
        connect(engine, &Engine::runChanged, this, [&updates] { ++updates; });
        const auto disconnection = qScopeGuard([&] { engine->disconnect(this); });
        const Actions& actions = *user.find<Actions>();
        int moves = 0;
        const auto makeMove = [&] {
            if (moves % 8 == 0) {
                jobs[(moves / 8 + 1) % kWriters].reset(); // It stays dead until its own turn.
                start(moves / 8 % kWriters);
            }
            if (moves % 5 == 0)
                actions.languages[moves / 5 % 2]->trigger();
            if (moves % kRound == 10)
                actions.compareAll->trigger();
            else if (moves % 2 == 0)
                user.window.opener()->open(folderOf(dice.bounded(kWriters)));
            actions.tabs[moves % actions.tabs.size()]->trigger();
            ++moves;
            const int before = updates;
            return QTest::qWaitFor([&] { return updates > before + 3; }, 30'000);
        };
        const auto stepsWritten = [&] {
            qint64 steps = 0;
            for (int writer = 0; writer < kWriters; ++writer)
                steps += stepOf(writer);
            return steps;
        };
        while (moves < 2 * kRound) // Fills the caches: of fonts, of styles and of each tab.
            QVERIFY(makeMove());
        const qint64 stepsAtStart = stepsWritten();
        const qint64 residentAtStart = residentBytes();
        const qint64 allocatedAtStart = allocatedBytes();
        const QDeadlineTimer end(seconds * 1000LL);
        do {
            for (int move = 0; move < kRound; ++move)
                QVERIFY(makeMove());
            // A step is a point in two sources, its smoothed copy, and a share of each launch's bookkeeping.
            const qint64 forPoints = 100 * (stepsWritten() - stepsAtStart);
            const qint64 allocated = allocatedBytes() - allocatedAtStart;
            const qint64 resident = residentBytes() - residentAtStart;
            qInfo("%d moves: %lld KiB more allocated, %lld resident, %lld allowed for points", moves, allocated / kKiB,
                  resident / kKiB, forPoints / kKiB);
            if (!kIsSanitized) { // A sanitizer keeps freed memory.
                QCOMPARE_LT(allocated, 8 * kMiB + forPoints);
                QCOMPARE_LT(resident, 40 * kMiB + forPoints);
            }
        } while (!end.hasExpired());

        // The end of a launch that was never seen can be told only from a long silence.
        for (int writer = 0; writer < kWriters; ++writer) {
            const qint64 pid = jobs[writer] ? jobs[writer]->pids().value(0) : 0;
            const auto isSeen = [&] {
                const SummaryPtr run = engine->snapshot(localId(folderOf(writer)));
                return pid == 0 || (run && run->task && run->task->hasPid(pid));
            };
            QTRY_VERIFY_WITH_TIMEOUT(isSeen(), 30'000);
        }
        jobs = {};
        setLanguage(Language::English);
        QTRY_VERIFY_WITH_TIMEOUT(engine->tasks().isEmpty(), 30'000);
        for (int writer = 0; writer < kWriters; ++writer) {
            const DetailPtr fresh = sandbox.load(folderOf(writer));
            QVERIFY(fresh->step > 0);
            user.window.opener()->open(folderOf(writer));
            const auto lookOf = [](const DetailPtr& run) {
                return !run ? QString()
                            : u"%1 %2 at %3, curves %4"_s.arg(run->runDir, stateName(run->state()))
                                  .arg(run->step.value_or(0))
                                  .arg(qHash(dump(run->curves)));
            };
            const QString wanted = lookOf(fresh);
            QTRY_COMPARE(lookOf(user.window.page()->shown()), wanted);
        }
    }
};

REGISTER_TEST(SoakTest);

} // namespace
} // namespace tw::test

#include "soak_test.moc"
