#include "host/threads.h"

#include "text/problem.h"

#include <atomic>
#include <future>
#include <vector>

#include <malloc.h>
#include <sys/resource.h>

namespace tw {
namespace {

rlim_t softLimitOf(int resource) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    ::getrlimit(resource, &limit);
    return limit.rlim_cur;
}

/// How many threads may run at once. Without a bound they would start until the memory that their work needs is gone.
rlim_t fitThreadsToMemoryLimit() {
    constexpr rlim_t kFewestThreads = 4; // What a command on one remote host needs.
    constexpr rlim_t kStackWithoutLimit = 2 * kMiB;
#ifdef M_ARENA_MAX
    if (softLimitOf(RLIMIT_AS) != RLIM_INFINITY)
        ::mallopt(M_ARENA_MAX, 2); // Else glibc reserves 64 MiB of address space for each thread's heap.
#endif
    const rlim_t memory = std::min(softLimitOf(RLIMIT_AS), softLimitOf(RLIMIT_DATA));
    const rlim_t stack = softLimitOf(RLIMIT_STACK) == RLIM_INFINITY ? kStackWithoutLimit : softLimitOf(RLIMIT_STACK);
    return std::max(kFewestThreads, memory / 4 / stack);
}

template <typename Work>
std::jthread startUnlessRefused(Work work) {
    try {
        return std::jthread(std::move(work));
    } catch (const std::system_error&) {
        return {};
    }
}

} // namespace

std::jthread tryStartThread(std::function<void()> work) {
    static const rlim_t most = fitThreadsToMemoryLimit();
    static std::atomic<rlim_t> running = 0;
    std::jthread thread;
    if (++running <= most) {
        thread = startUnlessRefused([work = std::move(work)] {
            work();
            --running;
        });
    }
    if (!thread.joinable())
        --running;
    return thread;
}

bool tryStartDetached(std::function<void()> work) {
    std::jthread thread = tryStartThread(std::move(work));
    if (!thread.joinable())
        return false;
    thread.detach();
    return true;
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
