#include "monitor/background.h"

#include <QCoreApplication>
#include <QEvent>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace tw {

struct Background::Link {
    std::mutex mutex;
    std::condition_variable idle;
    QObject* receiver = nullptr;
    int running = 0;
    std::deque<std::function<void()>> results; ///< Not in their events, whose queue ThreadSanitizer cannot see into.
};

Background::Background(QObject* parent) : QObject(parent), m_link(std::make_shared<Link>()) { m_link->receiver = this; }

Background::~Background() {
    std::unique_lock lock(m_link->mutex);
    m_link->receiver = nullptr;
    // They are let go on this thread, once the lock is released.
    const auto dropped = std::exchange(m_link->results, {});
    m_link->idle.wait_for(lock, std::chrono::milliseconds(300), [this] { return m_link->running == 0; });
    lock.unlock();
}

void Background::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(m_link->mutex);
    const std::function<void()> delivery = std::move(m_link->results.front());
    m_link->results.pop_front();
    lock.unlock();
    delivery();
}

void Background::start(std::function<std::function<void()>()> job) {
    const std::scoped_lock lock(m_link->mutex);
    ++m_link->running;
    std::thread([link = m_link, job = std::move(job)]() mutable {
        std::function<void()> delivery = std::exchange(job, nullptr)();
        const std::scoped_lock held(link->mutex);
        if (link->receiver) {
            link->results.push_back(std::move(delivery));
            QCoreApplication::postEvent(link->receiver, new QEvent(QEvent::User));
        }
        --link->running;
        link->idle.notify_all();
    }).detach();
}

} // namespace tw
