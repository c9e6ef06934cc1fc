#include "platform/this_program.h"

#include "base/literals.h"
#include "base/threads.h"

#include <QProcess>

#include <algorithm>
#include <csignal>

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace tw {

void prepareProgram() {}

void fitThreadsToMemoryLimit() {
    constexpr rlim_t kFewestThreads = 4; // What a command on one remote host needs.
    constexpr rlim_t kStackWithoutLimit = 2 * kMiB;
    const auto softLimitOf = [](int resource) {
        rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
        ::getrlimit(resource, &limit);
        return limit.rlim_cur;
    };
#ifdef M_ARENA_MAX
    if (softLimitOf(RLIMIT_AS) != RLIM_INFINITY)
        ::mallopt(M_ARENA_MAX, 2); // Else glibc reserves 64 MiB of address space for each thread's heap.
#endif
    const rlim_t memory = std::min(softLimitOf(RLIMIT_AS), softLimitOf(RLIMIT_DATA));
    const rlim_t stack = softLimitOf(RLIMIT_STACK) == RLIM_INFINITY ? kStackWithoutLimit : softLimitOf(RLIMIT_STACK);
    limitThreads(qint64(std::max(kFewestThreads, memory / 4 / stack)));
}

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void endWithThisProgram(QProcess& child) {
    child.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
}

} // namespace tw
