#include "base/executor.h"
#include "support/registry.h"

#include <QThread>

#include <atomic>
#include <thread>

namespace tw::test {
namespace {

/// Holds work up until it is opened.
class Gate {
public:
    [[nodiscard]] auto work() const {
        return [opened = m_opened] {
            opened.wait();
            return true;
        };
    }
    void open() { m_opening.set_value(); }

private:
    std::promise<void> m_opening;
    std::shared_future<void> m_opened = m_opening.get_future().share();
};

class ExecutorTest : public QObject {
    Q_OBJECT
private slots:
    void worksOnAnotherThreadAndAnswersOnThisOne() {
        Executor pool;
        QList<Qt::HANDLE> threads;
        pool.submit(
            this, [] { return QThread::currentThreadId(); },
            [&](Qt::HANDLE worker) {
                threads = {worker, QThread::currentThreadId()};
            });
        QTRY_COMPARE(threads.size(), 2);
        QVERIFY(threads[0] != QThread::currentThreadId());
        QVERIFY(threads[1] == QThread::currentThreadId());
    }
    void blockedWorkDelaysNoOther() {
        Executor pool;
        Gate gate;
        pool.submit(this, gate.work(), [](bool) {});
        QCOMPARE(pool.submit([] { return 7; }).get(), 7);
        QVERIFY(!pool.isIdle());
        gate.open();
        QTRY_VERIFY(pool.isIdle());
    }
    void workBeyondTheLimitWaitsAndIsCancelledWithItsReceiver_data() {
        QTest::addColumn<bool>("isEssential");
        QTest::newRow("ordinary") << false;
        QTest::newRow("essential") << true;
    }
    void workBeyondTheLimitWaitsAndIsCancelledWithItsReceiver() {
        QFETCH(const bool, isEssential);
        Executor pool(1);
        Gate gate;
        std::atomic<bool> hasRun = false;
        bool hasAnswered = false;
        auto receiver = std::make_unique<QObject>();
        pool.submit(this, gate.work(), [](bool) {});
        pool.submit(
            receiver.get(), [&] { return hasRun = true; }, [&](bool) { hasAnswered = true; },
            isEssential ? Executor::Essential : Executor::Ordinary);
        receiver.reset();
        gate.open();
        QTRY_VERIFY(pool.isIdle());
        QCOMPARE(hasRun.load(), isEssential);
        QVERIFY(!hasAnswered);
    }
    void aCallThatHangsIsNotRepeated() {
        Executor pool;
        Gate gate;
        std::future<bool> pending;
        QCOMPARE(pool.runWithin(pending, gate.work(), std::chrono::milliseconds(1)), std::nullopt);
        gate.open();
        QCOMPARE(pool.runWithin(
                     pending, [] { return false; }, std::chrono::minutes(1)),
                 std::optional(true));
        QCOMPARE(pool.runWithin(
                     pending, [] { return false; }, std::chrono::minutes(1)),
                 std::optional(false));
    }
};

REGISTER_TEST(ExecutorTest);

} // namespace
} // namespace tw::test

#include "executor_test.moc"
