#pragma once

#include <QtGlobal>

#include <atomic>
#include <functional>
#include <thread>

namespace tw {

/// A second thread that does one job at a time, in order, while the caller prepares the next.
/// If that thread cannot be started, the caller does each job itself.
class DecodeThread {
public:
    DecodeThread();
    /// Finishes the current job.
    ~DecodeThread();
    Q_DISABLE_COPY_MOVE(DecodeThread)

    /// Waits until the previous job is done, and then starts this one.
    void pass(std::function<void()> job);

private:
    void work();
    void awaitTurn(bool hasJob);
    void giveTurn(bool hasJob);

    std::function<void()> m_job; ///< An empty one ends the thread.
    std::atomic<bool> m_hasJob = false;
    std::jthread m_thread;
};

} // namespace tw
