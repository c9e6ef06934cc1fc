#include "formats/events/decode_thread.h"

#include "base/threads.h"

namespace tw {

DecodeThread::DecodeThread() : m_thread(tryStartThread([this] { work(); })) {}

DecodeThread::~DecodeThread() {
    if (m_thread.joinable())
        pass({});
}

void DecodeThread::awaitTurn(bool hasJob) {
    // Threads that sleep at each turn are woken on one core, and an idle core of a virtual machine wakes slowly.
    const auto patienceEnd = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    while (m_hasJob != hasJob && std::chrono::steady_clock::now() < patienceEnd)
        std::this_thread::yield();
    m_hasJob.wait(!hasJob);
}

void DecodeThread::giveTurn(bool hasJob) {
    m_hasJob = hasJob;
    m_hasJob.notify_one();
}

void DecodeThread::pass(std::function<void()> job) {
    if (!m_thread.joinable()) {
        job();
        return;
    }
    awaitTurn(false);
    m_job = std::move(job);
    giveTurn(true);
}

void DecodeThread::work() {
    for (awaitTurn(true); m_job; awaitTurn(true)) {
        m_job();
        giveTurn(false);
    }
}

} // namespace tw
