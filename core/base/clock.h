#pragma once

#include <atomic>
#include <chrono>

namespace tw {

/// The time by which polls, guards and other waits of ours are scheduled. A test can put its own clock in place, and so
/// let time pass without sleeping. Time-outs of real input and output use the system's clock directly.
struct Clock {
    /// Counts from an arbitrary moment, and never goes back.
    [[nodiscard]] static std::chrono::milliseconds now() { return source.load()(); }

    [[nodiscard]] static std::chrono::milliseconds system() {
        return std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now().time_since_epoch());
    }
    static inline std::atomic<std::chrono::milliseconds (*)()> source = &system;
};

/// A moment on the Clock. It has expired from the start unless it is given a time.
class Deadline {
public:
    Deadline() = default;
    explicit Deadline(std::chrono::milliseconds remaining) { setRemainingTime(remaining); }

    void setRemainingTime(std::chrono::milliseconds remaining) { m_end = Clock::now() + remaining; }
    [[nodiscard]] std::chrono::milliseconds remainingTime() const { return m_end - Clock::now(); }
    [[nodiscard]] bool hasExpired() const { return remainingTime().count() <= 0; }

private:
    std::chrono::milliseconds m_end{0};
};

} // namespace tw
