#pragma once

#include <QtGlobal>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace tw {

/// A second thread that does one job at a time, in order, while the caller prepares the next.
class Relay {
public:
    Relay();
    /// Finishes the job in hand.
    ~Relay();
    Q_DISABLE_COPY_MOVE(Relay)

    /// Waits until the previous job is done, and then starts this one.
    void pass(std::function<void()> job);

private:
    void work();

    std::mutex m_mutex;
    std::condition_variable m_turn;
    std::function<void()> m_job;
    bool m_isOver = false;
    std::thread m_thread;
};

} // namespace tw
