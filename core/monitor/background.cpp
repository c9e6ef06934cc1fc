#include "monitor/background.h"

#include "host/threads.h"

#include <QCoreApplication>
#include <QEvent>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace tw {

struct Background::Link {
    std::mutex mutex;
    std::condition_variable idle;
    QObject* receiver = nullptr;
    int unfinished = 0;
    std::deque<std::function<void()>> results; ///< Not in their events, whose queue ThreadSanitizer cannot see into.
};

Background::Background(WithoutThread withoutThread, QObject* parent)
    : QObject(parent), m_withoutThread(withoutThread), m_link(std::make_shared<Link>()) {
    m_link->receiver = this;
}

Background::~Background() {
    std::unique_lock lock(m_link->mutex);
    m_link->receiver = nullptr;
    // They are let go on this thread, once the lock is released.
    const auto dropped = std::exchange(m_link->results, {});
    m_link->idle.wait_for(lock, std::chrono::milliseconds(300), [this] { return m_link->unfinished == 0; });
    lock.unlock();
}

void Background::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(m_link->mutex);
    const std::function<void()> delivery = std::move(m_link->results.front());
    m_link->results.pop_front();
    lock.unlock();
    delivery();
}

void Background::timerEvent(QTimerEvent* /*event*/) { startWaitingJobs(); }

void Background::start(Job job) {
    std::unique_lock lock(m_link->mutex);
    ++m_link->unfinished;
    lock.unlock();
    m_waiting.emplace_back([link = m_link, shared = std::make_shared<Job>(std::move(job))] {
        std::function<void()> delivery = std::exchange(*shared, nullptr)();
        const std::scoped_lock held(link->mutex);
        if (link->receiver) {
            link->results.push_back(std::move(delivery));
            QCoreApplication::postEvent(link->receiver, new QEvent(QEvent::User));
        }
        --link->unfinished;
        link->idle.notify_all();
    });
    startWaitingJobs();
}

void Background::startWaitingJobs() {
    constexpr int kRetryMs = 100;
    for (; !m_waiting.empty(); m_waiting.pop_front()) {
        if (tryStartDetached(m_waiting.front()))
            continue;
        if (m_withoutThread == Wait)
            break;
        m_waiting.front()();
    }
    if (m_waiting.empty()) {
        m_retry.stop();
    } else if (!m_retry.isActive()) {
        m_retry.start(kRetryMs, this);
        QMetaObject::invokeMethod(this, &Background::threadRefused, Qt::QueuedConnection);
    }
}

} // namespace tw
