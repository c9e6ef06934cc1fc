#include "base/threads.h"

#include "base/problem.h"

#include <atomic>
#include <future>
#include <limits>
#include <vector>

namespace tw {
namespace {

std::atomic<qint64> mostThreads = std::numeric_limits<qint64>::max();

template <typename Work>
std::jthread startUnlessRefused(Work work) {
    try {
        return std::jthread(std::move(work));
    } catch (const std::system_error&) {
        return {};
    }
}

} // namespace

void limitThreads(qint64 most) { mostThreads = most; }

std::jthread tryStartThread(std::function<void()> work) {
    static std::atomic<qint64> running = 0;
    std::jthread thread;
    if (++running <= mostThreads) {
        thread = startUnlessRefused([work = std::move(work)] {
            work();
            --running;
        });
    }
    if (!thread.joinable())
        --running;
    return thread;
}

bool canStartThreads(int count) {
    std::promise<void> counted;
    std::vector<std::jthread> threads(count);
    std::ranges::generate(threads,
                          [end = counted.get_future().share()] { return startUnlessRefused([end] { end.wait(); }); });
    counted.set_value();
    return std::ranges::all_of(threads, &std::jthread::joinable);
}

QString describeThreadShortage() { return describe({Problem::NoThread}); }

} // namespace tw
