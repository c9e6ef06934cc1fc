#include "support/registry.h"
#include "widgets/driver.h"

#include <QRandomGenerator>

namespace tw::test {
namespace {

constexpr int kWriters = 20;

qint64 residentBytes() { return readFile("/proc/self/statm").split(' ').value(1).toLongLong() * 4096; }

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

        int moves = 0;
        int launches = kWriters;
        std::optional<std::pair<qint64, qint64>> warm; // Memory and steps, once every tab has been seen.
        QElapsedTimer clock;
        clock.start();
        for (QDeadlineTimer report(60'000); clock.elapsed() < seconds * 1000LL; ++moves) {
            const int writer = dice.bounded(kWriters);
            if (moves % 8 == 0) {
                jobs[(moves / 8 + 1) % kWriters].reset(); // It stays dead until its own turn.
                start(moves / 8 % kWriters);
                ++launches;
            }
            if (moves % 5 == 0)
                user.find<Actions>()->languages[dice.bounded(2)]->trigger();
            if (moves % 50 == 10)
                user.find<Actions>()->compareAll->trigger();
            else if (moves % 2 == 0)
                user.window.open(folderOf(writer));
            user.find<Actions>()->tabs[dice.bounded(7)]->trigger();
            QTest::qWait(300);
            if (!report.hasExpired())
                continue;
            report.setRemainingTime(60'000);
            qint64 steps = 0;
            for (int each = 0; each < kWriters; ++each)
                steps += stepOf(each);
            qInfo("%lld s: %d launches, %lld steps, %lld MB", clock.elapsed() / 1000, launches, steps,
                  residentBytes() / kMiB);
            if (warm) // A step is a point in two sources, its smoothed copy, and a share of each launch's bookkeeping.
                QCOMPARE_LT(residentBytes() - warm->first, 40 * kMiB + 100 * (steps - warm->second));
            else if (clock.elapsed() > 150'000)
                warm.emplace(residentBytes(), steps);
        }

        // The end of a launch that was never seen can be told only from a long silence.
        for (int writer = 0; writer < kWriters; ++writer) {
            const qint64 pid = jobs[writer] ? jobs[writer]->pids().value(0) : 0;
            const auto isSeen = [&] {
                const SnapshotPtr run = engine->snapshot(folderOf(writer));
                return pid == 0 || (run && run->task && run->task->hasPid(pid));
            };
            QTRY_VERIFY_WITH_TIMEOUT(isSeen(), 30'000);
        }
        jobs = {};
        setLanguage(Language::English);
        QTRY_VERIFY_WITH_TIMEOUT(engine->tasks().isEmpty(), 30'000);
        for (int writer = 0; writer < kWriters; ++writer) {
            const SnapshotPtr fresh = sandbox.load(folderOf(writer));
            QVERIFY(fresh->step > 0);
            user.window.open(folderOf(writer));
            const auto lookOf = [](const SnapshotPtr& run) {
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
