#include "monitor/background.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace tw {

struct Background::Link {
    std::mutex mutex;
    std::condition_variable idle;
    QObject* receiver = nullptr;
    int running = 0;
};

Background::Background(QObject* parent) : QObject(parent), m_link(std::make_shared<Link>()) { m_link->receiver = this; }

Background::~Background() {
    std::unique_lock lock(m_link->mutex);
    m_link->receiver = nullptr;
    m_link->idle.wait_for(lock, std::chrono::milliseconds(300), [this] { return m_link->running == 0; });
}

void Background::start(std::function<std::function<void()>()> job) {
    const std::scoped_lock lock(m_link->mutex);
    ++m_link->running;
    std::thread([link = m_link, job = std::move(job)]() mutable {
        std::function<void()> delivery = std::exchange(job, nullptr)();
        const std::scoped_lock held(link->mutex);
        if (link->receiver)
            QMetaObject::invokeMethod(link->receiver, std::move(delivery), Qt::QueuedConnection);
        --link->running;
        link->idle.notify_all();
    }).detach();
}

} // namespace tw
