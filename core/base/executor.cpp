#include "base/executor.h"

#include "base/threads.h"

#include <QCoreApplication>
#include <QTimer>

#include <condition_variable>
#include <deque>
#include <mutex>

namespace tw {

using namespace std::chrono_literals;

struct Executor::Pool : std::enable_shared_from_this<Pool> {
    struct Job {
        QPointer<const QObject> receiver;
        Kind kind = Ordinary;
        std::function<Delivery()> work;
    };

    [[nodiscard]] bool needsThread() const { return std::ssize(queue) > freeThreads; }

    /// Call with the mutex held. False if the system refuses a thread.
    bool provideThreads() {
        hasWork.notify_one();
        for (; needsThread() && threads < mostThreads; ++threads, ++freeThreads) {
            std::jthread thread = tryStartThread([pool = shared_from_this()] { pool->serve(); });
            if (!thread.joinable())
                return false;
            thread.detach();
        }
        return true;
    }

    /// Asks the system again for a thread, for as long as it refuses one.
    void retrySoon() {
        if (provideThreads() || std::exchange(isRetryDue, true))
            return;
        QTimer::singleShot(100ms, QCoreApplication::instance(), [pool = shared_from_this()] {
            const std::scoped_lock lock(pool->mutex);
            pool->isRetryDue = false;
            pool->retrySoon();
        });
    }

    void serve() {
        constexpr auto kLongestIdle = 5s;
        std::unique_lock lock(mutex);
        while (hasWork.wait_for(lock, kLongestIdle, [this] { return !queue.empty(); })) {
            Job job = std::move(queue.front());
            queue.pop_front();
            --freeThreads;
            run(job, lock);
            ++freeThreads;
        }
        --freeThreads;
        --threads;
    }

    /// Releases the lock while the work runs.
    void run(Job& job, std::unique_lock<std::mutex>& lock) {
        lock.unlock();
        const bool isCancelled = job.kind == Ordinary && !job.receiver;
        Delivery delivery = isCancelled ? nullptr : job.work();
        job.work = nullptr;
        if (!job.receiver)
            delivery = nullptr;
        lock.lock();
        if (delivery)
            deliverLater(job.receiver, std::move(delivery));
        --unfinished;
        unfinishedEssential -= job.kind == Essential ? 1 : 0;
        hasFinished.notify_all();
    }

    /// Call with the mutex held.
    void deliverLater(const QPointer<const QObject>& receiver, Delivery delivery) {
        if (!QCoreApplication::instance())
            return;
        results.emplace_back(receiver, std::move(delivery));
        QMetaObject::invokeMethod(
            QCoreApplication::instance(), [pool = shared_from_this()] { pool->deliverOne(); }, Qt::QueuedConnection);
    }

    void deliverOne() {
        std::unique_lock lock(mutex);
        const auto [receiver, delivery] = std::move(results.front());
        results.pop_front();
        lock.unlock();
        if (receiver)
            delivery();
    }

    std::mutex mutex;
    std::condition_variable hasWork;
    std::condition_variable hasFinished;
    std::deque<Job> queue;
    /// Kept here and not in Qt's event queue, whose lock ThreadSanitizer cannot see.
    std::deque<std::pair<QPointer<const QObject>, Delivery>> results;
    int mostThreads = 0;
    int threads = 0;
    int freeThreads = 0;
    int unfinished = 0;
    int unfinishedEssential = 0;
    bool mayBlock = false;
    bool isRetryDue = false;
};

Executor::Executor(int mostThreads) : m_pool(std::make_shared<Pool>()) { m_pool->mostThreads = mostThreads; }

void Executor::enqueue(const QObject* receiver, Kind kind, std::function<Delivery()> work) {
    std::unique_lock lock(m_pool->mutex);
    ++m_pool->unfinished;
    m_pool->unfinishedEssential += kind == Essential ? 1 : 0;
    m_pool->queue.push_back({receiver, kind, std::move(work)});
    m_pool->provideThreads();
    if (!m_pool->needsThread())
        return;
    if (kind != Short && !m_pool->mayBlock) {
        m_pool->retrySoon();
        return;
    }
    Pool::Job job = std::move(m_pool->queue.back());
    m_pool->queue.pop_back();
    m_pool->run(job, lock);
}

void Executor::post(const QPointer<const QObject>& receiver, std::function<void()> call) {
    const std::scoped_lock lock(m_pool->mutex);
    m_pool->deliverLater(receiver, std::move(call));
}

void Executor::allowBlocking() {
    const std::scoped_lock lock(m_pool->mutex);
    m_pool->mayBlock = true;
}

bool Executor::lacksThreads() const {
    const std::scoped_lock lock(m_pool->mutex);
    return !m_pool->queue.empty() && m_pool->threads == 0;
}

bool Executor::isIdle() const {
    const std::scoped_lock lock(m_pool->mutex);
    return m_pool->unfinished == 0 && m_pool->results.empty();
}

void Executor::finishEssentialWork(std::chrono::milliseconds timeout) {
    std::unique_lock lock(m_pool->mutex);
    m_pool->provideThreads();
    m_pool->hasFinished.wait_for(lock, timeout, [this] { return m_pool->unfinishedEssential == 0; });
    m_pool->hasFinished.wait_for(lock, 300ms, [this] { return m_pool->unfinished == 0; });
}

Executor& executor() {
    static Executor shared;
    return shared;
}

} // namespace tw
