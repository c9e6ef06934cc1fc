#pragma once

#include <QtGlobal>

#include <chrono>

namespace tw {

/// The time by which polls, guards and other waits of ours are scheduled. A test can put its own clock in place, and so
/// let time pass without sleeping. Time-outs of real input and output use the system's clock directly.
class Clock {
public:
    Clock() = default;
    virtual ~Clock() = default;
    Q_DISABLE_COPY_MOVE(Clock)

    /// Counts from an arbitrary moment, and never goes back.
    [[nodiscard]] virtual std::chrono::milliseconds elapsed() const;

    [[nodiscard]] static const Clock& current();
    /// Null puts the system's clock back. Any thread may still be reading the one that is replaced.
    static void setCurrent(const Clock* clock);
};

/// A moment on the current Clock. It has expired from the start unless it is given a time.
class Deadline {
public:
    Deadline() = default;
    explicit Deadline(std::chrono::milliseconds remaining) { setRemainingTime(remaining); }

    void setRemainingTime(std::chrono::milliseconds remaining) { m_end = Clock::current().elapsed() + remaining; }
    [[nodiscard]] std::chrono::milliseconds remainingTime() const { return m_end - Clock::current().elapsed(); }
    [[nodiscard]] bool hasExpired() const { return remainingTime().count() <= 0; }

private:
    std::chrono::milliseconds m_end{0};
};

} // namespace tw
