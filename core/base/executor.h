#pragma once

#include <QObject>
#include <QPointer>

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>

namespace tw {

/// Runs all work that may block, on a pool of threads. A read from a dead mount may never return, so no caller has to
/// wait for its work, and the work must own everything that it touches.
class Executor {
public:
    enum Kind : quint8 {
        Ordinary,  ///< Waits in a queue while there is no thread. Cancelled if its receiver is deleted first.
        Short,     ///< Runs on the caller's thread if there is no other.
        Essential, ///< Like Ordinary, but never cancelled, and finishEssentialWork() waits for it.
    };

    /// Each blocked read keeps a thread, so the limit lies far above the number of cores.
    explicit Executor(int mostThreads = 256);

    /// Calls `work()` on a pool thread, and then `done(result)` on the main thread if `receiver` still exists.
    template <typename Work, typename Done>
    void submit(const QObject* receiver, Work work, Done done, Kind kind = Ordinary) {
        enqueue(receiver, kind, [work = std::move(work), done = std::move(done)]() mutable -> Delivery {
            return [result = work(), done = std::move(done)]() mutable { done(std::move(result)); };
        });
    }

    /// For callers without an event loop. Dropping the future does not wait for the work. The work is Short.
    template <typename Work>
    [[nodiscard]] auto submit(Work work) {
        const auto promise = std::make_shared<std::promise<decltype(work())>>();
        auto future = promise->get_future();
        enqueue(nullptr, Short, [promise, held = std::make_shared<std::optional<Work>>(std::move(work))] {
            auto result = (**held)();
            held->reset(); // Releases what the work owns before the caller goes on, and perhaps quits.
            promise->set_value(std::move(result));
            return Delivery();
        });
        return future;
    }

    /// Submits `work` and waits for its result, but no longer than `wait`. After a time-out, the next call with the
    /// same `pending` goes on waiting for that result and drops its own work, so a hung call never takes two threads.
    template <typename Value, typename Work>
    [[nodiscard]] std::optional<Value> runWithin(std::future<Value>& pending, Work work,
                                                 std::chrono::milliseconds wait) {
        if (!pending.valid())
            pending = submit([work = std::move(work)]() mutable -> Value { return work(); });
        if (pending.wait_for(wait) != std::future_status::ready)
            return std::nullopt;
        return pending.get();
    }

    /// Lets running work report progress: calls `call` on the main thread if `receiver` still exists by then.
    void post(const QPointer<const QObject>& receiver, std::function<void()> call);

    /// Makes all work run on the caller's thread if there is no other. For a program with no window to keep alive.
    void allowBlocking();
    /// True while work waits in the queue because the system refuses a thread.
    [[nodiscard]] bool lacksThreads() const;
    /// True if no work is queued or running, and every result has been delivered.
    [[nodiscard]] bool isIdle() const;
    /// Call before quitting. Waits up to `timeout` for the Essential work, and a moment for the rest.
    void finishEssentialWork(std::chrono::milliseconds timeout);

private:
    using Delivery = std::function<void()>;
    struct Pool;

    void enqueue(const QObject* receiver, Kind kind, std::function<Delivery()> work);

    std::shared_ptr<Pool> m_pool; ///< Shared with the threads, which may outlive this object.
};

/// The program's one executor.
[[nodiscard]] Executor& executor();

} // namespace tw
