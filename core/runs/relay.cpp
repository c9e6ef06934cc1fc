#include "runs/relay.h"

namespace tw {

Relay::Relay() : m_thread([this] { work(); }) {}

Relay::~Relay() {
    {
        const std::scoped_lock lock(m_mutex);
        m_isOver = true;
    }
    m_turn.notify_all();
    m_thread.join();
}

void Relay::pass(std::function<void()> job) {
    std::unique_lock lock(m_mutex);
    m_turn.wait(lock, [this] { return !m_job; });
    m_job = std::move(job);
    lock.unlock();
    m_turn.notify_all();
}

void Relay::work() {
    std::unique_lock lock(m_mutex);
    while (true) {
        m_turn.wait(lock, [this] { return m_job || m_isOver; });
        if (!m_job)
            return;
        lock.unlock();
        m_job();
        lock.lock();
        m_job = nullptr;
        m_turn.notify_all();
    }
}

} // namespace tw
