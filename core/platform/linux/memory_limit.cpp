#include "platform/memory_limit.h"

#include "base/problem.h"
#include "base/threads.h"

#include <malloc.h>
#include <sys/resource.h>

namespace tw {
namespace {

rlim_t softLimitOf(int resource) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    ::getrlimit(resource, &limit);
    return limit.rlim_cur;
}

} // namespace

void fitThreadsToMemoryLimit() {
    constexpr rlim_t kFewestThreads = 4; // What a command on one remote host needs.
    constexpr rlim_t kStackWithoutLimit = 2 * kMiB;
#ifdef M_ARENA_MAX
    if (softLimitOf(RLIMIT_AS) != RLIM_INFINITY)
        ::mallopt(M_ARENA_MAX, 2); // Else glibc reserves 64 MiB of address space for each thread's heap.
#endif
    const rlim_t memory = std::min(softLimitOf(RLIMIT_AS), softLimitOf(RLIMIT_DATA));
    const rlim_t stack = softLimitOf(RLIMIT_STACK) == RLIM_INFINITY ? kStackWithoutLimit : softLimitOf(RLIMIT_STACK);
    limitThreads(qint64(std::max(kFewestThreads, memory / 4 / stack)));
}

} // namespace tw
